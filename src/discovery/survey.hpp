// Tables of one game in ever larger boxes, thin along the coordinates that turn out to be bounded.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "discovery/sample.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::discovery {

class Survey {
 public:
  /// With a `term` over the game's variables the tables hold that, and `kind` must be one of the optima.
  Survey(evaluator::Evaluator& evaluator, const Module& module, GameId game, ValueKind kind, ExprPtr term = nullptr);

  /// Replaces `sample` by a table about four times the last. False if that would be too large, or would take over
  /// half of the work that is left. The first table is made as small as it must be to cost little.
  bool next(Sample& sample, Budget& budget);
  /// The same box as the last table, with values of another kind.
  Sample again(ValueKind kind, Budget& budget);
  /// Makes the next box reach this position. False if it is too far out.
  /// Boxes begin at 0, until a position has a negative coordinate: then they start small again, with both its signs.
  bool include(const Values& position);
  /// Does the same for any coordinate that may be -1 next to the first positions of the last table.
  void look_below_zero(const Sample& sample, Budget& budget);

  /// The last box: "n <= 1023".
  std::string describe() const { return description_; }

 private:
  Sample first_table(Budget& budget);
  /// Lends it at most `work`, and notes what it cost.
  Sample priced_table(const std::vector<Axis>& box, Work work, Budget& budget);
  Sample measure(const std::vector<Axis>& axes, ValueKind kind, Budget& budget);
  /// Asks the evaluator about each cell, since its tables have no negative coordinates.
  Sample measure_both_signs(const std::vector<Axis>& axes, ValueKind kind, Budget& budget);
  std::pair<Label, Mark> measure_position(const Values& position, ValueKind kind, Budget& budget);
  void take_both_signs(std::size_t axis);
  double cells(const std::vector<Axis>& axes) const;
  std::string describe_box(const std::vector<Axis>& axes) const;
  std::vector<Axis> first_box() const;
  std::vector<Axis> next_box() const;
  void find_bounds(Sample& sample);
  bool is_mover(std::size_t axis) const { return !game_.players.empty() && axis == mover_slot(game_); }
  /// The box with both players in it, and no more.
  std::vector<Axis> with_both_players(std::vector<Axis> box) const;

  evaluator::Evaluator& evaluator_;
  const Game& game_;
  GameId id_;
  ValueKind kind_;
  ExprPtr term_;
  std::vector<Axis> axes_;            // Of the last table; none before the first.
  std::vector<bool> has_grown_;       // The axis looked bounded once, and was not.
  std::vector<bool> has_both_signs_;  // The axis runs from -last to last.
  bool starts_anew_ = false;
  std::string description_;
  bool is_costly_ = false;  // A box of the usual first size cost too much, so boxes grow slowly.
  std::int32_t wanted_ = 0;
  Work last_work_ = 0;
  double growth_ = 4;  // Of the work, from table to table.
};

}  // namespace gameproof::discovery
