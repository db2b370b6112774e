// Tables drawn to suit the number of coordinates: a strip for one, a plane for two, slices of planes for more.
#include "report/pages/drawings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "report/figures/plot.hpp"

namespace gameproof::report {
namespace {

using evaluator::Table;

struct ValueNames {
  std::string_view title;
  std::string_view each;  // Before "each n".
  std::string_view one;
};

ValueNames names_of(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return {"Outcomes", "The outcome of", "outcome"};
    case ValueKind::Grundy: return {"Grundy values", "The Grundy value of", "Grundy value"};
    case ValueKind::Shortest:
      return {"Lengths of the shortest plays", "The length of the shortest play from", "shortest play"};
    case ValueKind::Longest:
      return {"Lengths of the longest plays", "The length of the longest play from", "longest play"};
    case ValueKind::Remoteness: return {"Remotenesses", "The remoteness of", "remoteness"};
    case ValueKind::Score: return {"Scores of the player to move", "The score of the player to move at", "score"};
  }
  return {};
}

/// Why some positions show no value.
std::string omissions(const Table& table) {
  std::string text = table.count(evaluator::CellState::Undefined) > 0 ? " A draw has none." : "";
  if (table.count(evaluator::CellState::Undecided) > 0) text += " Some could not be decided.";
  return text;
}

/// The first coordinate across, and any second one up.
Plot plot_of(const Table& table, const Names& axes) {
  Plot plot = {.subject = "The player to move", .across = {axes[0], 0, table.last()[0] + 1}};
  Panel panel = {.table = &table, .stride_across = table.strides()[0]};
  if (axes.size() > 1) {
    plot.up = {axes[1], 0, table.last()[1] + 1};
    panel.stride_up = table.strides()[1];
  }
  plot.panels = {panel};
  return plot;
}

Drawing drawing_of(const Plot& plot) { return draw_plot(plot, Budget()).drawing; }

/// "From the blue positions, the player to move loses."
std::string colours_text(const Plot& plot, std::string_view positions) {
  bool has_drawn = false;
  bool has_undecided = false;
  for (const Panel& panel : plot.panels) {
    has_drawn = has_drawn || panel.table->count_drawn() > 0;
    has_undecided = has_undecided || panel.table->count(evaluator::CellState::Undecided) > 0;
  }
  std::string text = fmt::format("From the blue {}, the player to move loses.", positions);
  if (has_drawn) text += " The amber ones are draws.";
  if (has_undecided) text += " The violet ones could not be decided, since play from them leads out of reach.";
  return text;
}

std::string directions(const Names& axes) { return fmt::format("Across: {}. Up: {}", axes[0], axes[1]); }

/// The values of the third coordinate at which there are positions. The coordinates after it stay at 0.
std::set<std::uint64_t> occupied_slices(const Table& table) {
  std::set<std::uint64_t> slices;
  for (std::uint64_t cell = table.next_position(0); cell < table.cells(); cell = table.next_position(cell + 1)) {
    slices.insert(cell / table.strides()[2] % (table.last()[2] + 1));
  }
  return slices;
}

}  // namespace

Picture losing_strip(const Table& table, const Names& axes) {
  Plot plot = plot_of(table, axes);
  plot.wrap = 16;
  return {drawing_of(plot), fmt::format("Positions up to {}. {}", table.last()[0], colours_text(plot, "ones"))};
}

Picture losing_plane(const Table& table, const Names& axes) {
  const Plot plot = plot_of(table, axes);
  return {drawing_of(plot), fmt::format("{} {}.", colours_text(plot, "positions"), directions(axes))};
}

Picture losing_slices(const Table& table, const Names& axes) {
  Plot plot = plot_of(table, axes);
  const Panel plane = plot.panels[0];
  plot.panels.clear();
  for (const std::uint64_t slice : occupied_slices(table)) {
    Panel& panel = plot.panels.emplace_back(plane);
    panel.title = fmt::format("{} = {}", axes[2], slice);
    panel.first_cell = slice * table.strides()[2];
  }
  std::string others;
  for (std::size_t i = 3; i < axes.size(); ++i) others += axes[i] + " = ";
  return {drawing_of(plot), fmt::format("{} {}{}.", colours_text(plot, "positions"), directions(axes),
                                        others.empty() ? "" : ". Throughout, " + others + "0")};
}

Picture losing_rows(const std::vector<LabelledTable>& rows, const std::string& axis) {
  Plot plot = plot_of(rows.front().table, {axis});
  plot.panels.clear();
  for (const LabelledTable& row : rows) plot.panels.push_back({row.label, &row.table});
  return {drawing_of(plot), fmt::format("{} Across: {}.", colours_text(plot, "positions"), axis)};
}

Picture value_picture(const Table& table, const Names& axes) {
  const ValueNames names = names_of(table.kind());
  Plot plot = plot_of(table, axes);
  plot.shown = table.kind() == ValueKind::Grundy ? Shown::GrundyValues : Shown::Values;
  plot.subject = names.one;
  if (plot.up) return {drawing_of(plot), fmt::format("{}.{} {}.", names.title, omissions(table), directions(axes))};
  return {drawing_of(plot),
          fmt::format("{} each {} up to {}.{}", names.each, axes[0], table.last()[0], omissions(table))};
}

Drawing stacks_of_tokens(const std::vector<Values>& lists) {
  constexpr std::size_t most_columns = 8;
  constexpr double stack_width = 14;
  constexpr double token_height = 8;
  double longest = 2;
  double tallest = 1;
  for (const Values& list : lists) {
    longest = std::max(longest, static_cast<double>(list.size()));
    for (const Integer& member : list) tallest = std::max(tallest, static_cast<double>(member.small()));
  }
  const double width = longest * stack_width + 20;
  const double height = tallest * token_height + 38;
  Drawing drawing = {.title = "Losing lists"};
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const std::size_t row = i / most_columns;
    const double middle = static_cast<double>(i % most_columns) * width;
    const double floor = static_cast<double>(row) * height;
    drawing.add(Tile{{{middle - width / 2 + 5, floor}, width - 10, 2}, Ink::Win});
    if (lists[i].empty()) drawing.add(Label{{middle, floor + 13}, "none", Ink::Dim});
    double x = middle - static_cast<double>(lists[i].size()) * stack_width / 2;
    for (const Integer& member : lists[i]) {
      for (int token = 1; token <= member; ++token) {
        drawing.add(Tile{{{x + 1, floor - token * token_height}, stack_width - 2, token_height - 1}, Ink::Loss});
      }
      drawing.add(Label{{x + stack_width / 2, floor + 13}, member.to_string(), Ink::Dim});
      x += stack_width;
    }
  }
  drawing.fit_frame();
  return drawing;
}

}  // namespace gameproof::report
