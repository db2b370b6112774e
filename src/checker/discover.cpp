// Chooses the way to a solution, and what must be solved first.
#include "checker/discover.hpp"

#include "checker/discover_claim.hpp"
#include "checker/discover_coordinates.hpp"
#include "checker/discover_lists.hpp"
#include "checker/discover_tables.hpp"

namespace gameproof::checker {
namespace {

bool is_proved(const Discovery& found) { return found.solution && found.solution->finding.verdict == Verdict::Proved; }

/// A fact that gives a term for the value of each position, in the form that discovery gives it.
std::optional<ClaimId> known_values(Engines& engines, GameId game) {
  const discovery::Question question = position_question(engines.module(), game, ValueKind::Grundy);
  const auto asks_for_values = [](const Expr& node) { return value_asked_by(node.op).has_value(); };
  for (const ClaimId fact : engines.facts()) {
    const Claim& claim = engines.module().claims[fact];
    if (claim.body->op != Op::Equal || claim.variables.size() != question.variables.size()) continue;
    const bool is_whole = same(*claim.body->args[0], *question.query) && same(*claim.where, *question.where) &&
                          claim.variables.back().is_signed == question.variables.back().is_signed;
    if (is_whole && !contains(*guess_of(claim), asks_for_values)) return fact;
  }
  return std::nullopt;
}

Discovery discover_heaps(Engines& engines, GameId game, ValueKind kind, Budget& budget) {
  const discovery::Question question = heaps_question(engines.module(), game, kind);
  if (engines.module().games[game].is_misere) return discover_folds(engines, question, budget);
  if (const std::optional<ClaimId> fact = known_values(engines, game)) {
    return discover_sum(engines, question, *fact, budget);
  }
  Discovery values;
  {
    Budget most = budget.share(budget.remaining() / 4 * 3);
    values = discover(engines, game, ValueKind::Grundy, most);
  }
  if (!values.solution)
    return {.reason = "heaps side by side need the Grundy values of one heap, but " + values.reason};
  Discovery found = discover_sum(engines, question, values.solution->id, budget);
  if (is_proved(values)) found.lemmas.push_back(std::move(*values.solution));
  return found;
}

/// Folds go first, since they read better than a formula in the members.
Discovery discover_lists(Engines& engines, GameId game, ValueKind kind, Budget& budget) {
  const discovery::Question question = position_question(engines.module(), game, kind);
  Discovery by_folds = discover_folds(engines, question, budget);
  if (is_proved(by_folds)) return by_folds;
  std::optional<Discovery> by_members = discover_by_coordinates(engines, question, budget);
  const bool is_better = by_members && (is_proved(*by_members) || !by_folds.solution);
  return is_better ? std::move(*by_members) : std::move(by_folds);
}

Discovery discover_positions(Engines& engines, GameId game, ValueKind kind, Budget& budget) {
  const Game& rules = engines.module().games[game];
  if (has_list(rules.variables)) return discover_lists(engines, game, kind, budget);
  if (kind != ValueKind::Outcome || !splits_heaps(rules)) return discover_from_tables(engines, game, kind, budget);

  // Who wins a sum of heaps is known only from their Grundy values, or in misère play from the solution of all sums.
  Discovery sums;
  Discovery found = discover_from_tables(engines, game, kind, budget, [&] {
    Budget half = budget.share(budget.remaining() / 2);
    sums = rules.is_misere ? discover_heaps(engines, game, kind, half)
                           : discover_from_tables(engines, game, ValueKind::Grundy, half);
  });
  if (is_proved(sums)) found.lemmas.push_back(std::move(*sums.solution));
  return found;
}

}  // namespace

const ExprPtr& guess_of(const Claim& solution) { return solution.body->args[1]; }

Discovery discover(Engines& engines, GameId game, ValueKind kind, Budget& budget, Scope scope) {
  const auto start = Budget::Clock::now();
  Discovery found = scope == Scope::Heaps ? discover_heaps(engines, game, kind, budget)
                                          : discover_positions(engines, game, kind, budget);
  if (found.solution) found.solution->seconds = seconds_since(start);
  return found;
}

}  // namespace gameproof::checker
