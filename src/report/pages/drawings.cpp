// Tables drawn to suit the number of coordinates: a strip for one, a plane for two, slices of planes for more.
#include "report/pages/drawings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "report/pages/canvas.hpp"

namespace gameproof::report {
namespace {

using evaluator::Table;

constexpr int margin = 10;

int side_of(const Table& table, std::size_t axis = 0) { return static_cast<int>(table.last()[axis]) + 1; }

void numbered_cell(Canvas& canvas, Point corner, int size, std::uint32_t number, bool loses) {
  canvas.box(corner, size - 2, size - 2, loses ? "gp-lose" : "gp-win");
  canvas.label({corner.x + size / 2 - 1, corner.y + size / 2 - 1}, std::to_string(number),
               loses ? "gp-back" : "gp-ink");
}

/// The first two coordinates, across and up, as squares above and to the right of `origin`.
struct Plane {
  Point origin;
  int side = 0;
  int size = 0;

  Point corner(int x, int y) const { return {origin.x + x * size, origin.y - (y + 1) * size}; }

  void draw_axes(Canvas& canvas, int tick) const {
    for (int i = 0; i < side; i += tick) {
      const int offset = i * size + size / 2;
      canvas.label({origin.x + offset, origin.y + 12}, std::to_string(i), "gp-dim");
      canvas.label({origin.x - 14, origin.y - offset}, std::to_string(i), "gp-dim");
    }
  }

  /// Winners in a row merge into one bar, which keeps the file small.
  void draw_outcomes(Canvas& canvas, const Table& table, std::uint64_t first_cell) const {
    std::string positions;
    std::string losers;
    for (int y = 0; y < side; ++y) {
      const auto cell = [&](int x) { return first_cell + x * table.strides()[0] + y * table.strides()[1]; };
      int run = 0;
      for (int x = 0; x <= side; ++x) {
        const Point at = corner(x, y);
        if (x < side && table.is_position(cell(x))) {
          ++run;
          if (table.loses(cell(x))) losers += fmt::format("M{0} {1}h{2}v{2}h-{2}z", at.x, at.y, size - 1);
        } else if (run > 0) {
          positions += fmt::format("M{0} {1}h-{2}v{3}h{2}z", at.x, at.y, std::exchange(run, 0) * size, size - 1);
        }
      }
    }
    canvas.path(positions, "gp-win");
    canvas.path(losers, "gp-lose");
  }

