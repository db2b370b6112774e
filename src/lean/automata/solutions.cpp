#include "lean/automata/solutions.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean {
namespace {

bool asks_one_position(const Module& module, const Expr& query) {
  return !splits_heaps(module.games[query.index]) && query.args.back()->op == Op::Tuple;
}

}  // namespace

std::string Solutions::decide(const std::vector<Variable>& variables, const ExprPtr& where, const ExprPtr& body) {
  return Translator(development_, proof_.numeration, *this)
      .prove(make_quantifier(Op::Forall, 0, variables, where, body));
}

Meaning Solutions::meaning_of(const ExprPtr& expr, std::size_t scope) {
  if (std::optional<Match> match = candidates_.match(*expr)) return *match;
  if (is_game_query(expr->op)) return of_query(*expr, scope);
  if (expr->op != Op::Equal) return {};
  const Expr& term = *expr->args[0];
  if (term.op != Op::Grundy || !asks_one_position(development_.module(), term)) return {};
  const Step* step = last_step(term.index, ValueKind::Grundy);
  if (step == nullptr) return {};
  return by_rule(fmt::format("graph {}", term.index), concatenated(term.args[0]->args, {expr->args[1]}), scope,
                 [&] { return grundy_graph_rule(*step); });
}

Meaning Solutions::of_query(const Expr& query, std::size_t scope) {
  const GameId game = query.index;
  if (!asks_one_position(development_.module(), query)) return {};
  Exprs arguments = query.args[0]->args;
  if (query.op == Op::Legal) {
    const Exprs& target = query.args[1]->args;
    arguments.insert(arguments.end(), target.begin() + std::ssize(development_.module().games[game].givens),
                     target.end());
  }
  return by_rule(fmt::format("{} {}", operator_of(query.op).name, game), arguments, scope, [&] {
    if (query.op == Op::Legal) return legal_rule(game);
    if (outcome_asked_by(query.op)) return outcome_rule(game, query.op);
    const Step* step = query.op == Op::Grundy ? last_step(game, ValueKind::Grundy) : nullptr;
    return step == nullptr ? Rule() : grundy_value_rule(*step);
  });
}

Meaning Solutions::by_rule(const std::string& key, const Exprs& arguments, std::size_t scope,
                           const std::function<Rule()>& make) {
  if (!rules_.contains(key)) rules_.emplace(key, make());
  const Rule& rule = rules_.at(key);
  if (!rule.replacement) return {};
  return Rewriting{substitute(rule.replacement, arguments, scope), rule.theorem, arguments,
                   rule.guard ? substitute(rule.guard, arguments, scope) : nullptr};
}

const Solutions::Step* Solutions::last_step(GameId game, ValueKind kind) const {
  const Step* last = nullptr;
  for (const auto& step : proof_.solutions) {
    if (step->game == game && step->kind == kind && step->coding == automata::Coding::Natural) last = step.get();
  }
  return last;
}

Solutions::Rule Solutions::add_rule(std::size_t slots, const ExprPtr& guard, const ExprPtr& subject,
                                    const ExprPtr& replacement, const std::function<std::string()>& prove,
                                    const Imports& imports) {
  const Texts names = slot_names(slots);
  const ExprPtr equation = make(subject->type == Type::Truth ? Op::Iff : Op::Equal, {subject, replacement});
  const std::string signature =
      fmt::format("{}{} : {}", slot_binders(std::vector<Variable>(slots)),
                  guard ? fmt::format(" (inside : {})", text(guard, names)) : "", text(equation, names));
  const std::string theorem = development_.once(signature, [&] {
    return development_.add_theorem("solution", signature, prove(),
                                    concatenated({"Gameproof.Automata.Solutions"}, imports));
  });
  return {.replacement = replacement, .theorem = theorem, .guard = guard};
}

}  // namespace gameproof::lean
