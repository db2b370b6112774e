#include "report/figures/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "report/markup.hpp"

namespace gameproof::report {
namespace {

/// Grows until it holds each figure that it has visited.
struct Extent {
  Point least = {HUGE_VAL, HUGE_VAL};
  Point most = {-HUGE_VAL, -HUGE_VAL};

  void hold(Point point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  void hold(const Frame& frame) {
    hold(frame.corner);
    hold(Point{frame.right(), frame.bottom()});
  }
  void hold_around(Point centre, double width, double height) {
    hold(Frame{{centre.x - width / 2, centre.y - height / 2}, width, height});
  }

  void operator()(const Tile& tile) { hold(tile.frame); }
  void operator()(const Mosaic& mosaic) { hold(mosaic.frame); }
  void operator()(const Disc& disc) { hold_around(disc.centre, 2 * disc.radius, 2 * disc.radius); }
  void operator()(const Arrow& arrow) {
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) hold(arrow.at(share));
  }
  void operator()(const Lines& lines) {
    for (const auto& [from, to] : lines.ends) {
      hold(from);
      hold(to);
    }
  }
  void operator()(const Label& label) {
    const double width = text_width(label.text);
    if (label.anchor == Anchor::Upward) return hold_around(label.point, line_height, width);
    hold_around({label.point.x + (0.5 - share_before(label.anchor)) * width, label.point.y}, width, line_height);
  }
};

double letter_room(char byte) {
  if ((byte & 0xc0) == 0x80) return 3;  // The later bytes of a character, which is often a wide one.
  if (std::string_view(" .,:;'!|()[]ijl").find(byte) != std::string_view::npos) return 5;
  if (std::string_view("mwMW%@&#=+<>").find(byte) != std::string_view::npos) return 12;
  return byte >= 'A' && byte <= 'Z' ? 10 : 8;
}

}  // namespace

Point Arrow::at(double share) const {
  const double rest = 1 - share;
  const auto blend = [&](double a, double b, double c, double d) {
    return rest * rest * (rest * a + 3 * share * b) + share * share * (3 * rest * c + share * d);
  };
  return {blend(start.x, first.x, second.x, tip.x), blend(start.y, first.y, second.y, tip.y)};
}

std::vector<Point> Arrow::head() const {
  const double length = std::hypot(tip.x - second.x, tip.y - second.y);
  const double x = (second.x - tip.x) / length;
  const double y = (second.y - tip.y) / length;
  return {tip, {tip.x + 9 * x + 4 * y, tip.y + 9 * y - 4 * x}, {tip.x + 9 * x - 4 * y, tip.y + 9 * y + 4 * x}};
}

double share_before(Anchor anchor) {
  if (anchor == Anchor::Start) return 0;
  return anchor == Anchor::End ? 1 : 0.5;
}

Lines outline_of(const Frame& frame) {
  const Point top_right = {frame.right(), frame.corner.y};
  const Point bottom_right = {frame.right(), frame.bottom()};
  const Point bottom_left = {frame.corner.x, frame.bottom()};
  return {
      {{frame.corner, top_right}, {top_right, bottom_right}, {bottom_right, bottom_left}, {bottom_left, frame.corner}}};
}

Frame Drawing::extent() const {
  Extent extent;
  for (const Figure& figure : figures) std::visit(extent, figure);
  return {extent.least, extent.most.x - extent.least.x, extent.most.y - extent.least.y};
}

void Drawing::fit_frame() {
  constexpr double margin = 8;
  const Frame tight = extent();
  const Point corner = {std::floor(tight.corner.x - margin), std::floor(tight.corner.y - margin)};
  frame = {corner, std::ceil(tight.right() + margin) - corner.x, std::ceil(tight.bottom() + margin) - corner.y};
}

double text_width(std::string_view text) {
  double width = 0;
  for (const char byte : text) width += letter_room(byte);
  return width;
}

std::string label_text(std::string_view text) {
  std::string line = valid_text(text);
  std::ranges::replace(line, '\n', ' ');
  std::ranges::replace(line, '\t', ' ');
  std::size_t end = 0;
  for (std::size_t letters = 0; letters < longest_label_text && end < line.size(); ++letters) {
    end += utf8_length(std::string_view(line).substr(end));
  }
  return end == line.size() ? line : line.substr(0, end) + "...";
}

std::string decimal(double number) {
  std::string text = fmt::format("{:.4f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace gameproof::report
