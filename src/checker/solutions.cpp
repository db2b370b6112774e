#include "checker/solutions.hpp"

#include <set>

#include "checker/stages.hpp"

namespace gameproof::checker {
namespace {

/// Whether `query` asks about the position whose coordinates are the claim's variables, each once.
bool asks_about_variables(const Expr& query, const Claim& claim) {
  if (!value_asked_by(query.op)) return false;
  const Expr& position = *query.args[0];
  std::set<std::size_t> slots;
  for (const ExprPtr& coordinate : position.args) {
    if (coordinate->op != Op::Variable || !slots.insert(coordinate->index).second) return false;
  }
  return position.op == Op::Tuple && slots.size() == claim.variables.size();
}

/// The value of a position of which `query` has this result, if that determines it.
std::optional<Integer> value_from(Op query, const Integer& result, ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome:
      if (query == Op::Lose) return 1 - result;
      if (query == Op::Win || query == Op::Grundy) return result == 0 ? 0 : 1;
      break;
    case ValueKind::Grundy:
      if (query == Op::Grundy) return result;
      break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<StatedSolution> stated_solution(const Claim& claim) {
  const Expr& body = *claim.body;
  if (body.op != Op::Iff && body.op != Op::Equal) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const Expr& query = *body.args[side];
    const ExprPtr& formula = body.args[1 - side];
    const auto asks_again = [&](const Expr& node) { return value_asked_by(node.op) && node.index == query.index; };
    if (asks_about_variables(query, claim) && !contains(*formula, asks_again)) return StatedSolution{&query, formula};
  }
  return std::nullopt;
}

std::map<GameId, ValueKind> games_asked_about(const Module& module, const Claim& claim) {
  Exprs roots = {claim.where, claim.body};
  for (const Declaration used : dependencies(module, roots)) {
    if (used.kind != Declaration::Kind::Definition) continue;
    for (ExprPtr& expr : expressions(module, used)) roots.push_back(std::move(expr));
  }
  std::map<GameId, ValueKind> games;
  for (const ExprPtr& root : roots) {
    for_each_node(*root, [&](const Expr& node) {
      const std::optional<ValueKind> asked = value_asked_by(node.op);
      if (!asked) return;
      // Grundy values give the outcomes too, and the outcome of several heaps needs them.
      const ValueKind needed = node.args[0]->op == Op::Heaps ? ValueKind::Grundy : *asked;
      ValueKind& kind = games.try_emplace(node.index, needed).first->second;
      if (kind == ValueKind::Outcome) kind = needed;
    });
  }
  return games;
}

FactOracle::FactOracle(Engines& engines, Budget& budget) : engines_(engines), budget_(budget) {
  for (const ClaimId fact : engines.facts()) {
    const Claim& claim = engines.module().claims[fact];
    if (const std::optional<StatedSolution> solution = stated_solution(claim))
      solutions_.emplace_back(&claim, *solution);
  }
}

std::optional<Integer> FactOracle::look_up(const Claim& claim, const StatedSolution& solution, const Values& position) {
  Values values(position.size());
  for (std::size_t i = 0; i < position.size(); ++i) {
    const std::size_t slot = solution.query->args[0]->args[i]->index;
    if (position[i] < 0 && !claim.variables[slot].is_signed) return std::nullopt;
    values[slot] = position[i];
  }
  // The engines' own evaluator is in the middle of the call that asks.
  evaluator::Evaluator evaluator(engines_.module());
  Budget share = budget_.share(work_for(stage::single_value, engines_.options()));
  const auto evaluate = [&]() -> std::optional<Integer> {
    if (evaluator.evaluate(claim.where, values, share) != Integer(1)) return std::nullopt;
    return evaluator.evaluate(solution.formula, values, share);
  };
  return within_limits(evaluate).value.value_or(std::nullopt);
}

std::optional<Integer> FactOracle::value(GameId game, ValueKind kind, const Values& position) {
  const auto read_digits = [&] { return engines_.decider().value(game, kind, position, budget_); };
  if (std::optional<Integer> known = within_limits(read_digits).value.value_or(std::nullopt)) return known;
  for (const auto& [claim, solution] : solutions_) {
    const Expr& query = *solution.query;
    if (query.index != game || !value_from(query.op, 0, kind)) continue;
    if (const std::optional<Integer> result = look_up(*claim, solution, position))
      return value_from(query.op, *result, kind);
  }
  return std::nullopt;
}

}  // namespace gameproof::checker
