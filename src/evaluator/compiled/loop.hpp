// Nested loops over the variables of some Conditions, in lexicographic order.
//
// Each variable runs through a Domain, and each condition is tested as soon as its variables are fixed, or not at all
// if the domain says as much. A range that is long or has no end is narrowed by intervals first, half by half.
#pragma once

#include <algorithm>

#include "evaluator/compiled/domain.hpp"
#include "evaluator/ranges/conditions.hpp"

namespace gameproof::evaluator {

class Loop {
 public:
  struct Settings {
    Trust trust = Trust::None;
    std::size_t tested = SIZE_MAX;  // The conditions after this many only help to bound the variables.
    bool stops_early = false;       // The first few values of a range without end are worth a try.
  };
  /// Keeps a run to a Shell. Under a `where` such as `m <= n`, the outer radius holds back only the first variable, and
  /// the next shell need not go through those values of it again.
  struct Radii {
    Word inner = -1;
    Word outer = endless;
    Word finished = -1;       // Up to this absolute value of the first variable, all tuples have been visited.
    bool has_clipped = true;  // If false, run() sets it when `outer` keeps a later variable from some of its values.
    std::span<const WordRange> ranges;  // Of each variable within `outer`. Empty for a run without a shell.
  };

  /// `box` holds the slots before the variables; it becomes what holds whenever a visit is made.
  Loop(Compiler& compiler, Conditions conditions, Box& box, Settings settings);

  /// Whether the conditions are defined at all values of the variables: everywhere, or with these outer slots.
  bool is_defined() const { return is_defined_; }
  bool is_defined_at(const Word* slots) const;
  bool is_short() const { return is_short_; }
  /// Null unless the loop has no variables, and so is only these tests.
  const Operands* as_tests() const { return levels_.empty() ? &guards_ : nullptr; }
  /// For what the visitor does.
  void add_visit_work(Work work) { (levels_.empty() ? work_ : levels_.back().work) += work; }
  /// What run() leaves its caller to spend.
  Work entry_work() const { return work_; }

  /// Calls `visit()` wherever the conditions hold, and also where the last variable's tests get stuck.
  /// False if it stopped early: `visit` returned false, or the machine is stuck.
  template <typename Visit>
  bool run(Word* slots, Machine& machine, const Visit& visit) const {
    Radii everything;
    return run(slots, machine, everything, visit);
  }
  template <typename Visit>
  bool run(Word* slots, Machine& machine, Radii& radii, const Visit& visit) const {
    if (levels_.empty()) return all_hold(guards_, slots, machine) ? visit() : !machine.is_stuck;
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) slots[conditions_.first_slot + depth] = 0;
    if (!all_hold(guards_, slots, machine) || machine.is_stuck) return !machine.is_stuck;
    return Run<Visit>{*this, slots, machine, radii, visit}.visit_domain(0);
  }

 private:
  static constexpr Word longest_unnarrowed = 4096;

  struct Level {
    Domain domain;
    Operands tests;
    Work work = 0;          // For each value.
    bool is_loose = false;  // Many values of the domain may lead to nothing.
  };

  /// Each step takes the variable at `depth` through some of its values, and is false if the whole run stops.
  template <typename Visit>
  struct Run {
    bool visit_domain(std::size_t depth) const {
      const Domain& domain = loop.levels_[depth].domain;
      const bool is_clipped = !radii.ranges.empty() && (depth == 0 || radii.has_clipped);
      const WordRange whole = domain.bounds(is_clipped ? radii.ranges[depth] : WordRange(), slots, machine);
      if (machine.is_stuck || whole.is_empty()) return !machine.is_stuck;
      if (!domain.sieve) return visit_within_shell(depth, whole);
      WordRanges pieces;
      domain.sieve(whole, slots, machine, pieces);
      sort_and_join(pieces);
      for (const WordRange piece : pieces) {
        if (machine.is_stuck || !visit_within_shell(depth, piece)) return false;
      }
      return !machine.is_stuck;
    }

    bool visit_within_shell(std::size_t depth, WordRange range) const {
      if (radii.outer == endless) return visit_range(depth, range);
      if (range.low < -radii.outer || range.high > radii.outer) {
        radii.has_clipped = true;
        range = {std::max(range.low, -radii.outer), std::min(range.high, radii.outer)};
      }
      const Word visited = visited_radius(depth);
      if (visited < 0) return visit_range(depth, range);
      return visit_range(depth, {range.low, std::min(range.high, -visited - 1)}) &&
             visit_range(depth, {std::max(range.low, visited + 1), range.high});
    }

    /// Up to this absolute value, the variable leads only to tuples of earlier shells.
    Word visited_radius(std::size_t depth) const {
      const Word* first = slots + loop.conditions_.first_slot;
      const auto is_inner = [&](Word value) { return std::abs(value) <= radii.inner; };
      if (depth + 1 == loop.levels_.size() && std::all_of(first, first + depth, is_inner)) return radii.inner;
      return depth == 0 ? radii.finished : -1;
    }

    bool visit_range(std::size_t depth, WordRange range) const {
      const bool is_short = range.high - longest_unnarrowed < range.low && range.is_bounded();
      return is_short ? visit_each(depth, range) : visit_long_range(depth, range);
    }

    /// Branch and prune: narrows the range, and halves what is left if that is still long.
    [[gnu::noinline]] bool visit_long_range(std::size_t depth, WordRange range) const {
      const bool is_open = range.high == endless || range.low == -endless;
      if (is_open && loop.settings_.stops_early && std::abs(range.low) < endless / 2) {
        if (!visit_each(depth, {range.low, range.low + longest_unnarrowed})) return false;
        range.low += longest_unnarrowed + 1;
      }
      const bool is_loose = loop.levels_[depth].is_loose;
      if (is_open || is_loose) range = loop.narrow(depth, range, slots, machine);
      if (range.high - range.low > machine.widest) machine.give_up();
      if (machine.is_stuck) return false;
      if (!is_loose || range.high - range.low < longest_unnarrowed) return visit_each(depth, range);
      const Word middle = range.low + (range.high - range.low) / 2;
      return visit_range(depth, {range.low, middle}) && visit_range(depth, {middle + 1, range.high});
    }

    bool visit_each(std::size_t depth, WordRange range) const {
      const Level& level = loop.levels_[depth];
      const bool is_last = depth + 1 == loop.levels_.size();
      Word& slot = slots[loop.conditions_.first_slot + depth];
      Budget& budget = *machine.context.budget;
      for (Word value = range.low; value <= range.high; ++value) {
        slot = value;
        budget.spend(level.work);
        if (!all_hold(level.tests, slots, machine) && !machine.is_stuck) continue;
        const bool goes_on = is_last ? visit() : !machine.is_stuck && visit_domain(depth + 1);
        if (!goes_on || machine.is_stuck) return false;
      }
      return true;
    }

    const Loop& loop;
    Word* slots;
    Machine& machine;
    Radii& radii;
    const Visit& visit;
  };

  friend class LoopPlanner;
  /// Gets stuck unless the result lies between -endless and endless.
  WordRange narrow(std::size_t depth, WordRange range, const Word* slots, Machine& machine) const;

  Analysis* analysis_;  // For narrowing while it runs.
  Conditions conditions_;
  Settings settings_;
  Operands guards_;  // The tests that mention none of the variables.
  std::vector<Level> levels_;
  Work work_ = 0;
  bool is_defined_ = false;
  bool is_short_ = false;
};

}  // namespace gameproof::evaluator
