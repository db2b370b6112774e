// Counts through the lists of a shape whose length is fixed, where narrowing would cost more than it saves.
#pragma once

#include "core/budget.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {

class Odometer {
 public:
  /// Requires one length and finite members. The direction is 1 for lexicographic order, and -1 for its reverse.
  Odometer(const Shape& shape, int direction, bool only_sorted, Budget& budget);

  /// False if there is no list left.
  bool next(Integer& list, Budget& budget);

 private:
  struct Wheel {
    std::size_t place;
    Integer start;
    Integer end;
  };

  bool turn();

  std::vector<Wheel> wheels_;  // For the members that vary.
  Values members_;
  Integer sum_;
  Interval sums_;
  int direction_;
  bool only_sorted_;
  bool has_started_ = false;
};

}  // namespace gameproof::evaluator
