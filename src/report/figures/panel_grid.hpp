// Panels side by side, in rows.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "report/figures/plot.hpp"

namespace gameproof::report {

/// The longer side of a panel that stands alone. It leaves a little over, so that 0..500 and 0..5000 just fit.
inline constexpr double full_room = 504;

class PanelGrid {
 public:
  PanelGrid(const Plot& plot, std::size_t columns) : plot_(plot), columns_(columns) {}

  /// As many columns as make the grid about square.
  static std::size_t square_columns(std::size_t panels) {
    return panels <= 3 ? panels : static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(panels))));
  }

  /// For the longer side of each panel.
  double room() const {
    constexpr double smallest_room = 132;
    const auto columns = static_cast<double>(columns_);
    return columns_ == 1 ? full_room : std::max(smallest_room, std::floor(560 / columns) - gap);
  }

  /// Of a panel, if each has this size. A title that is wider than its panel moves them apart.
  Frame frame(std::size_t panel, double width, double height) const {
    const std::size_t row = panel / columns_;
    return {
        {static_cast<double>(panel % columns_) * pitch(width), static_cast<double>(row) * std::ceil(height + 2 * gap)},
        width,
        height};
  }
  double width(double panel_width) const { return frame(columns_ - 1, panel_width, 0).right(); }
  bool is_leftmost(std::size_t panel) const { return panel % columns_ == 0; }
  bool is_lowest(std::size_t panel) const { return panel + columns_ >= plot_.panels.size(); }

  void draw_title(Drawing& drawing, std::size_t panel, const Frame& frame) const {
    const std::string& title = plot_.panels[panel].title;
    if (!title.empty()) drawing.add(Label{{frame.corner.x + frame.width / 2, frame.corner.y - 12}, label_text(title)});
  }

 private:
  static constexpr double gap = 22;

  double pitch(double width) const {
    constexpr double widest_overhang = 24;  // Of the ticks' numbers at the two ends, beyond what the gap holds.
    const double overhang = text_width(plot_.across.first.to_string() + plot_.across.last().to_string()) / 2 + 6 - gap;
    width += std::clamp(overhang, 0.0, widest_overhang);
    for (const Panel& panel : plot_.panels) width = std::max(width, text_width(label_text(panel.title)) - gap / 2);
    return std::ceil(width + gap);
  }

  const Plot& plot_;
  std::size_t columns_;
};

}  // namespace gameproof::report
