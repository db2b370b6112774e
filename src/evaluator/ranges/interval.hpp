// Intervals of integers whose ends may be infinite, and arithmetic that encloses every result.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::evaluator {

struct Bound {
  Bound(Integer finite) : value(std::move(finite)) {}
  Bound(int finite) : value(finite) {}
  static Bound infinite(int sign);

  bool is_finite() const { return infinity == 0; }
  int sign() const { return is_finite() ? value.sign() : infinity; }
  friend std::strong_ordering operator<=>(const Bound&, const Bound&) = default;

  int infinity = 0;  // -1 or 1 for an infinite bound, whose value is 0.
  Integer value;
};

/// Requires that they are not opposite infinities.
Bound operator+(const Bound& a, const Bound& b);
Bound operator-(const Bound& a);

struct Shape;

/// In a slot or for a term of type List it is a range of lists: one boxed list as a point, or a Shape (shape.hpp)
/// between infinite ends. Such a range can be joined, intersected and compared for equality, but has no arithmetic.
struct Interval {
  Bound low = Bound::infinite(-1);
  Bound high = Bound::infinite(1);
  std::shared_ptr<const Shape> shape;

  static Interval point(const Integer& value) { return {value, value}; }
  static Interval from(Bound low) { return {.low = std::move(low)}; }
  static Interval up_to(Bound high) { return {.high = std::move(high)}; }
  static Interval of(const Variable& variable);
  static Interval of(Type type) { return type == Type::Truth ? Interval{0, 1} : Interval(); }

  /// False shows nothing: Interval() also stands for all lists.
  bool is_list() const { return shape != nullptr || low.value.is_list(); }
  bool is_empty() const { return low > high; }
  bool is_point() const { return low == high; }
  bool is_finite() const { return low.is_finite() && high.is_finite(); }
  bool has(const Bound& value) const { return low <= value && value <= high; }
  bool covers(const Interval& other) const { return low <= other.low && other.high <= high; }
  friend bool operator==(const Interval&, const Interval&);
};

/// What intervals show about an expression.
struct Estimate {
  Interval range;  // Holds the value wherever there is one.
  bool may_be_undefined = false;

  bool is_surely_true() const { return !may_be_undefined && range.low.sign() > 0; }
};

/// An interval for each slot in scope.
using Box = std::vector<Interval>;
Box box_of(const Values& values);
/// The first `scope` slots of `box`, followed by the whole ranges of `variables`.
Box extend(Box box, std::size_t scope, const std::vector<Variable>& variables);
/// Widens `hull`, which may hold no box yet, to the least box around itself and `box`.
void join_into(std::optional<Box>& hull, const Box& box);

/// May be empty. All the functions after it require intervals that are not.
Interval intersect(const Interval& a, const Interval& b);
Interval join(const Interval& a, const Interval& b);
/// `range` less the point `other`, where that leaves an interval.
Interval without(Interval range, const Interval& other);

Interval operator-(const Interval& a);
Interval operator+(const Interval& a, const Interval& b);
Interval operator*(const Interval& a, const Interval& b);
Interval abs(const Interval& a);
Integer nearest_zero(const Interval& a);
/// Seen from this side, every search runs upwards.
inline Interval facing(const Interval& range, int side) { return side > 0 ? range : -range; }
/// These two require a positive divisor.
Interval floor_divide(const Interval& dividend, const Interval& divisor);
Interval ceil_divide(const Interval& dividend, const Interval& divisor);

}  // namespace gameproof::evaluator
