// The colours of outcomes, and the key that explains them in a picture and in its caption.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "evaluator/table.hpp"
#include "report/pages/canvas.hpp"

namespace gameproof::report {

/// In the order in which they are painted.
enum class Shade : std::uint8_t { Win, Loss, Draw, Undecided };

/// Requires a position. A length or a score has the plain shade of a win.
Shade shade_of(const evaluator::Table& table, std::uint64_t cell);
std::string_view class_of(Shade shade);

/// The data of an SVG path for each shade.
using Shapes = std::map<Shade, std::string>;
void draw_shapes(Canvas& canvas, const Shapes& shapes);

struct Frame {
  Point corner;
  int width = 0;
  int height = 0;
};

/// Wins and losses alone need no key in the picture.
class Key {
 public:
  Key& add(const evaluator::Table& table);

  /// The picture, with the key below its frame.
  std::string svg(Canvas& canvas, Frame frame) const;
  /// "From the blue positions, the player to move loses."
  std::string caption(std::string_view positions) const;

 private:
  bool has_draws_ = false;
  bool has_undecided_ = false;
};

}  // namespace gameproof::report
