// A picture as data, which svg.hpp, tikz.hpp and raster.hpp each write in their own way.
// A unit is one pixel of a web page, and y runs downwards.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "report/figures/ink.hpp"

namespace gameproof::report {

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

struct Frame {
  Point corner;  // At the top left.
  double width = 0;
  double height = 0;
  bool operator==(const Frame&) const = default;

  double right() const { return corner.x + width; }
  double bottom() const { return corner.y + height; }
};

struct Tile {
  Frame frame;
  Ink ink = Ink::Pen;
  bool operator==(const Tile&) const = default;
};

struct Disc {
  Point centre;
  double radius = 0;
  Ink ink = Ink::Pen;
  bool operator==(const Disc&) const = default;
};

/// Straight lines, each from one point to another.
struct Lines {
  std::vector<std::pair<Point, Point>> ends;
  Ink ink = Ink::Dim;
  double width = 1;
  bool operator==(const Lines&) const = default;
};

Lines outline_of(const Frame& frame);

/// A cubic Bézier curve with a head at its tip.
struct Arrow {
  Point start;
  Point first;
  Point second;
  Point tip;
  bool operator==(const Arrow&) const = default;

  static constexpr double width = 1.3;
  /// From 0 at the start to 1 at the tip.
  Point at(double share) const;
  /// The corners of the head.
  std::vector<Point> head() const;
};

/// The part of a label that stands at its point. Upward is centred, and is read from below.
enum class Anchor : std::uint8_t { Start, Middle, End, Upward };
/// How much of a label is read before its point.
double share_before(Anchor anchor);

/// One line of any text. Its point is half way up a digit.
struct Label {
  Point point;
  std::string text;
  Ink ink = Ink::Pen;
  Anchor anchor = Anchor::Middle;
  bool has_halo = false;  // Hides what lies just behind it.
  bool operator==(const Label&) const = default;
};

/// Equal rectangles that fill a frame, row by row from the top.
struct Mosaic {
  Frame frame;
  int columns = 0;
  int rows = 0;
  std::vector<Ink> inks;
  bool operator==(const Mosaic&) const = default;

  Ink at(int column, int row) const { return inks[static_cast<std::size_t>(row) * columns + column]; }
};

using Figure = std::variant<Tile, Disc, Lines, Arrow, Label, Mosaic>;

struct Drawing {
  Frame frame;
  std::string title;            // For those who cannot see it.
  std::vector<Figure> figures;  // Each is painted over those before it.
  bool operator==(const Drawing&) const = default;

  /// Not by way of a Figure, whose move g++ 12 takes for a read of uninitialised memory.
  template <typename Shape>
  void add(Shape shape) {
    figures.emplace_back(std::move(shape));
  }
  /// What the figures cover. Requires one.
  Frame extent() const;
  /// Sets the frame to that, with a margin.
  void fit_frame();
};

inline constexpr double line_height = 18;
inline constexpr double middle_to_baseline = 5;
/// Room enough for this text in the font of any format.
double text_width(std::string_view text);
/// Valid UTF-8 on one line, cut short with dots if it is too long for a picture.
std::string label_text(std::string_view text);
inline constexpr std::size_t longest_label_text = 80;
/// With at most four decimals, and no exponent.
std::string decimal(double number);

}  // namespace gameproof::report
