// The values of one number, in runs. Between two runs the rest of its range is narrowed again, which jumps over gaps,
// as between divisors or the members of a set. Runs double in length while narrowing gains nothing.
#pragma once

#include <functional>

#include "evaluator/ranges/conditions.hpp"

namespace gameproof::evaluator {

class Runs {
 public:
  /// Requires a finite range, already narrowed. The direction is 1 or -1.
  Runs(Place place, Interval range, int direction) : place_(place), rest_(std::move(range)), direction_(direction) {}

  const Place& place() const { return place_; }
  /// Passes over the values whose absolute value is at most `inner`.
  void leave_out(const Integer& inner);
  /// Moves `value`, which holds the last one, to the next. False if there is none. `box` gives the other ranges.
  bool advance(Integer& value, const Ranges& ranges, const std::function<Box()>& box);

 private:
  bool tighten(const Ranges& ranges, Box box);

  Place place_;
  Interval rest_;            // What lies after the current run.
  Interval other_ = {1, 0};  // The piece on the far side of what is left out.
  int direction_;
  std::int64_t run_ = 0;     // Values that are still to be taken one after another.
  std::int64_t stride_ = 0;  // The length of the last run.
};

}  // namespace gameproof::evaluator
