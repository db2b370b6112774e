#include "evaluator/ranges/runs.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

constexpr std::int64_t first_stride = 12;
constexpr std::int64_t longest_stride = std::int64_t{1} << 40;

Integer size_of(const Interval& range) { return range.high.value - range.low.value + 1; }

}  // namespace

void Runs::leave_out(const Integer& inner) {
  other_ = intersect(rest_, Interval::from(inner + 1));
  rest_ = intersect(rest_, Interval::up_to(-inner - 1));
}

/// Narrows what is left, and chooses the length of the next run. False if nothing is left.
bool Runs::tighten(const Ranges& ranges, Box box) {
  const auto front = [&](const Interval& range) { return direction_ > 0 ? range.low.value : range.high.value; };
  if (!place_.set(box, rest_) || ranges.narrow(box).is_empty) return false;
  Interval left = place_.in(box);
  const Integer start = front(left);
  const Integer end = start + direction_ * (stride_ - 1);
  if (stride_ >= 4 * first_stride && size_of(left) > stride_ &&
      ranges.is_gap(box, place_, {std::min(start, end), std::max(start, end)})) {
    left = ranges.skip_gap(box, place_, direction_, stride_);
  }
  const bool has_jumped = abs(front(left) - front(rest_)) > std::min(stride_, first_stride);
  stride_ = has_jumped ? 1 : std::min(2 * stride_, longest_stride);
  rest_ = std::move(left);
  return true;
}

bool Runs::advance(Integer& value, const Ranges& ranges, const std::function<Box()>& box) {
  ranges.context().spend(value.is_small() ? 10 : 100 + value.bit_length() / 32);
  if (run_ > 0) {
    --run_;
    value += direction_;
    return true;
  }
  while (rest_.is_empty() || (stride_ != 0 && !tighten(ranges, box()))) {
    if (other_.is_empty()) return false;
    rest_ = std::exchange(other_, {1, 0});
  }
  if (stride_ == 0) stride_ = first_stride;
  const std::int64_t length = std::min(size_of(rest_), Integer(stride_)).small();
  Integer& front = direction_ > 0 ? rest_.low.value : rest_.high.value;
  value = front;
  front += direction_ * length;
  run_ = length - 1;
  return true;
}

}  // namespace gameproof::evaluator
