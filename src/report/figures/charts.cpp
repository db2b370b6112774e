#include "report/figures/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/figures/key.hpp"
#include "report/figures/marks.hpp"
#include "report/figures/panel_grid.hpp"
#include "report/figures/survey.hpp"

namespace gameproof::report {
namespace {

constexpr double tallest_value_step = 28;
constexpr double chart_padding = 6;
constexpr double gap_strip_height = 10;
/// Beyond this many, dots are squares of a mosaic, which any number of positions can share.
constexpr std::uint64_t most_discs = 1200;

/// Why a position has no dot, as the ink of the strip under the chart. Paper if it has one.
Ink gap_ink(const evaluator::Table& table, std::uint64_t cell) {
  if (!table.is_position(cell)) return Ink::Win;
  switch (table.state(cell)) {
    case evaluator::CellState::Known: return Ink::Paper;
    case evaluator::CellState::Undefined: return Ink::Undefined;
    case evaluator::CellState::Undecided: return Ink::Undecided;
  }
  return {};
}

class ChartPainter {
 public:
  ChartPainter(const Plot& plot, const Budget& budget)
      : plot_(plot),
        budget_(budget),
        grid_(plot, plot.panels.size() <= 3 ? 1 : PanelGrid::square_columns(plot.panels.size()) - 1),
        has_discs_(plot.across.count * plot.panels.size() <= most_discs) {
    const ValueSurvey survey = survey_values(plot, budget);
    // An axis that would stop just short of 0 goes on to it.
    const bool is_near_zero = survey.least > 0 && 4 * survey.least <= survey.greatest;
    const Integer least = is_near_zero ? 0 : survey.least;
    const Integer shares = survey.greatest - least + 1;
    const double tallest = std::floor(grid_.room() / (plot.panels.size() == 1 ? 2 : 3));
    const double height = shares < 100 ? std::min(tallest, quotient(shares, 1) * tallest_value_step) : tallest;
    values_ = {plot.subject, least, survey.greatest, shares, height};

    const auto count = static_cast<double>(plot.across.count);
    columns_ = {plot.across.count, static_cast<std::uint64_t>(std::ceil(count * dot_side() / grid_.room()))};
    columns_.size = std::min(grid_.room() / columns_.marks(), tallest_value_step);
    positions_ = {plot.across.name, plot.across.first, plot.across.last(), Integer(columns_.block) * columns_.marks(),
                  columns_.length()};
  }

  DrawnPlot paint() {
    const Ticks bottom = ticks_across(positions_);
    Ticks left = reversed(ticks_up(values_), values_.length + chart_padding);
    // A name that is much longer than the axis goes under the chart.
    const bool is_name_long = text_width(left.name) > values_.length + 60;
    const std::string name = is_name_long ? std::exchange(left.name, "value") : "";
    for (std::size_t i = 0; i < plot_.panels.size(); ++i) {
      const Frame frame = grid_.frame(i, positions_.length, values_.length + 2 * chart_padding + gap_strip_height);
      grid_.draw_title(drawing_, i, frame);
      Lines guides = {.ink = Ink::Win};
      for (const Tick& tick : left.ticks) {
        const double y = frame.corner.y + tick.place;
        guides.ends.push_back({{frame.corner.x, y}, {frame.right(), y}});
      }
      drawing_.add(std::move(guides));
      paint_panel(plot_.panels[i], frame);
      drawing_.add(outline_of({{frame.corner.x - 2, frame.corner.y}, frame.width + 4, frame.height}));
      draw_bottom_axis(drawing_, frame, bottom, grid_.is_lowest(i));
      draw_left_axis(drawing_, {{frame.corner.x - 2, frame.corner.y}, frame.width, frame.height}, left,
                     grid_.is_leftmost(i));
    }
    draw_key(drawing_, key(name), grid_.width(positions_.length));
    return {std::move(drawing_), has_discs_ ? 1 : columns_.block};
  }

 private:
  double dot_side() const { return 1 + plot_.least_mark; }

  void paint_panel(const Panel& panel, const Frame& frame) {
    constexpr std::uint64_t cells_per_check = 1 << 16;
    const Frame area = {{frame.corner.x, frame.corner.y + chart_padding}, frame.width, values_.length};
    Mosaic dots = {area, columns_.marks(), static_cast<int>(area.height / dot_side())};
    dots.inks.resize(static_cast<std::size_t>(dots.columns) * dots.rows, Ink::Paper);
    Mosaic gaps = {
        {{frame.corner.x, frame.bottom() - gap_strip_height}, frame.width, gap_strip_height}, dots.columns, 1};
    gaps.inks.resize(gaps.columns, Ink::Paper);

    for (std::uint64_t x = 0; x < plot_.across.count; ++x) {
      if (x % cells_per_check == 0) budget_.check();
      const std::uint64_t cell = panel.first_cell + x * panel.stride_across;
      const std::size_t column = x / columns_.block;
      if (const Ink gap = gap_ink(*panel.table, cell); gap != Ink::Paper) {
        gaps.inks[column] = std::max(gaps.inks[column], gap);
        continue;
      }
      const Ink ink = panel.table->loses(cell) ? Ink::Loss : Ink::Dim;
      const double depth = area.height - values_.place(panel.table->integer(cell));
      if (has_discs_) {
        const double radius = std::clamp(area.width / static_cast<double>(plot_.across.count) * 0.55, 1.6, 4.0);
        const Point centre = {area.corner.x + positions_.place(plot_.across.first + x), area.corner.y + depth};
        drawing_.add(Disc{centre, radius, ink});
      }
      const int row = std::min(static_cast<int>(depth / area.height * dots.rows), dots.rows - 1);
      Ink& dot = dots.inks[static_cast<std::size_t>(row) * dots.columns + column];
      dot = std::max(dot, ink);
    }
    used_.insert(dots.inks.begin(), dots.inks.end());
    used_.insert(gaps.inks.begin(), gaps.inks.end());
    if (!has_discs_) drawing_.add(std::move(dots));
    drawing_.add(std::move(gaps));
  }

  Key key(const std::string& long_name) const {
    const std::vector<Swatch> swatches = {{Ink::Loss, "the player to move loses"},
                                          {Ink::Undefined, "undefined"},
                                          {Ink::Undecided, "undecided"},
                                          {Ink::Win, "no position"}};
    Key key;
    for (const Swatch& swatch : swatches) {
      if (used_.contains(swatch.ink)) key.swatches.push_back(swatch);
    }
    if (!long_name.empty()) key.notes.push_back("The value is " + long_name + '.');
    if (!has_discs_ && columns_.block > 1) {
      key.notes.push_back(fmt::format("Each column of dots shows the values of {} positions.", columns_.block));
    }
    return key;
  }

  const Plot& plot_;
  const Budget& budget_;
  PanelGrid grid_;
  bool has_discs_;
  Spread columns_;
  Ruler positions_;
  Ruler values_;
  Drawing drawing_;
  std::set<Ink> used_;
};

}  // namespace

DrawnPlot draw_charts(const Plot& plot, const Budget& budget) { return ChartPainter(plot, budget).paint(); }

}  // namespace gameproof::report
