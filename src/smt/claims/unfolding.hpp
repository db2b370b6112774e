// Attempts that unfold the rules many moves deep at once, where going level by level would never get there.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

/// A problem, and the only levels at which it is worth asking about.
struct Unfolding {
  Problem problem;
  std::vector<std::size_t> levels;
};

/// Play to the end, if numbers in the claim's positions, or variables with few values, keep it short.
std::optional<Unfolding> plan_short_play(Theory& theory, const Statement& statement);

/// Cases modulo the divisors of the rules, if they have any. `by` may have no measure.
std::optional<Unfolding> plan_residue_cases(Theory& theory, const Statement& statement, const Induction& by);
/// Whether the formula speaks only of many positions in a row, and whether it fixes how many.
/// Such a claim is seldom its own induction hypothesis.
enum class Extent : std::uint8_t { None, Fixed, Open };
Extent extent_of_run(Term formula);

/// Asks at each of the levels in turn, with at most `work` in all.
Conclusion run_at_levels(Workspace& workspace, InstantiationLoop& loop, const std::vector<std::size_t>& levels,
                         Work work);

}  // namespace gameproof::smt
