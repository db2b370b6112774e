#include "checker/solutions.hpp"

#include <set>

#include "checker/discover.hpp"

namespace gameproof::checker {
namespace {

/// Whether `query` asks about the position whose coordinates are the claim's variables, each once.
bool asks_about_variables(const Expr& query, const Claim& claim) {
  if (query.op != Op::Win && query.op != Op::Lose && query.op != Op::Grundy) return false;
  const Expr& position = *query.args[0];
  std::set<std::size_t> slots;
  for (const ExprPtr& coordinate : position.args) {
    if (coordinate->op != Op::Variable || !slots.insert(coordinate->index).second) return false;
  }
  return position.op == Op::Tuple && slots.size() == claim.variables.size();
}

}  // namespace

std::optional<StatedSolution> stated_solution(const Claim& claim) {
  const Expr& body = *claim.body;
  if (body.op != Op::Iff && body.op != Op::Equal) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const Expr& query = *body.args[side];
    const ExprPtr& formula = body.args[1 - side];
    const auto asks_again = [&](const Expr& node) {
      return (node.op == Op::Win || node.op == Op::Lose || node.op == Op::Grundy) && node.index == query.index;
    };
    if (asks_about_variables(query, claim) && !contains(*formula, asks_again)) return StatedSolution{&query, formula};
  }
  return std::nullopt;
}

FactOracle::FactOracle(Engines& engines, Budget& budget) : engines_(engines), budget_(budget) {
  for (const ClaimId fact : engines.facts()) {
    const Claim& claim = engines.module().claims[fact];
    if (const std::optional<StatedSolution> solution = stated_solution(claim))
      solutions_.emplace_back(&claim, *solution);
  }
}

std::optional<Integer> FactOracle::look_up(Op op, GameId game, const Values& position) {
  // The engines' own evaluator is in the middle of the call that asks.
  evaluator::Evaluator evaluator(engines_.module());
  for (const auto& [claim, solution] : solutions_) {
    if (solution.query->op != op || solution.query->index != game) continue;
    Values values(position.size());
    bool is_in_range = true;
    for (std::size_t i = 0; i < position.size(); ++i) {
      const std::size_t slot = solution.query->args[0]->args[i]->index;
      values[slot] = position[i];
      is_in_range = is_in_range && (position[i] >= 0 || claim->variables[slot].is_signed);
    }
    const ExprPtr& where = claim->where;
    const ExprPtr& formula = solution.formula;
    Budget share = budget_.share(engines_.options().work(200));
    const auto found = within_limits([&]() -> std::optional<Integer> {
                         if (!is_in_range || evaluator.evaluate(where, values, share) != Integer(1))
                           return std::nullopt;
                         return evaluator.evaluate(formula, values, share);
                       }).value;
    if (found && *found) return *found;
  }
  return std::nullopt;
}

std::optional<Integer> FactOracle::value(GameId game, ValueKind kind, const Values& position) {
  if (std::optional<Integer> known = engines_.decider().value(game, kind, position)) return known;
  if (kind == ValueKind::Grundy) return look_up(Op::Grundy, game, position);
  for (const Op op : {Op::Win, Op::Lose, Op::Grundy}) {
    if (const std::optional<Integer> found = look_up(op, game, position))
      return (*found == 0) == (op == Op::Lose) ? 1 : 0;
  }
  return std::nullopt;
}

std::optional<ClaimId> Discoveries::solve(GameId game, ValueKind kind, Work work, Budget& budget) {
  if (splits_heaps(engines_.module().games[game])) kind = ValueKind::Grundy;  // Its outcomes rest on these.
  Work& offered = offered_[{game, kind}];
  if (offered >= work) return std::nullopt;
  offered = work;
  Budget share = budget.share(work);
  Discovery found = discover(engines_, game, kind, share);
  if (!found.solution || found.solution->finding.verdict != Verdict::Proved) return std::nullopt;
  offered = offered_[{game, ValueKind::Outcome}] = unlimited_work;
  proved_.push_back(std::move(*found.solution));
  return proved_.back().id;
}

}  // namespace gameproof::checker
