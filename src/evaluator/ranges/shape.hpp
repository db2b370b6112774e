// What the analysis knows about a list that is not fixed: ranges for its length, for each member, and for its sum.
// An Interval holds either such a shape, or one boxed list as a point.
#pragma once

#include "core/list.hpp"
#include "evaluator/ranges/interval.hpp"

namespace gameproof::evaluator {

struct Shape {
  /// Of any range of lists. One that says nothing, such as Interval(), stands for all lists.
  static Shape of(const Interval& lists);

  /// The member at a place, in those lists that have one there.
  const Interval& at(std::size_t place) const { return place < first.size() ? first[place] : later; }
  /// Around the members at some places. Empty if no list reaches them.
  Interval members(const Interval& places = Interval::from(0)) const;
  /// Lets `first` reach so many places.
  void spell_out(std::size_t places);
  /// The same lists, with each part narrowed by the others. Empty if there are none, and a point if there is one.
  Interval settled() &&;
  friend bool operator==(const Shape&, const Shape&) = default;

  Interval length = Interval::from(0);
  std::vector<Interval> first;  // The members at the first places.
  Interval later;               // Each member after those.
  Interval sum;
};

/// Members that are alike are not spelled out beyond this place.
inline constexpr int longest_spelled_out = 1 << 12;

/// These take any range of lists.
Interval lengths_of(const Interval& lists);
/// Empty if the list is.
Interval members_of(const Interval& lists);
/// Keeps those of the lists in which no member lies below the one before it.
Interval only_sorted(const Interval& lists);
/// How many parts its description has, which is what working with it costs.
std::size_t detail_of(const Interval& lists);

/// For interval.cpp.
Interval intersect_lists(const Interval& a, const Interval& b);
Interval join_lists(const Interval& a, const Interval& b);

/// One number that a Box bounds: a slot's value, or the length or a member of the list in a slot.
struct Place {
  enum class Part : std::uint8_t { Number, Length, Member };

  Place(std::size_t of_slot, Part which = Part::Number, std::size_t at = 0) : slot(of_slot), part(which), member(at) {}

  Interval in(const Box& box) const;
  /// A number's range is replaced, and a part of a list is narrowed. False if that leaves nothing.
  bool set(Box& box, const Interval& range) const;

  std::size_t slot;
  Part part;
  std::size_t member;
};

/// The tuples of a bounded size.
struct Extent {
  Integer number;  // The greatest absolute value of a number, or of a list's member.
  Integer length;
};

/// These two take a range of numbers, or of lists. The first gives what magnitude() may be.
Interval magnitudes(const Interval& range);
Interval within(const Interval& range, const Extent& extent);

}  // namespace gameproof::evaluator
