// Questions about games, and the targets of moves.
#include <fmt/core.h>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "language/players.hpp"
#include "lean/syntax/term_printer.hpp"

namespace gameproof::lean {
namespace {

Phrase other_player(const Phrase& player) { return {"1 - " + player.at(Level::Product), Level::Sum, player.is_typed}; }

std::string_view field_of(Op query) {
  if (query == Op::Win) return "Win";
  if (query == Op::Lose) return "Lose";
  return query == Op::Draw ? "Draw" : operator_of(query).name;
}

}  // namespace

Phrase TermPrinter::print_position(GameId game, const Expr& target, bool as_heaps, const Phrases& next_player) {
  if (target.op == Op::HeapList) return print(*target.args.back());
  const std::size_t givens = is_written_ ? 0 : module_.games[game].givens.size();
  Phrases coordinates = next_player;
  for (std::size_t i = givens; i < target.args.size(); i += as_heaps ? givens + 1 : 1) {
    coordinates.push_back(print(*target.args[i]));
  }
  return as_heaps ? list(coordinates, depth_ + 1) : tuple(coordinates, depth_ + 1);
}

Phrase TermPrinter::print_query(const Expr& expr) {
  const Game& game = module_.games[expr.index];
  const Expr& source = *expr.args[0];
  const std::string name = vocabulary_.name_of({Declaration::Kind::Game, expr.index});
  const std::string rules = application(name, givens_of(game, source.args)).at(Level::Atom);
  const bool has_heaps = splits_heaps(game) || is_several_heaps(*expr.args.back());
  const bool asks_sum = has_heaps && value_asked_by(expr.op).has_value();
  const Phrase position = print_position(expr.index, source, asks_sum, {});
  if (expr.op != Op::Legal) {
    return application(fmt::format("{}{}.{}", rules, asks_sum ? ".sum" : "", field_of(expr.op)), {position});
  }
  Phrases next_player;
  if (is_written_ && !game.players.empty()) next_player.push_back(other_player(print(*source.args[0])));
  const Phrase target = print_position(expr.index, *expr.args[1], has_heaps, next_player);
  const std::string_view relation = splits_heaps(game) ? ".Leaves" : has_heaps ? ".heaps.Leaves" : ".move";
  return application(rules + std::string(relation), {position, target});
}

Phrase TermPrinter::print_target(GameId game, const Expr& target, const AtTarget& at_target) {
  if (!can_show_written(target)) return print_branches(game, target, at_target);
  const Override written(is_written_, true);
  return print_branches(game, *target.written, at_target);
}

Phrase TermPrinter::print_branches(GameId game, const Expr& target, const AtTarget& at_target) {
  const Override deeper(depth_, depth_ + 1);
  const auto branch = [&](const Expr& part) { return print_branches(game, part, at_target); };
  if (target.op == Op::Let) return print_let(target, branch);
  if (target.op == Op::If) {
    return conditional(print(*target.args[0]), {branch(*target.args[1]), branch(*target.args[2])}, Type::Truth);
  }
  const Game& rules = module_.games[game];
  Phrases next_player;
  if (is_written_ && !rules.players.empty()) {
    next_player.push_back(other_player(outermost_named(language::mover_name)));
  }
  return at_target(print_position(game, target, splits_heaps(rules), next_player), target);
}

}  // namespace gameproof::lean
