#include "evaluator/ranges/interval.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {
namespace {

Bound times(const Bound& a, const Bound& b) {
  if (a.is_finite() && b.is_finite()) return a.value * b.value;
  const int sign = a.sign() * b.sign();
  return sign == 0 ? Bound(0) : Bound::infinite(sign);
}

Bound floor_quotient(const Bound& dividend, const Bound& divisor) {
  if (!dividend.is_finite()) return dividend;
  if (!divisor.is_finite()) return dividend.sign() < 0 ? -1 : 0;
  return floor_divide(dividend.value, divisor.value);
}

}  // namespace

Bound Bound::infinite(int sign) {
  Bound bound = 0;
  bound.infinity = sign;
  return bound;
}

Bound operator+(const Bound& a, const Bound& b) {
  GAMEPROOF_REQUIRE(a.infinity * b.infinity >= 0);
  if (!a.is_finite()) return a;
  return b.is_finite() ? Bound(a.value + b.value) : b;
}

Bound operator-(const Bound& a) { return a.is_finite() ? Bound(-a.value) : Bound::infinite(-a.infinity); }

Interval Interval::of(const Variable& variable) {
  Interval numbers = variable.is_signed ? Interval() : from(0);
  if (!variable.is_list) return numbers;
  return Shape{.later = std::move(numbers)}.settled();
}

bool operator==(const Interval& a, const Interval& b) {
  return a.low == b.low && a.high == b.high && (a.shape == b.shape || (a.shape && b.shape && *a.shape == *b.shape));
}

Box box_of(const Values& values) {
  Box box;
  box.reserve(values.size() + 4);
  for (const Integer& value : values) box.push_back(Interval::point(value));
  return box;
}

Box extend(Box box, std::size_t scope, const std::vector<Variable>& variables) {
  box.resize(scope);
  for (const Variable& variable : variables) box.push_back(Interval::of(variable));
  return box;
}

void join_into(std::optional<Box>& hull, const Box& box) {
  if (!hull) hull = box;
  for (std::size_t slot = 0; slot < box.size(); ++slot) (*hull)[slot] = join((*hull)[slot], box[slot]);
}

Interval intersect(const Interval& a, const Interval& b) {
  if (a.is_list() || b.is_list()) [[unlikely]]
    return intersect_lists(a, b);
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

Interval join(const Interval& a, const Interval& b) {
  if (a.is_list() || b.is_list()) [[unlikely]]
    return join_lists(a, b);
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval without(Interval range, const Interval& other) {
  if (!other.is_point()) return range;
  if (range.low == other.low) range.low = range.low + 1;
  if (range.high == other.low) range.high = range.high + -1;
  return range;
}

Interval operator-(const Interval& a) { return {-a.high, -a.low}; }
Interval operator+(const Interval& a, const Interval& b) { return {a.low + b.low, a.high + b.high}; }

Interval operator*(const Interval& a, const Interval& b) {
  if (a.low.sign() >= 0 && b.low.sign() >= 0) return {times(a.low, b.low), times(a.high, b.high)};
  const std::initializer_list<Bound> corners = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                                                times(a.high, b.high)};
  return {std::min(corners), std::max(corners)};
}

Interval abs(const Interval& a) {
  if (a.low.sign() >= 0) return a;
  return a.high.sign() <= 0 ? -a : Interval{0, std::max(-a.low, a.high)};
}

Integer nearest_zero(const Interval& a) { return std::clamp(Bound(0), a.low, a.high).value; }

Interval floor_divide(const Interval& dividend, const Interval& divisor) {
  GAMEPROOF_REQUIRE(divisor.low >= 1);
  return {floor_quotient(dividend.low, dividend.low.sign() >= 0 ? divisor.high : divisor.low),
          floor_quotient(dividend.high, dividend.high.sign() >= 0 ? divisor.low : divisor.high)};
}

Interval ceil_divide(const Interval& dividend, const Interval& divisor) { return -floor_divide(-dividend, divisor); }

}  // namespace gameproof::evaluator
