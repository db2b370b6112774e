// How a list of variables lies on tracks, and the tuples of a set over them.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "automata/logic/exponents.hpp"
#include "automata/logic/scope.hpp"
#include "core/expr.hpp"

namespace gameproof::automata {

/// A natural number has one track. An `int` has two, of which one is 0: it is the first minus the second.
/// An exponent j has one, which holds the weight of place j in a numeration: base ^ j, or fib(j + 2).
struct Slot {
  Track track = 0;
  bool is_signed = false;
  Exponent exponent;

  /// Requires that it is no exponent.
  Linear linear() const {
    GAMEPROOF_REQUIRE(!exponent);
    return is_signed ? on_track(track) - on_track(track + 1) : on_track(track);
  }
};

/// Where a question is about values, the slots must lie on the tracks from 0.
class Signature {
 public:
  /// On new tracks. A natural number that is said to be an exponent is held as its weight.
  Signature(const std::vector<Variable>& variables, const std::vector<Exponent>& exponents, Scope& scope);
  Signature() = default;

  const std::vector<Slot>& slots() const { return slots_; }
  const Tracks& tracks() const { return tracks_; }
  std::size_t width() const { return tracks_.size(); }
  bool has_exponent() const {
    return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.exponent.has_value(); });
  }
  /// The contents of the tracks that stand for values.
  const Dfa& domain() const { return domain_; }

  /// Cuts a row of values, such as heaps side by side, into lists that each have one for every slot.
  std::vector<Linears> parts_of(const Linears& row) const;
  /// These two require that there is no exponent. A negative value on a natural slot stays negative.
  Values spread(const Values& values) const;
  Linears spread(const Linears& values, Scope& scope) const;
  Values gather(const Values& track_values, Budget& budget) const;

  struct Witness {
    Values track_values;
    bool is_smallest = false;  // In the order of comes_before().
  };
  /// Empty if the set is. Any other tracks that it reads are `fixed`.
  std::optional<Witness> smallest(const Dfa& set, const Assignment& fixed, Algebra& algebra, Atoms& atoms) const;
  /// The track values of all members, if there are at most `most` and none is huge. Otherwise empty, never a part.
  std::optional<std::vector<Values>> members(const Dfa& set, std::size_t most, Algebra& algebra, Atoms& atoms) const;

 private:
  std::vector<Slot> slots_;
  Tracks tracks_;
  Dfa domain_;
};

}  // namespace gameproof::automata
