#include "report/figures/planes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/figures/marks.hpp"
#include "report/figures/panel_grid.hpp"

namespace gameproof::report {
namespace {

constexpr double largest_cell = 28;
constexpr double smallest_ruled_cell = 6;
constexpr double smallest_signed_cell = 8;
constexpr double smallest_numbered_cell = 16;
constexpr double strip_height = 18;
constexpr std::uint64_t shortest_fold = 20;
/// Several strips up to this length stay straight, so that they can be compared.
constexpr std::uint64_t longest_straight_strip = 168;
/// The cells of a plane that is more oblong than this are stretched.
constexpr double most_oblong = 4;

Spread spread_over(std::uint64_t places, double room, const Plot& plot) {
  const auto count = static_cast<double>(places);
  const double finest = plot.is_for_pixels ? plot.least_mark / 2 : plot.least_mark;
  Spread spread = {places};
  // A mark that is shared is never as small as a pixel, so that a thin line of losers stays easy to see.
  if (room / count < finest) spread.block = static_cast<std::uint64_t>(std::ceil(count * plot.least_mark / room));
  spread.size = std::min(room / spread.marks(), largest_cell);
  if (spread.size >= smallest_ruled_cell) spread.size = std::floor(spread.size);
  if (plot.is_for_pixels) spread.size = std::round(2 * spread.size) / 2;
  return spread;
}

Lattice plane_lattice(std::uint64_t columns, std::uint64_t rows, double room, const Plot& plot) {
  const Spread longer = spread_over(std::max(columns, rows), room, plot);
  Spread shorter = {std::min(columns, rows), longer.block, longer.size};
  if (shorter.length() * most_oblong < longer.length()) shorter = spread_over(shorter.places, room / most_oblong, plot);
  return columns >= rows ? Lattice{longer, shorter} : Lattice{shorter, longer};
}

/// The length of the rows into which one axis is folded. 0 if it stays straight.
std::uint64_t fold_of(const Plot& plot) {
  if (plot.up || plot.wrap > 0) return plot.wrap;
  if (plot.across.count <= (plot.panels.size() > 1 ? longest_straight_strip : shortest_fold + 1)) return 0;
  return std::max<std::uint64_t>(shortest_fold, round_step(isqrt(plot.across.count)).small());
}

class PlanePainter {
 public:
  PlanePainter(const Plot& plot, const Budget& budget)
      : plot_(plot),
        budget_(budget),
        colouring_(plot, budget),
        fold_(fold_of(plot)),
        grid_(plot, is_straight() ? 1 : PanelGrid::square_columns(plot.panels.size())),
        lattice_(choose_lattice()) {}

  DrawnPlot paint() {
    is_straight() ? paint_strips() : paint_planes();
    Key key = colouring_.key(used_);
    key.has_signs = smallest_side() >= smallest_signed_cell;
    if (is_shared()) {
      key.notes = {fmt::format("Each mark stands for {} × {} positions.", lattice_.across.block, lattice_.up.block),
                   colouring_.rule_of_marks(used_)};
    }
    draw_key(drawing_, key, grid_.width(lattice_.across.length()));
    return {std::move(drawing_), lattice_.across.block, lattice_.up.block};
  }

 private:
  bool is_straight() const { return !plot_.up && fold_ == 0; }
  bool is_shared() const { return lattice_.across.block > 1 || lattice_.up.block > 1; }
  double smallest_side() const { return std::min(lattice_.across.size, lattice_.up.size); }

  Lattice choose_lattice() const {
    if (plot_.up) return plane_lattice(plot_.across.count, plot_.up->count, grid_.room(), plot_);
    if (is_straight()) {
      const Spread across = spread_over(plot_.across.count, full_room, plot_);
      return {across, {.size = std::max(across.size, strip_height)}};
    }
    const std::uint64_t lead = floor_remainder(plot_.across.first, fold_).small();
    Lattice lattice = plane_lattice(fold_, (lead + plot_.across.count + fold_ - 1) / fold_, grid_.room(), plot_);
    lattice.is_folded = true;
    lattice.lead = lead;
    return lattice;
  }

  static Ruler ruler_along(const Spread& spread, const std::string& name, const Integer& first) {
    return {name, first, first + spread.places - 1, Integer(spread.block) * spread.marks(), spread.length()};
  }

  Ticks bottom_ticks() const {
    const Axis& axis = plot_.across;
    if (fold_ == 0) return ticks_across(ruler_along(lattice_.across, axis.name, axis.first));
    return ticks_across(ruler_along(lattice_.across, fmt::format("{} mod {}", axis.name, fold_), 0));
  }

  Ticks left_ticks() const {
    if (plot_.up) {
      return reversed(ticks_up(ruler_along(lattice_.up, plot_.up->name, plot_.up->first)), lattice_.up.length());
    }
    Ruler ruler = ruler_along(lattice_.up, plot_.across.name, floor_divide(plot_.across.first, fold_));
    ruler.unit = fold_;
    ruler.suffix = "+";
    return ticks_up(ruler);
  }

  void paint_planes() {
    const Ticks bottom = bottom_ticks();
    const Ticks left = left_ticks();
    for (std::size_t i = 0; i < plot_.panels.size(); ++i) {
      const Frame frame = grid_.frame(i, lattice_.across.length(), lattice_.up.length());
      grid_.draw_title(drawing_, i, frame);
      paint_panel(plot_.panels[i], frame);
      // Outside the marks, so that it hides none.
      drawing_.add(outline_of({{frame.corner.x - 1, frame.corner.y - 1}, frame.width + 2, frame.height + 2}));
      draw_bottom_axis(drawing_, {frame.corner, frame.width, frame.height + 1}, bottom, grid_.is_lowest(i));
      draw_left_axis(drawing_, {{frame.corner.x - 1, frame.corner.y}, frame.width, frame.height}, left,
                     grid_.is_leftmost(i));
    }
  }

