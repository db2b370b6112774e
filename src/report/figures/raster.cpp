#include "report/figures/raster.hpp"

#include <algorithm>
#include <cmath>

#include "report/figures/glyphs.hpp"
#include "report/figures/layers.hpp"

namespace gameproof::report {
namespace {

constexpr double pixels_per_unit = 2;
constexpr double letter_pen = 1.1;

double distance_to_segment(Point point, Point from, Point to) {
  const Point along = {to.x - from.x, to.y - from.y};
  const Point offset = {point.x - from.x, point.y - from.y};
  const double square = along.x * along.x + along.y * along.y;
  const double share = square == 0 ? 0 : std::clamp((offset.x * along.x + offset.y * along.y) / square, 0.0, 1.0);
  const Point miss = {offset.x - share * along.x, offset.y - share * along.y};
  return std::sqrt(miss.x * miss.x + miss.y * miss.y);
}

/// Paints each figure that it visits.
class Rasteriser {
 public:
  explicit Rasteriser(const Frame& frame)
      : origin_(frame.corner),
        raster_{static_cast<int>(frame.width * pixels_per_unit), static_cast<int>(frame.height * pixels_per_unit)},
        coverage_(static_cast<std::size_t>(raster_.width) * raster_.height) {
    raster_.bytes.resize(3 * coverage_.size());
  }

  void operator()(const Tile& tile) { fill(tile.frame, colours_of(tile.ink).light); }

  void operator()(const Mosaic& mosaic) {
    const Point cell = {mosaic.frame.width / mosaic.columns, mosaic.frame.height / mosaic.rows};
    for (const Layer& layer : layers_of(mosaic)) {
      const std::uint32_t colour = colours_of(layer.ink).light;
      for (const Patch& patch : layer.patches) {
        const Point corner = {mosaic.frame.corner.x + patch.column * cell.x,
                              mosaic.frame.corner.y + patch.row * cell.y};
        fill({corner, patch.columns * cell.x, patch.rows * cell.y}, colour);
      }
    }
  }

  void operator()(const Disc& disc) {
    cover(disc.centre, disc.centre, 2 * disc.radius);
    paint_covered(disc.ink);
  }

  void operator()(const Lines& lines) {
    for (const auto& [from, to] : lines.ends) cover(from, to, lines.width);
    paint_covered(lines.ink);
  }

  void operator()(const Arrow& arrow) {
    constexpr double pieces = 32;
    for (int i = 0; i < pieces; ++i) cover(arrow.at(i / pieces), arrow.at((i + 1) / pieces), Arrow::width);
    for (const Point corner : arrow.head()) cover(arrow.tip, corner, Arrow::width);
    paint_covered(Ink::Dim);
  }

  void operator()(const Label& label) {
    if (label.has_halo) write(label, 5, Ink::Paper);
    write(label, letter_pen, label.ink);
  }

  Raster take() { return std::move(raster_); }

 private:
  Point in_pixels(Point point) const {
    return {(point.x - origin_.x) * pixels_per_unit, (point.y - origin_.y) * pixels_per_unit};
  }
  int column_at(double x) const { return std::clamp(static_cast<int>(std::lround(x)), 0, raster_.width); }
  int row_at(double y) const { return std::clamp(static_cast<int>(std::lround(y)), 0, raster_.height); }
  std::size_t pixel_at(int column, int row) const { return static_cast<std::size_t>(row) * raster_.width + column; }

  void blend(std::size_t pixel, std::uint32_t colour, std::uint32_t opacity) {
    std::uint8_t* byte = raster_.bytes.data() + 3 * pixel;
    for (int shift = 16; shift >= 0; shift -= 8, ++byte) {
      *byte = static_cast<std::uint8_t>(((colour >> shift & 0xff) * opacity + *byte * (255 - opacity)) / 255);
    }
  }

  void fill(const Frame& frame, std::uint32_t colour) {
    const Point first = in_pixels(frame.corner);
    const Point end = in_pixels({frame.right(), frame.bottom()});
    const int first_column = column_at(first.x);
    const int end_column = column_at(end.x);
    for (int row = row_at(first.y); row < row_at(end.y); ++row) {
      for (int column = first_column; column < end_column; ++column) blend(pixel_at(column, row), colour, 255);
    }
  }

  /// Notes what a round pen covers on its way. Where strokes meet, the ink is then no darker than elsewhere.
  void cover(Point start, Point finish, double width) {
    const Point from = in_pixels(start);
    const Point to = in_pixels(finish);
    const double reach = width * pixels_per_unit / 2 + 0.5;
    const int first_column = column_at(std::min(from.x, to.x) - reach);
    const int end_column = column_at(std::max(from.x, to.x) + reach);
    const int end_row = row_at(std::max(from.y, to.y) + reach);
    for (int row = row_at(std::min(from.y, to.y) - reach); row < end_row; ++row) {
      for (int column = first_column; column < end_column; ++column) {
        const double share = std::clamp(reach - distance_to_segment({column + 0.5, row + 0.5}, from, to), 0.0, 1.0);
        const auto opacity = static_cast<std::uint8_t>(255 * share);
        std::uint8_t& covered = coverage_[pixel_at(column, row)];
        if (covered == 0 && opacity > 0) covered_.push_back(pixel_at(column, row));
        covered = std::max(covered, opacity);
      }
    }
  }

  void paint_covered(Ink ink) {
    const std::uint32_t colour = colours_of(ink).light;
    for (const std::size_t pixel : covered_) blend(pixel, colour, std::exchange(coverage_[pixel], 0));
    covered_.clear();
  }

  void write(const Label& label, double pen, Ink ink) {
    const Lettering lettering = lettering_of(label.text);
    const auto place = [&](Point point) -> Point {
      const double along = point.x - share_before(label.anchor) * lettering.width;
      const double below = middle_to_baseline - point.y;
      if (label.anchor == Anchor::Upward) return {label.point.x + below, label.point.y - along};
      return {label.point.x + along, label.point.y + below};
    };
    for (const Stroke& stroke : lettering.strokes) {
      for (std::size_t i = 1; i < stroke.size(); ++i) cover(place(stroke[i - 1]), place(stroke[i]), pen);
    }
    paint_covered(ink);
  }

  Point origin_;
  Raster raster_;
  std::vector<std::uint8_t> coverage_;  // Of each pixel, by strokes that are not painted yet.
  std::vector<std::size_t> covered_;    // The pixels where that is not 0.
};

}  // namespace

Raster to_raster(const Drawing& drawing) {
  Rasteriser rasteriser(drawing.frame);
  rasteriser(Tile{drawing.frame, Ink::Paper});
  for (const Figure& figure : drawing.figures) std::visit(rasteriser, figure);
  return rasteriser.take();
}

}  // namespace gameproof::report
