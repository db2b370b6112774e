// Chooses the thickness of each shell of a sweep, taking the work up to a radius to be a power of the radius.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/budget.hpp"
#include "core/integer.hpp"

namespace gameproof::evaluator {

class Pace {
 public:
  explicit Pace(std::size_t variables) : exponent_(static_cast<double>(variables)) {}

  /// Lists grow longer with the radius, so their caller knows of an exponent that the work so far does not show.
  Integer next(Work spent, Work remaining, double least_exponent) {
    const auto work = static_cast<double>(std::max<Work>(spent, 1));
    if (growth_ > 1.02) exponent_ = std::clamp(std::log(work / work_) / std::log(growth_), 1.0, 64.0);
    exponent_ = std::max(exponent_, least_exponent);
    // A shell may go through the outer variables anew, so the last one should be as thick as the others.
    const double left = 1 + 0.9 * static_cast<double>(remaining) / work;
    const double affordable =
        left <= boldest_growth ? left : std::clamp(1.2 * left / boldest_growth, 2.0, boldest_growth);
    const auto per_mille = static_cast<std::int64_t>(1000 * (std::pow(affordable, 1 / exponent_) - 1));
    Integer thickness = std::max(Integer(1), floor_divide(extent_ * per_mille, 1000));
    growth_ = extent_ == 0 ? 1 : 1 + static_cast<double>(floor_divide(1000 * thickness, extent_).small()) / 1000;
    extent_ += thickness;
    work_ = work;
    return thickness;
  }

 private:
  static constexpr double boldest_growth = 6;  // Of the work, from one shell to the next.

  Integer extent_;  // The thicknesses so far, together.
  double exponent_;
  double growth_ = 1;
  double work_ = 1;
};

}  // namespace gameproof::evaluator
