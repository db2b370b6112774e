// Nested loops over the variables of some Conditions, in lexicographic order.
//
// Each variable runs through a Domain, and each condition is tested as soon as its variables are fixed, or not at all
// if the domain says as much. A stretch that is long or has no end is narrowed by intervals first, half by half.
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
  /// The first two are as in Shell.
  struct Radii {
    Word inner = -1;
    Word outer = endless;
    Word finished = -1;   // Up to this absolute value of the first variable, all tuples have been visited.
    bool has_cut = true;  // If false, run() sets it when `outer` keeps a later variable from some of its values.
  };

  /// `box` holds the slots before the variables; it becomes what holds whenever a visit is made.
  Loop(Context& context, Conditions conditions, Box& box, Settings settings);

  /// Whether the conditions are defined at all values of the variables: everywhere, or with these outer slots.
  bool is_defined() const { return is_defined_; }
  bool is_defined_at(const Word* slots, Context& context) const;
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
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) slots[first_slot_ + depth] = 0;
    if (!all_hold(guards_, slots, machine) || machine.is_stuck) return !machine.is_stuck;
    return Run<Visit>{*this, slots, machine, radii, visit}.level(0);
  }

 private:
  static constexpr Word longest_plain = 4096;

  struct Level {
    Domain domain;
    Operands tests;
    Work work = 0;          // For each value.
    bool is_loose = false;  // Many values of the domain may lead to nothing.
  };

  template <typename Visit>
  struct Run {
    bool level(std::size_t depth) const {
      const Domain& domain = loop.levels_[depth].domain;
      const Word reach = depth == 0 || radii.has_cut ? radii.outer : endless;
      const Stretch whole = domain.bounds({-reach, reach}, slots, machine);
      if (machine.is_stuck || whole.low > whole.high) return !machine.is_stuck;
      if (!domain.sieve) return hollowed(depth, whole);
      Stretches pieces;
      domain.sieve->add(whole, slots, machine, pieces);
      pieces.tidy();
      for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (machine.is_stuck || !hollowed(depth, pieces[i])) return false;
      }
      return !machine.is_stuck;
    }

    /// The last variable must leave the inner radius if no other has.
    bool hollowed(std::size_t depth, Stretch stretch) const {
      if (radii.outer == endless) return cover(depth, stretch);
      if (stretch.low < -radii.outer || stretch.high > radii.outer) {
        radii.has_cut = true;
        stretch = {std::max(stretch.low, -radii.outer), std::min(stretch.high, radii.outer)};
      }
      const Word* first = slots + loop.first_slot_;
      Word hollow = depth == 0 ? radii.finished : -1;
      if (depth + 1 == loop.levels_.size() &&
          std::all_of(first, first + depth, [&](Word value) { return std::abs(value) <= radii.inner; })) {
        hollow = radii.inner;
      }
      if (hollow < 0) return cover(depth, stretch);
      return cover(depth, {stretch.low, std::min(stretch.high, -hollow - 1)}) &&
             cover(depth, {std::max(stretch.low, hollow + 1), stretch.high});
    }

    bool cover(std::size_t depth, Stretch stretch) const {
      const bool is_brief =
          stretch.high - longest_plain < stretch.low && stretch.high < endless && stretch.low > -endless;
      return is_brief ? step_through(depth, stretch) : cover_long(depth, stretch);
    }

    [[gnu::noinline]] bool cover_long(std::size_t depth, Stretch stretch) const {
      const bool is_open = stretch.high == endless || stretch.low == -endless;
      if (is_open && loop.settings_.stops_early && std::abs(stretch.low) < endless / 2) {
        if (!step_through(depth, {stretch.low, stretch.low + longest_plain})) return false;
        stretch.low += longest_plain + 1;
      }
      const bool is_loose = loop.levels_[depth].is_loose;
      if (is_open || is_loose) stretch = loop.narrow(depth, stretch, slots, machine);
      if (stretch.high - stretch.low > machine.widest) machine.give_up();
      if (machine.is_stuck) return false;
      if (!is_loose || stretch.high - stretch.low < longest_plain) return step_through(depth, stretch);
      const Word middle = stretch.low + (stretch.high - stretch.low) / 2;
      return cover(depth, {stretch.low, middle}) && cover(depth, {middle + 1, stretch.high});
    }

    bool step_through(std::size_t depth, Stretch stretch) const {
      const Level& current = loop.levels_[depth];
      const bool is_last = depth + 1 == loop.levels_.size();
      Word& slot = slots[loop.first_slot_ + depth];
      Budget& budget = *machine.context.budget;
      for (Word value = stretch.low; value <= stretch.high; ++value) {
        slot = value;
        budget.spend(current.work);
        if (!all_hold(current.tests, slots, machine) && !machine.is_stuck) continue;
        if (!(is_last ? visit() : !machine.is_stuck && level(depth + 1)) || machine.is_stuck) return false;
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
  Stretch narrow(std::size_t depth, Stretch stretch, const Word* slots, Machine& machine) const;

  Conditions conditions_;
  Settings settings_;
  std::size_t first_slot_;
  Operands guards_;  // The tests that mention none of the variables.
  std::vector<Level> levels_;
  Work work_ = 0;
  bool is_defined_ = false;
  bool is_short_ = false;
};

}  // namespace gameproof::evaluator
