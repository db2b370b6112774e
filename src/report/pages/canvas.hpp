// Draws SVG. A picture brings its own background and colours, for light and dark, so it can be read on any page.
#pragma once

#include <string>
#include <string_view>

namespace gameproof::report {

struct Point {
  int x = 0;
  int y = 0;
};

/// The classes are those of the style sheet in canvas.cpp.
class Canvas {
 public:
  void box(Point corner, int width, int height, std::string_view classes);
  void circle(Point centre, int radius, std::string_view classes);
  void path(std::string_view data, std::string_view classes);
  /// Centred on `centre`.
  void label(Point centre, std::string_view text, std::string_view classes = "gp-ink");

  /// The part of the drawing that begins at `corner`.
  std::string svg(Point corner, int width, int height, std::string_view title) const;

 private:
  std::string shapes_;
};

}  // namespace gameproof::report