  std::string framed(const Canvas& canvas, std::string_view title) const {
    return canvas.svg({-36, -side * size - margin}, side * size + 36 + 2 * margin, side * size + 30 + margin, title);
  }
};

std::string directions(const Names& axes) { return fmt::format("Across: {}. Up: {}", axes[0], axes[1]); }

/// The values of the third coordinate at which there are positions. The coordinates after it stay at 0.
std::vector<int> occupied_slices(const Table& table) {
  std::set<int> slices;
  for (std::uint64_t cell = table.next_position(0); cell < table.cells(); cell = table.next_position(cell + 1)) {
    slices.insert(static_cast<int>(cell / table.strides()[2] % side_of(table, 2)));
  }
  return {slices.begin(), slices.end()};
}

}  // namespace

Picture losing_strip(const Table& table, const Names& /*axes*/) {
  const int strip_length = side_of(table);
  constexpr int row_length = 16;
  constexpr int size = 32;
  Canvas canvas;
  for (int n = 0; n < strip_length; ++n) {
    if (table.is_position(n))
      numbered_cell(canvas, {n % row_length * size, n / row_length * size}, size, n, table.loses(n));
  }
  return {canvas.svg({-margin, -margin}, row_length * size + 2 * margin, strip_length / row_length * size + 2 * margin,
                     "Losing positions"),
          fmt::format("Positions up to {}. From the blue ones, the player to move loses.", strip_length - 1)};
}

Picture grundy_chart(const Table& table, const Names& axes) {
  const int strip_length = side_of(table);
  constexpr int step = 5;
  std::uint32_t greatest = 1;
  for (int n = 0; n < strip_length; ++n) {
    if (table.is_position(n)) greatest = std::max(greatest, table.grundy(n));
  }
  const int height = static_cast<int>(std::min(greatest, 6U)) * 26;
  const auto y_of = [&](std::uint32_t value) { return -static_cast<int>(std::uint64_t{value} * height / greatest); };
  Canvas canvas;
  for (std::uint32_t value = 0; value <= greatest; value += 1 + (greatest - 1) / 8) {
    canvas.box({-4, y_of(value)}, strip_length * step + 4, 1, "gp-win");
    canvas.label({-20, y_of(value)}, std::to_string(value), "gp-dim");
  }
  for (int n = 0; n < strip_length; ++n) {
    if (n % 10 == 0) canvas.label({n * step, 18}, std::to_string(n), "gp-dim");
    if (!table.is_position(n)) continue;
    const int y = y_of(table.grundy(n));
    if (y < 0) canvas.box({n * step - 1, y}, 2, -y, "gp-win");
    canvas.circle({n * step, y}, 3, table.loses(n) ? "gp-lose" : "gp-dim");
  }
  return {canvas.svg({-42, -height - 18}, strip_length * step + 52, height + 52, "Grundy values"),
          fmt::format("The Grundy value of each {} up to {}.", axes[0], strip_length - 1)};
}

Picture losing_plane(const Table& table, const Names& axes) {
  const int side = side_of(table);
  const Plane plane = {{}, side, side > 32 ? 8 : 16};
  Canvas canvas;
  plane.draw_outcomes(canvas, table, 0);
  plane.draw_axes(canvas, side > 32 ? 10 : 5);
  return {plane.framed(canvas, "Losing positions"),
          fmt::format("From the blue positions, the player to move loses. {}.", directions(axes))};
}

Picture grundy_plane(const Table& table, const Names& axes) {
  const int side = side_of(table);
  const Plane plane = {{}, side, 26};
  Canvas canvas;
  for (int cell = 0; cell < side * side; ++cell) {
    if (!table.is_position(cell)) continue;
    numbered_cell(canvas, plane.corner(cell / side, cell % side), plane.size, table.grundy(cell), table.loses(cell));
  }
  plane.draw_axes(canvas, 1);
  return {plane.framed(canvas, "Grundy values"), fmt::format("Grundy values. {}.", directions(axes))};
}

Picture losing_slices(const Table& table, const Names& axes) {
  const std::vector<int> slices = occupied_slices(table);
  const auto panels = static_cast<int>(slices.size());
  const int columns = std::min(panels, 3);
  const int rows = (panels + columns - 1) / columns;
  const int slice_side = side_of(table);
  const int size = 144 / slice_side;
  const int width = slice_side * size + 40;
  const int height = slice_side * size + 56;
  Canvas canvas;
  for (int panel = 0; panel < panels; ++panel) {
    const int z = slices[panel];
    const Plane plane = {{panel % columns * width + 32, (panel / columns + 1) * height - 26}, slice_side, size};
    plane.draw_outcomes(canvas, table, z * table.strides()[2]);
    plane.draw_axes(canvas, 5);
    canvas.label({plane.origin.x + slice_side * size / 2, panel / columns * height + 17},
                 fmt::format("{} = {}", axes[2], z));
  }
  std::string others;
  for (std::size_t i = 3; i < axes.size(); ++i) others += axes[i] + " = ";
  return {canvas.svg({}, columns * width + margin, rows * height, "Losing positions"),
          fmt::format("From the blue positions, the player to move loses. {}{}.", directions(axes),
                      others.empty() ? "" : ". Throughout, " + others + "0")};
}

Picture losing_rows(const std::vector<LabelledTable>& rows, const std::string& axis) {
  constexpr int size = 11;
  constexpr int row_height = 20;
  constexpr int letter_width = 8;
  const int length = side_of(rows.front().table);
  int label_width = 0;
  for (const LabelledTable& row : rows) {
    label_width = std::max(label_width, static_cast<int>(row.label.size()) * letter_width + margin);
  }
  Canvas canvas;
  int y = 0;
  for (const LabelledTable& row : rows) {
    canvas.label({-label_width / 2, y + row_height / 2 - 2}, row.label);
    std::string winners;
    std::string losers;
    for (int n = 0; n < length; ++n) {
      if (!row.table.is_position(n)) continue;
      (row.table.loses(n) ? losers : winners) +=
          fmt::format("M{0} {1}h{2}v{3}h-{2}z", n * size, y, size - 1, row_height - 4);
    }
    canvas.path(winners, "gp-win");
    canvas.path(losers, "gp-lose");
    y += row_height;
  }
  for (int n = 0; n < length; n += 5) canvas.label({n * size + size / 2, y + 8}, std::to_string(n), "gp-dim");
  return {canvas.svg({-label_width - margin, -margin}, label_width + length * size + 2 * margin, y + 20 + 2 * margin,
                     "Losing positions"),
          fmt::format("From the blue positions, the player to move loses. Across: {}. Each row is one small setting; "
                      "one that would repeat an earlier row is left out.",
                      axis)};
}

std::string stacks_of_tokens(const std::vector<Values>& lists) {
  constexpr int most_columns = 8;
  constexpr int stack_width = 14;
  constexpr int token_height = 8;
  int longest = 2;
  int tallest = 1;
  for (const Values& list : lists) {
    longest = std::max(longest, static_cast<int>(list.size()));
    for (const Integer& member : list) tallest = std::max(tallest, static_cast<int>(member.small()));
  }
  const int width = longest * stack_width + 2 * margin;
  const int height = tallest * token_height + 38;
  const auto count = static_cast<int>(lists.size());
  Canvas canvas;
  for (int i = 0; i < count; ++i) {
    const int middle = i % most_columns * width + width / 2;
    const int floor = (i / most_columns + 1) * height - 28;
    canvas.box({middle - width / 2 + 5, floor}, width - 10, 2, "gp-win");
    if (lists[i].empty()) canvas.label({middle, floor + 13}, "none", "gp-dim");
    int x = middle - static_cast<int>(lists[i].size()) * stack_width / 2;
    for (const Integer& member : lists[i]) {
      for (int token = 1; token <= member; ++token) {
        canvas.box({x + 1, floor - token * token_height}, stack_width - 2, token_height - 1, "gp-lose");
      }
      canvas.label({x + stack_width / 2, floor + 13}, member.to_string(), "gp-dim");
      x += stack_width;
    }
  }
  const int rows = (count + most_columns - 1) / most_columns;
  return canvas.svg({-margin, 0}, std::min(count, most_columns) * width + 2 * margin, rows * height + 4,
                    "Losing lists");
}

}  // namespace gameproof::report
