// The ranges of variables under a list of conditions: of a move's parameters, or a quantifier's or claim's variables.
//
// A point matters if the conditions, read from left to right, all hold there or reach one that is undefined. What
// is worked out here keeps every point that matters, so leaving out the rest hides neither a value nor a fault.
#pragma once

#include <algorithm>
#include <optional>

#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {

struct Conditions {
  /// Appends the simplified conjuncts of `condition`.
  void require(const ExprPtr& condition, Simplifier& simplifier);
  /// Appends that a simplified term has a value, unless that is plain.
  void require_defined(const ExprPtr& term);
  /// For a move whose target is this list of heaps side by side: a list parameter is listed in rising order only, if
  /// neither the conditions nor the heaps can tell its orders apart. Call it after all conditions are required.
  void ignore_order_in(const ExprPtr& heaps);
  /// Whether `test` holds of an output or of the gain: of what tells two options apart.
  template <typename Test>
  bool has_result(const Test& test) const {
    return std::ranges::any_of(outputs, test) || (gain && test(gain));
  }
  std::size_t end_slot() const { return first_slot + variables.size(); }
  /// The slots before the variables have these values, and the variables their whole ranges.
  Box box_at(const Values& outer) const { return extend(box_of(outer), first_slot, variables); }

  std::size_t first_slot = 0;
  std::vector<Variable> variables;
  Exprs parts;
  Exprs outputs;  // Of a move, the coordinates of its target: points that agree on them are one option,
  ExprPtr gain;   // if they agree on its score too. Null without one.
  std::vector<std::size_t> sorted_slots;
};

/// Where the value of a quantifier is decided: at its witnesses, or at the terms of a count or sum.
Conditions conditions_of_quantifier(const Expr& quantifier, Simplifier& simplifier);

/// Whether a condition that may be undefined still narrows the box, at the risk of hiding such a point.
enum class Trust : std::uint8_t { None, Definedness };

struct Narrowing {
  bool is_empty = false;
  bool is_defined = true;         // The conditions are defined at every point.
  std::size_t defined_parts = 0;  // How many of the first ones are; it means nothing if is_empty.
};

class Ranges {
 public:
  Ranges(Analysis& analysis, const Conditions& conditions, Trust trust = Trust::None)
      : Ranges(analysis, conditions, conditions.parts, trust) {}
  /// For boxes in which all but these parts of the conditions are known to hold.
  Ranges(Analysis& analysis, const Conditions& conditions, const Exprs& parts, Trust trust)
      : analysis_(analysis), conditions_(conditions), parts_(parts), trust_(trust) {}

  Context& context() const { return analysis_.context(); }

  /// Interval narrowing, to a fixed point or for a few rounds.
  Narrowing narrow(Box& box) const;
  /// Looks for an end where the place's range has none. The box must be narrowed. False if nothing is left of it.
  bool close(Box& box, const Place& place) const;
  /// The tightest box that it can find, splitting it into at most so many cases. Empty if no point matters.
  std::optional<Box> hull(Box box, std::size_t most_cases = 1024) const;
  /// Whether narrowing shows that no point matters while the place is in `range`.
  bool is_gap(Box box, const Place& place, const Interval& range) const;
  /// The place's range without the longest gap at one end, which is known to have at least this length.
  Interval skip_gap(const Box& box, const Place& place, int direction, const Integer& known_length) const;

  /// The points where some variable's magnitude() exceeds a radius.
  struct Outside {
    std::optional<Integer> nearest;  // None has a smaller magnitude(). Empty if there are none.
    bool is_defined = true;
  };
  Outside outside(const Box& box, const Integer& radius) const;

  /// Whether infinitely many values of the place are shown to meet the conditions, with ever different outputs.
  bool is_endless(Box box, const Place& place) const;

 private:
  static Values horizons(const Box& box, const Bound& start);
  bool close_end(Box& box, const Place& place, int side) const;
  void note_outside(Box part, std::size_t slot, const Integer& radius, Outside& found) const;
  bool is_indifferent(const Box& box, std::size_t slot) const;
  bool diverges(const ExprPtr& expr, const Box& box, std::size_t slot) const;
  bool recurs(Box box, std::size_t slot, int side) const;
  bool fix_all_but(Box& box, const Place& spared) const;
  bool has_endless_lists(Box box, const Place& place) const;

  Analysis& analysis_;
  const Conditions& conditions_;
  const Exprs& parts_;
  Trust trust_;
};

}  // namespace gameproof::evaluator
