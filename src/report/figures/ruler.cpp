#include "report/figures/ruler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gameproof::report {
namespace {

constexpr double tick_length = 4;
constexpr std::size_t longest_tick_text = 8;
/// Where not every integer can have a tick, these keep the rest from crowding.
constexpr double least_tick_spacing = 34;
constexpr int most_ticks = 40;

std::size_t digit_count(const Integer& number) { return abs(number).to_string().size(); }

Ticks ticks_at(const Ruler& ruler, const Integer& step, const Integer& offset) {
  Ticks made = {label_text(ruler.name)};
  if (offset != 0) made.name += (offset > 0 ? " - " : " + ") + short_number(abs(offset) * ruler.unit);
  const auto add = [&](const Integer& value) {
    made.ticks.push_back({ruler.place(value), short_number((value - offset) * ruler.unit) + ruler.suffix});
  };
  for (Integer value = ceil_divide(ruler.first, step) * step; value <= ruler.last; value += step) add(value);
  if (made.ticks.empty()) add(ruler.first);
  return made;
}

/// A round number near the ruler's start, if its integers are long and close together. Otherwise 0.
Integer common_offset(const Ruler& ruler) {
  const Integer round = power(10, digit_count(ruler.last - ruler.first));
  const Integer offset = floor_divide(ruler.first + floor_divide(round, 2), round) * round;
  const bool is_long =
      std::max(digit_count(ruler.first * ruler.unit), digit_count(ruler.last * ruler.unit)) > longest_tick_text;
  return is_long && abs(offset) > 100 * round ? offset : 0;
}

double widest_text(const Ticks& made) {
  double widest = 0;
  for (const Tick& tick : made.ticks) widest = std::max(widest, text_width(tick.text));
  return widest;
}

Ticks roomy_ticks(const Ruler& ruler, bool is_across) {
  const Integer offset = common_offset(ruler);
  for (Integer step = round_step(ceil_divide(ruler.shares, most_ticks));; step = round_step(step + 1)) {
    Ticks made = ticks_at(ruler, step, offset);
    const double needed = is_across ? widest_text(made) + (step == 1 ? 6 : 14) : line_height;
    const double spacing = quotient(step, ruler.shares) * ruler.length;
    if (made.ticks.size() == 1 || spacing >= std::max(needed, step == 1 ? 0 : least_tick_spacing)) return made;
  }
}

}  // namespace

Integer round_step(const Integer& least) {
  const Integer unit = power(10, digit_count(least) - 1);
  for (const int factor : {1, 2, 5}) {
    if (unit * factor >= least) return unit * factor;
  }
  return unit * 10;
}

std::string short_number(const Integer& number) {
  if (number < 0) return '-' + short_number(-number);
  std::string digits = number.to_string();
  if (digits.size() <= longest_tick_text) return digits;
  const std::size_t significant = digits.find_last_not_of('0') + 1;
  if (significant <= 5) {
    return fmt::format("{}{}{}e{}", digits[0], significant > 1 ? "." : "", digits.substr(1, significant - 1),
                       digits.size() - 1);
  }
  if (digits.size() <= 24) return digits;
  return fmt::format("{}...{} ({} digits)", digits.substr(0, 4), digits.substr(digits.size() - 6), digits.size());
}

double quotient(const Integer& part, const Integer& whole) {
  if (part.is_small() && whole.is_small())
    return static_cast<double>(part.small()) / static_cast<double>(whole.small());
  constexpr int precision = 1 << 24;
  return static_cast<double>(floor_divide(part * precision, whole).small()) / precision;
}

Ticks ticks_across(const Ruler& ruler) { return roomy_ticks(ruler, true); }
Ticks ticks_up(const Ruler& ruler) { return roomy_ticks(ruler, false); }

void draw_bottom_axis(Drawing& drawing, const Frame& frame, const Ticks& ticks, bool has_text) {
  const double y = frame.bottom();
  Lines strokes;
  for (const Tick& tick : ticks.ticks) {
    const double x = frame.corner.x + tick.place;
    strokes.ends.push_back({{x, y}, {x, y + tick_length}});
    if (has_text) drawing.add(Label{{x, y + 14}, tick.text, Ink::Dim});
  }
  drawing.add(std::move(strokes));
  if (has_text && !ticks.name.empty()) drawing.add(Label{{frame.corner.x + frame.width / 2, y + 32}, ticks.name});
}

void draw_left_axis(Drawing& drawing, const Frame& frame, const Ticks& ticks, bool has_text) {
  const double x = frame.corner.x;
  Lines strokes;
  for (const Tick& tick : ticks.ticks) {
    const double y = frame.corner.y + tick.place;
    strokes.ends.push_back({{x - tick_length, y}, {x, y}});
    if (has_text) drawing.add(Label{{x - tick_length - 3, y}, tick.text, Ink::Dim, Anchor::End});
  }
  drawing.add(std::move(strokes));
  if (!has_text) return;
  const Point beside = {x - widest_text(ticks) - 22, frame.corner.y + frame.height / 2};
  drawing.add(Label{beside, ticks.name, Ink::Pen, ticks.name.size() <= 2 ? Anchor::Middle : Anchor::Upward});
}

Ticks reversed(Ticks ticks, double length) {
  for (Tick& tick : ticks.ticks) tick.place = length - tick.place;
  return ticks;
}

}  // namespace gameproof::report
