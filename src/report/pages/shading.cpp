#include "report/pages/shading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace gameproof::report {

Shade shade_of(const evaluator::Table& table, std::uint64_t cell) {
  if (!table.is_known(cell)) return Shade::Undecided;
  if (table.draws(cell)) return Shade::Draw;
  return table.loses(cell) ? Shade::Loss : Shade::Win;
}

std::string_view class_of(Shade shade) {
  switch (shade) {
    case Shade::Win: return "gp-win";
    case Shade::Loss: return "gp-lose";
    case Shade::Draw: return "gp-draw";
    case Shade::Undecided: return "gp-open";
  }
  return {};
}

void draw_shapes(Canvas& canvas, const Shapes& shapes) {
  for (const auto& [shade, data] : shapes) canvas.path(data, class_of(shade));
}

Key& Key::add(const evaluator::Table& table) {
  has_draws_ = has_draws_ || table.count_drawn() > 0;
  has_undecided_ = has_undecided_ || table.count(evaluator::CellState::Undecided) > 0;
  return *this;
}

std::string Key::svg(Canvas& canvas, Frame frame) const {
  if (!has_draws_ && !has_undecided_) return canvas.svg(frame.corner, frame.width, frame.height, "Losing positions");
  constexpr int swatch = 14;
  constexpr int letter_width = 8;
  constexpr int key_height = 28;
  std::vector<std::pair<Shade, std::string_view>> entries = {{Shade::Loss, "loses"}, {Shade::Win, "wins"}};
  if (has_draws_) entries.emplace_back(Shade::Draw, "draws");
  if (has_undecided_) entries.emplace_back(Shade::Undecided, "undecided");
  Point at = {frame.corner.x + swatch, frame.corner.y + frame.height};
  for (const auto& [shade, word] : entries) {
    const int width = (static_cast<int>(word.size()) + 1) * letter_width;
    canvas.box(at, swatch, swatch, class_of(shade));
    canvas.label({at.x + swatch + width / 2, at.y + swatch / 2}, word, "gp-dim");
    at.x += 2 * swatch + width;
  }
  return canvas.svg(frame.corner, std::max(frame.width, at.x - frame.corner.x), frame.height + key_height, "Outcomes");
}

std::string Key::caption(std::string_view positions) const {
  std::string text = fmt::format("From the blue {}, the player to move loses.", positions);
  if (has_draws_) text += " The amber ones are draws.";
  if (has_undecided_) text += " The hollow ones could not be decided, since play from them leads out of reach.";
  return text;
}

}  // namespace gameproof::report
