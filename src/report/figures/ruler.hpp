// Axes with round ticks, for numbers of any size.
#pragma once

#include <string>
#include <vector>

#include "core/integer.hpp"
#include "report/figures/drawing.hpp"

namespace gameproof::report {

/// The least of 1, 2, 5, 10, 20, ... that is at least `least`.
Integer round_step(const Integer& least);
/// "1500", "1.5e30", or the two ends of a long number that is not round.
std::string short_number(const Integer& number);
/// Requires whole > 0, and a quotient of modest size.
double quotient(const Integer& part, const Integer& whole);

/// Each integer from `first` on has an equal share of the length, and its tick stands in the middle of that.
struct Ruler {
  std::string name;
  Integer first;
  Integer last;    // Of those that may have a tick.
  Integer shares;  // At least one for each of those.
  double length = 0;
  Integer unit = 1;    // A tick shows its integer times this,
  std::string suffix;  // and then this.

  double place(const Integer& value) const { return quotient(2 * (value - first) + 1, 2 * shares) * length; }
};

struct Tick {
  double place = 0;
  std::string text;
};

struct Ticks {
  std::string name;  // The ruler's, less any amount that has been taken off each tick to make it short.
  std::vector<Tick> ticks;
};

/// At least one, and as many as there is room for.
Ticks ticks_across(const Ruler& ruler);
Ticks ticks_up(const Ruler& ruler);

/// These draw along an edge of the frame. The numbers and the name are left out between panels.
void draw_bottom_axis(Drawing& drawing, const Frame& frame, const Ticks& ticks, bool has_text);
/// Places are measured down from the top.
void draw_left_axis(Drawing& drawing, const Frame& frame, const Ticks& ticks, bool has_text);
/// Measures the places from the other end of this length.
Ticks reversed(Ticks ticks, double length);

}  // namespace gameproof::report
