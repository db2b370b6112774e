// The rules of one game as code.
#pragma once

#include "evaluator/compiled/endings.hpp"
#include "evaluator/compiled/loop.hpp"
#include "evaluator/table.hpp"

namespace gameproof::evaluator {

/// The options of a block of cells, as the cells that they lie in.
struct BlockOptions {
  static constexpr Word none = -1;
  static constexpr Word outside = endless;  // Of the table; so is any other number beyond its cells.

  Column is_position;
  std::vector<Column> cells;  // For each way to move.
};

class Mover {
 public:
  Mover(Compiler& compiler, GameId game);

  bool is_position(const Word* coordinates, Machine& machine) const {
    if (!ranges_[0].has(coordinates[0])) return false;
    for (std::size_t i = 1; i < width_; ++i) {
      if (!ranges_[i].has(coordinates[i])) return false;
    }
    return where_.empty() || meets_where(coordinates, machine);
  }

  /// No position has this coordinate outside it.
  WordRange range(std::size_t axis) const { return ranges_[axis]; }

  /// Whether everything within those ranges is a position.
  bool has_no_gaps() const { return where_.empty(); }

  /// Calls `visit(coordinates, count)`, while it returns true, for each target of a move from the position that
  /// `slots` begins with. The move's score follows the coordinates. Whether they are positions is left to the visitor.
  template <typename Visit>
  void each_target(Word* slots, Machine& machine, const Visit& visit) const {
    machine.context.spend(work_);
    if (!all_hold(goes_on_, slots, machine)) return;
    Frame target;
    for (const Way& way : ways_) {
      if (!way.each_target(slots, machine, target, visit)) return;
    }
  }
  /// The same for one of Rules::routes. Requires that no ending holds.
  template <typename Visit>
  void each_target_of(std::size_t route, Word* slots, Machine& machine, const Visit& visit) const {
    Frame target;
    auto way = std::ranges::lower_bound(ways_, route, {}, &Way::route);
    for (; way != ways_.end() && way->route == route; ++way) {
      machine.context.spend(2 + way->loop.entry_work());
      if (!way->each_target(slots, machine, target, visit)) return;
    }
  }

  /// The same as each_target(), for one of the ways into which the common form parts the routes.
  template <typename Visit>
  void each_target_by(std::size_t way, Word* slots, Machine& machine, const Visit& visit) const {
    machine.context.spend(2 + total_work(goes_on_) + ways_[way].loop.entry_work());
    Frame target;
    if (all_hold(goes_on_, slots, machine)) ways_[way].each_target(slots, machine, target, visit);
  }
  std::size_t ways() const { return ways_.size(); }
  std::size_t route_of(std::size_t way) const { return ways_[way].route; }

  /// Requires a position without a move.
  Outcome final_outcome(Word* slots, Machine& machine) const { return endings_.outcome(slots, machine); }

  /// Gets stuck unless each move is plain arithmetic without parameters, and leaves one position.
  void list_block(const Block& block, const Table& table, BlockOptions& options, Machine& machine) const;

 private:
  struct Way {
    /// False if it stopped early.
    template <typename Visit>
    bool each_target(Word* slots, Machine& machine, Frame& target, const Visit& visit) const {
      return loop.run(slots, machine, [&] {
        std::size_t count = 0;
        for (const Operand& output : outputs) target[count++] = output.get(slots, machine);
        target[count] = gain ? gain->get(slots, machine) : 0;
        return !machine.is_stuck && visit(target.data(), count);
      });
    }

    Loop loop;
    Operands outputs;
    std::optional<Operand> gain;
    std::size_t route = 0;  // As written. One may have several ways, or none.
  };

  bool meets_where(const Word* coordinates, Machine& machine) const;
  void locate_block(const Way& way, const Block& block, const Table& table, Column& cells, Machine& machine) const;

  std::size_t width_;
  std::vector<WordRange> ranges_;  // Of each coordinate; here the ends are any words.
  Operands where_;                 // What the ranges leave to be tested.
  Work where_work_ = 0;
  Endings endings_;
  Operands goes_on_;
  bool is_well_formed_ = false;
  std::vector<Way> ways_;
  Work work_ = 0;
};

}  // namespace gameproof::evaluator
