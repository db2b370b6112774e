// Tables drawn to suit the number of coordinates: a strip for one, a plane for two, slices of planes for more.
#include "report/pages/drawings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "report/pages/canvas.hpp"
#include "report/pages/shading.hpp"

namespace gameproof::report {
namespace {

using evaluator::Table;

constexpr int margin = 10;

int side_of(const Table& table, std::size_t axis = 0) { return static_cast<int>(table.last()[axis]) + 1; }

void numbered_cell(Canvas& canvas, Point corner, int size, const Integer& number, Shade shade) {
  canvas.box(corner, size - 2, size - 2, class_of(shade));
  canvas.label({corner.x + size / 2 - 1, corner.y + size / 2 - 1}, number.to_string(),
               shade == Shade::Loss ? "gp-back" : "gp-ink");
}

/// The least and the greatest known value, with 0 and 1 among them. Empty if one lies outside the bounds.
std::optional<std::pair<int, int>> range_of(const Table& table, int least_allowed, int greatest_allowed) {
  std::pair range(0, 1);
  for (std::uint64_t cell = 0; cell < table.cells(); ++cell) {
    if (!table.is_known(cell)) continue;
    const Integer value = table.integer(cell);
    if (value < least_allowed || value > greatest_allowed) return std::nullopt;
    const auto small = static_cast<int>(value.small());
    range = {std::min(range.first, small), std::max(range.second, small)};
  }
  return range;
}

struct ValueNames {
  std::string_view title;
  std::string_view each;  // Before "each n".
};

ValueNames names_of(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return {"Outcomes", "The outcome of"};
    case ValueKind::Grundy: return {"Grundy values", "The Grundy value of"};
    case ValueKind::Shortest: return {"Lengths of the shortest plays", "The length of the shortest play from"};
    case ValueKind::Longest: return {"Lengths of the longest plays", "The length of the longest play from"};
    case ValueKind::Remoteness: return {"Remotenesses", "The remoteness of"};
    case ValueKind::Score: return {"Scores of the player to move", "The score of the player to move at"};
  }
  return {};
}

/// Why some positions show no value.
std::string omissions(const Table& table) {
  std::string text = table.count(evaluator::CellState::Undefined) > 0 ? " A draw has none." : "";
  if (table.count(evaluator::CellState::Undecided) > 0) text += " Those that could not be decided are left out.";
  return text;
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

  /// Winners in a row merge into one bar, which keeps the file small. It runs on under losers and draws.
  void draw_outcomes(Canvas& canvas, const Table& table, std::uint64_t first_cell) const {
    Shapes shapes;
    for (int y = 0; y < side; ++y) {
      const auto cell = [&](int x) { return first_cell + x * table.strides()[0] + y * table.strides()[1]; };
      int run = 0;
      for (int x = 0; x <= side; ++x) {
        const Point at = corner(x, y);
        if (x < side && table.is_position(cell(x)) && shade_of(table, cell(x)) != Shade::Win) {
          shapes[shade_of(table, cell(x))] += fmt::format("M{0} {1}h{2}v{2}h-{2}z", at.x, at.y, size - 1);
        }
        if (x < side && table.is_known(cell(x))) {
          ++run;
        } else if (run > 0) {
          shapes[Shade::Win] +=
              fmt::format("M{0} {1}h-{2}v{3}h{2}z", at.x, at.y, std::exchange(run, 0) * size, size - 1);
        }
      }
    }
    draw_shapes(canvas, shapes);
  }

  Frame frame() const {
    return {{-36, -side * size - margin}, side * size + 36 + 2 * margin, side * size + 30 + margin};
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
    if (!table.is_position(n)) continue;
    numbered_cell(canvas, {n % row_length * size, n / row_length * size}, size, n, shade_of(table, n));
  }
  const Key key = Key().add(table);
  const Frame frame = {
      {-margin, -margin}, row_length * size + 2 * margin, strip_length / row_length * size + 2 * margin};
  return {key.svg(canvas, frame), fmt::format("Positions up to {}. {}", strip_length - 1, key.caption("ones"))};
}

std::optional<Picture> value_chart(const Table& table, const Names& axes) {
  constexpr int step = 5;
  const int strip_length = side_of(table);
  const auto range = range_of(table, -9'999, 99'999);
  if (!range) return std::nullopt;
  const int least = range->first;
  const int spread = range->second - least;
  const int height = std::min(spread, 6) * 26;
  const auto y_of = [&](int value) { return -((value - least) * height / spread); };
  const int tick = 1 + (spread - 1) / 8;
  Canvas canvas;
  for (int value = least / tick * tick; value <= range->second; value += tick) {
    canvas.box({-4, y_of(value)}, strip_length * step + 4, 1, "gp-win");
    canvas.label({-20, y_of(value)}, std::to_string(value), "gp-dim");
  }
  for (int n = 0; n < strip_length; ++n) {
    if (n % 10 == 0) canvas.label({n * step, 18}, std::to_string(n), "gp-dim");
    if (!table.is_known(n)) continue;
    const int y = y_of(static_cast<int>(table.integer(n).small()));
    if (y != y_of(0)) canvas.box({n * step - 1, std::min(y, y_of(0))}, 2, std::abs(y - y_of(0)), "gp-win");
    canvas.circle({n * step, y}, 3, table.loses(n) ? "gp-lose" : "gp-dim");
  }
  const ValueNames names = names_of(table.kind());
  return Picture{canvas.svg({-42, -height - 18}, strip_length * step + 52, height + 52, names.title),
                 fmt::format("{} each {} up to {}.{}", names.each, axes[0], strip_length - 1, omissions(table))};
}

Picture losing_plane(const Table& table, const Names& axes) {
  const int side = side_of(table);
  const Plane plane = {{}, side, side > 32 ? 8 : 16};
  Canvas canvas;
  plane.draw_outcomes(canvas, table, 0);
  plane.draw_axes(canvas, side > 32 ? 10 : 5);
  const Key key = Key().add(table);
  return {key.svg(canvas, plane.frame()), fmt::format("{} {}.", key.caption("positions"), directions(axes))};
}

std::optional<Picture> value_plane(const Table& table, const Names& axes) {
  if (!range_of(table, -99, 999)) return std::nullopt;
  const int side = side_of(table);
  const Plane plane = {{}, side, 26};
  Canvas canvas;
  for (int cell = 0; cell < side * side; ++cell) {
    if (!table.is_known(cell)) continue;
    numbered_cell(canvas, plane.corner(cell / side, cell % side), plane.size, table.integer(cell),
                  shade_of(table, cell));
  }
  plane.draw_axes(canvas, 1);
  const Frame frame = plane.frame();
  const std::string_view title = names_of(table.kind()).title;
  return Picture{canvas.svg(frame.corner, frame.width, frame.height, title),
                 fmt::format("{}.{} {}.", title, omissions(table), directions(axes))};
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
  const Key key = Key().add(table);
  return {key.svg(canvas, {{}, columns * width + margin, rows * height}),
          fmt::format("{} {}{}.", key.caption("positions"), directions(axes),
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
  Key key;
  int y = 0;
  for (const LabelledTable& row : rows) {
    canvas.label({-label_width / 2, y + row_height / 2 - 2}, row.label);
    Shapes shapes;
    for (int n = 0; n < length; ++n) {
      if (!row.table.is_position(n)) continue;
      shapes[shade_of(row.table, n)] += fmt::format("M{0} {1}h{2}v{3}h-{2}z", n * size, y, size - 1, row_height - 4);
    }
    draw_shapes(canvas, shapes);
    key.add(row.table);
    y += row_height;
  }
  for (int n = 0; n < length; n += 5) canvas.label({n * size + size / 2, y + 8}, std::to_string(n), "gp-dim");
  const Frame frame = {{-label_width - margin, -margin}, label_width + length * size + 2 * margin, y + 20 + 2 * margin};
  return {key.svg(canvas, frame), fmt::format("{} Across: {}.", key.caption("positions"), axis)};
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
