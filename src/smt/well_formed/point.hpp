// Values at which rules fail, and the words for them.
#pragma once

#include <optional>
#include <string>

#include "smt/well_formed/system.hpp"

namespace gameproof::smt {

/// A problem's constants at the values of a witness.
class Point {
 public:
  Point(const System& system, const Problem& problem, const Values& values)
      : system_(system), constants_(problem.constants), numbers_(system.store().numbers(values)) {}

  Term operator()(Term term) const;
  Terms operator()(const Terms& terms) const { return mapped(terms, *this); }

 private:
  const System& system_;
  Terms constants_;
  Terms numbers_;
};

/// Small values at which the goal really holds.
std::optional<Point> point_where(const System& system, Term goal);
/// The value of a symbol; for the player to move, the name.
std::string value_text(const System& system, Term symbol, Term value);
/// "7", "(alice, 7)", or "f(7)" for a def.
std::string place(const System& system, const Terms& state);
/// "with k = 0, ", or nothing if there are no givens.
std::string setting(const System& system, const Point& at);
/// "with k = 0, 7".
std::string starting_place(const System& system, const Point& at);
/// " -> 3 by take(2)".
std::string arrow(const System& system, const Transition& transition, const Point& at);
/// `start + distance * direction`.
Terms along(const Terms& start, const Terms& direction, Term distance);

}  // namespace gameproof::smt
