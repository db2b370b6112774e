// Tells whether a move reaches any of many positions, without trying them one by one.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "discovery/rays/linear_moves.hpp"

namespace gameproof::discovery {

/// Requires constraints that speak of the source alone.
bool all_hold_at(const LinearMove& constraints, Pair position);

/// Right for any positions, and quick if they come in their order along a ray.
class Targets {
 public:
  explicit Targets(const LinearMove& move);

  /// Both add what they cost to `work`.
  void add(Pair option, Work& work);
  bool is_reached_from(Pair position, Work& work) const;

 private:
  /// Level 0 has a row for each option: its share in each inequality. A row of a higher level has the greatest values
  /// of a few rows below it, and the last level has one row.
  using Tree = std::vector<std::vector<std::int64_t>>;

  bool has_row_above_bounds(const Tree& tree, std::size_t level, std::size_t first, Work& work) const;

  std::vector<MoveConstraint> on_position_;
  std::vector<MoveConstraint> on_option_;
  std::vector<MoveConstraint> congruences_;  // These two speak of both.
  std::vector<MoveConstraint> inequalities_;
  std::map<std::uint64_t, Tree> trees_;       // By the options' remainders in the congruences.
  mutable std::vector<std::int64_t> bounds_;  // The least share in each inequality that the position in hand needs.
};

}  // namespace gameproof::discovery