  void paint_strips() {
    std::vector<Frame> frames;
    for (const Panel& panel : plot_.panels) {
      const double top = frames.empty() ? 0 : std::ceil(frames.back().bottom()) + 5;
      frames.push_back({{0, top}, lattice_.across.length(), lattice_.up.length()});
      if (panel.title.empty()) continue;
      drawing_.add(Label{{-8, top + frames.back().height / 2}, label_text(panel.title), Ink::Pen, Anchor::End});
    }
    for (std::size_t i = 0; i < frames.size(); ++i) paint_panel(plot_.panels[i], frames[i]);
    draw_bottom_axis(drawing_, frames.back(), bottom_ticks(), true);
  }

  void paint_panel(const Panel& panel, const Frame& frame) {
    const std::vector<Shade> marks = marks_of(plot_, panel, lattice_, colouring_, budget_);
    Mosaic mosaic = {frame, lattice_.across.marks(), lattice_.up.marks()};
    std::vector<bool> is_used(UINT8_MAX + 1);
    for (int row = 0; row < mosaic.rows; ++row) {
      const Shade* const shades = marks.data() + y_of(row) * mosaic.columns;
      for (int column = 0; column < mosaic.columns; ++column) {
        mosaic.inks.push_back(colouring_.ink_of(shades[column]));
        is_used[shades[column]] = true;
      }
    }
    for (std::size_t shade = 0; shade < is_used.size(); ++shade) {
      if (is_used[shade]) used_.insert(static_cast<Shade>(shade));
    }
    drawing_.add(mosaic);
    rule_cells(mosaic);
    if (smallest_side() >= smallest_signed_cell) annotate_cells(panel, mosaic);
  }

  /// Planes rise, and folded rows are read downwards.
  std::uint64_t y_of(int row) const { return plot_.up ? lattice_.up.marks() - 1 - row : row; }

  void rule_cells(const Mosaic& mosaic) {
    const Frame& frame = mosaic.frame;
    Lines rules = {.ink = Ink::Paper};
    for (int column = 1; column < mosaic.columns && lattice_.across.size >= smallest_ruled_cell; ++column) {
      const double x = frame.corner.x + column * lattice_.across.size;
      rules.ends.push_back({{x, frame.corner.y}, {x, frame.bottom()}});
    }
    for (int row = 1; row < mosaic.rows && lattice_.up.size >= smallest_ruled_cell; ++row) {
      const double y = frame.corner.y + row * lattice_.up.size;
      rules.ends.push_back({{frame.corner.x, y}, {frame.right(), y}});
    }
    drawing_.add(std::move(rules));
  }

  /// A cell shows its value, or in a lone strip its position, if all of those fit.
  bool has_numbers() const {
    const double room = lattice_.across.size - 1;
    if (is_shared() || smallest_side() < smallest_numbered_cell) return false;
    if (plot_.shows_numbers()) return colouring_.fits_numbers(room);
    return !plot_.up && plot_.panels.size() == 1 && text_width(plot_.across.first.to_string()) <= room &&
           text_width(plot_.across.last().to_string()) <= room;
  }

  void annotate_cells(const Panel& panel, const Mosaic& mosaic) {
    const bool is_numbered = has_numbers();
    Lines signs = {.ink = Ink::Pen};
    for (int row = 0; row < mosaic.rows; ++row) {
      for (int column = 0; column < mosaic.columns; ++column) {
        const Point corner = {mosaic.frame.corner.x + column * lattice_.across.size,
                              mosaic.frame.corner.y + row * lattice_.up.size};
        const Ink ink = mosaic.at(column, row);
        add_sign(signs, ink, {corner, lattice_.across.size, lattice_.up.size});
        const std::optional<Integer> number = is_numbered ? number_at(panel, column, y_of(row)) : std::nullopt;
        if (!number) continue;
        const Point centre = {corner.x + lattice_.across.size / 2, corner.y + lattice_.up.size / 2};
        drawing_.add(Label{centre, number->to_string(), ink_on(ink)});
      }
    }
    drawing_.add(std::move(signs));
  }

  std::optional<Integer> number_at(const Panel& panel, std::uint64_t x, std::uint64_t y) const {
    if (fold_ > 0) {
      x += std::exchange(y, 0) * fold_;
      if (x < lattice_.lead || x - lattice_.lead >= plot_.across.count) return std::nullopt;
      x -= lattice_.lead;
    }
    const std::uint64_t cell = panel.first_cell + x * panel.stride_across + y * panel.stride_up;
    if (!panel.table->is_known(cell)) return std::nullopt;
    return plot_.shows_numbers() ? panel.table->integer(cell) : plot_.across.first + x;
  }

  const Plot& plot_;
  const Budget& budget_;
  Colouring colouring_;
  std::uint64_t fold_;
  PanelGrid grid_;
  Lattice lattice_;
  Drawing drawing_;
  std::set<Shade> used_;
};

}  // namespace

DrawnPlot draw_planes(const Plot& plot, const Budget& budget) { return PlanePainter(plot, budget).paint(); }

}  // namespace gameproof::report
