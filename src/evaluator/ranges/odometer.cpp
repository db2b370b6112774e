#include "evaluator/ranges/odometer.hpp"

#include <algorithm>

#include "evaluator/arithmetic/lists.hpp"

namespace gameproof::evaluator {

Odometer::Odometer(const Shape& shape, int direction, bool only_sorted, Budget& budget)
    : sums_(shape.sum), direction_(direction), only_sorted_(only_sorted) {
  pay_for_list(shape.length.low.value, budget);
  members_.resize(static_cast<std::size_t>(shape.length.low.value.small()));
  for (std::size_t place = 0; place < members_.size(); ++place) {
    budget.spend(20);
    const Interval& range = shape.at(place);
    members_[place] = (direction > 0 ? range.low : range.high).value;
    sum_ += members_[place];
    if (!range.is_point()) wheels_.push_back({place, members_[place], (direction > 0 ? range.high : range.low).value});
  }
}

bool Odometer::turn() {
  for (std::size_t i = wheels_.size(); i-- > 0;) {
    const Wheel& wheel = wheels_[i];
    Integer& member = members_[wheel.place];
    if (member != wheel.end) {
      member += direction_;
      sum_ += direction_;
      return true;
    }
    member = wheel.start;
    sum_ += wheel.start - wheel.end;
  }
  return false;
}

bool Odometer::next(Integer& list, Budget& budget) {
  while (!std::exchange(has_started_, true) || turn()) {
    budget.spend(20 + (only_sorted_ ? members_.size() : 0));
    if (!sums_.has(sum_) || (only_sorted_ && !std::ranges::is_sorted(members_))) continue;
    pay_for_list(members_.size(), budget);
    list = List(members_).boxed();
    return true;
  }
  return false;
}

}  // namespace gameproof::evaluator
