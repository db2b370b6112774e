#include "report/figures/key.hpp"

#include <algorithm>
#include <cmath>

namespace gameproof::report {
namespace {

constexpr double swatch_side = 14;
constexpr double key_line = 22;
constexpr double narrowest_key = 400;

void draw_scale(Drawing& drawing, const ColourScale& scale, Point start) {
  const auto bands = static_cast<double>(scale.bands);
  const Frame bar = {{start.x, start.y - swatch_side / 2}, std::floor(narrowest_key / bands) * bands, swatch_side};
  for (std::size_t band = 0; band < scale.bands; ++band) {
    const double before = bar.width / bands * static_cast<double>(band);  // Each runs on under the next: no seams.
    drawing.add(Tile{{{start.x + before, bar.corner.y}, bar.width - before, bar.height}, level_ink(band, scale.bands)});
  }
  drawing.add(outline_of(bar));
  const Integer shares = scale.step * scale.bands;
  Ticks ticks = ticks_across({"value", scale.first, scale.first + shares - 1, shares, bar.width});
  if (ticks.name == "value") ticks.name.clear();
  draw_bottom_axis(drawing, bar, ticks, true);
}

void draw_swatch(Drawing& drawing, const Swatch& swatch, Point start, bool has_sign) {
  const Frame square = {{start.x, start.y - swatch_side / 2}, swatch_side, swatch_side};
  drawing.add(Tile{square, swatch.ink});
  Lines lines = outline_of(square);
  if (has_sign) add_sign(lines, swatch.ink, square);
  drawing.add(std::move(lines));
  drawing.add(Label{{square.right() + 6, start.y}, swatch.meaning, Ink::Pen, Anchor::Start});
}

}  // namespace

void draw_key(Drawing& drawing, const Key& key, double width) {
  const auto next_line = [&] { return Point{0, std::round(drawing.extent().bottom()) + key_line - 7}; };
  Point at = next_line();
  if (!key.subject.empty()) {
    const std::string opening = label_text(key.subject) + ':';
    drawing.add(Label{at, opening, Ink::Pen, Anchor::Start});
    at.x += text_width(opening) + 14;
  }
  if (key.scale) {
    draw_scale(drawing, *key.scale, {0, at.y + key_line});
    if (key.swatches.size() > 1) at = next_line();
  }
  for (const Swatch& swatch : key.swatches) {
    const double needed = swatch_side + 6 + text_width(swatch.meaning);
    if (at.x > 0 && at.x + needed > std::max(width, narrowest_key)) at = next_line();
    draw_swatch(drawing, swatch, at, key.has_signs);
    at.x += needed + 16;
  }
  for (const std::string& note : key.notes) drawing.add(Label{{0, next_line().y - 4}, note, Ink::Dim, Anchor::Start});
}

void add_sign(Lines& signs, Ink ink, const Frame& cell) {
  if (ink != Ink::Undefined && ink != Ink::Undecided) return;
  const double reach = std::min(cell.width, cell.height) / 4;
  const double x = cell.corner.x + cell.width / 2;
  const double y = cell.corner.y + cell.height / 2;
  signs.ends.push_back({{x - reach, y + reach}, {x + reach, y - reach}});
  if (ink == Ink::Undefined) signs.ends.push_back({{x - reach, y - reach}, {x + reach, y + reach}});
}

}  // namespace gameproof::report
