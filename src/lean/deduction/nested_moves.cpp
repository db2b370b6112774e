#include "lean/deduction/nested_moves.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean {
namespace {

/// Rules ask no questions, so `win` can mark the targets.
ExprPtr at_marks(const ExprPtr& expr, std::size_t scope, const TargetCondition& condition) {
  if (expr->op == Op::Win) return condition(expr->args[0], scope);
  if (expr->args.empty()) return expr;
  const std::size_t inner = scope + expr->bound.size();
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return at_marks(arg, inner, condition); }));
}

}  // namespace

ExprPtr some_move_from(const Module& module, GameId game, const Exprs& source, std::size_t scope,
                       const TargetCondition& condition) {
  const auto mark = [&](const ExprPtr& target, std::size_t /*scope*/) {
    return make_game_query(Op::Win, game, {target});
  };
  return at_marks(substitute(some_move(module, game, mark), source, scope), scope, condition);
}

std::vector<std::string> variables_at(const Game& game, const std::string& position) {
  std::vector<std::string> names = slot_names(game.givens.size());
  const std::size_t coordinates = game.variables.size() - names.size();
  for (std::size_t i = 0; i < coordinates; ++i) names.push_back(part_proof(position, i, coordinates));
  return names;
}

std::string opened_moves(Development& development, GameId game) {
  const std::vector<std::string> arguments = concatenated(variables_at(development.module().games[game], "p"), {"Q"});
  return fmt::format("(fun Q p => {})", applied(moves_lemma(development, game), arguments));
}

}  // namespace gameproof::lean
