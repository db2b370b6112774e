// Tables drawn to suit the number of coordinates: a strip for one, a plane for two, slices of planes for more.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "evaluator/evaluator.hpp"
#include "report/pages/canvas.hpp"
#include "report/pages/pictures.hpp"

namespace gameproof::report {
namespace {

using evaluator::Table;

constexpr Work work_per_table = 400 * work_per_millisecond;
constexpr int margin = 10;
constexpr int strip_length = 96;
constexpr int plane_side = 51;
constexpr int grundy_side = 16;
constexpr int slice_side = 16;
constexpr int slice_count = 6;

/// `sides` are those of the first coordinates; the others stay at 0.
std::optional<Table> tabulate(const Module& module, GameId game, ValueKind kind, const std::vector<int>& sides,
                              const Run* run) {
  evaluator::TableRequest request = {.game = game, .kind = kind};
  for (const int side : sides) request.last.push_back(side - 1);
  request.last.resize(module.games[game].variables.size());
  Budget budget(work_per_table, Budget::forever, default_memory_limit(), run);
  TraceStep step(budget, fmt::format("picture of the {} of {}", facts_of(kind).plural, module.games[game].name));
  try {
    std::optional<Table> table =
        within_limits([&] { return evaluator::Evaluator(module).table(request, budget); }).value;
    if (table && table->next_position(0) < table->cells()) return table;
  } catch (const RuleFault&) {
    // Reporting the rules' faults is the checker's job.
  }
  step.set_result("left out");
  return std::nullopt;
}

void numbered_cell(Canvas& canvas, Point corner, int size, std::uint32_t number, bool loses) {
  canvas.box(corner, size - 2, size - 2, loses ? "gp-lose" : "gp-win");
  canvas.label({corner.x + size / 2 - 1, corner.y + size / 2 - 1}, std::to_string(number),
               loses ? "gp-back" : "gp-ink");
}

Picture losing_strip(const Table& table, const Game& /*game*/) {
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

Picture grundy_chart(const Table& table, const Game& game) {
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
          fmt::format("The Grundy value of each {} up to {}.", game.variables[0].name, strip_length - 1)};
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

std::string directions(const Game& game) {
  return fmt::format("Across: {}. Up: {}", game.variables[0].name, game.variables[1].name);
}

Picture losing_plane(const Table& table, const Game& game) {
  const Plane plane = {{}, plane_side, 8};
  Canvas canvas;
  plane.draw_outcomes(canvas, table, 0);
  plane.draw_axes(canvas, 10);
  return {plane.framed(canvas, "Losing positions"),
          fmt::format("From the blue positions, the player to move loses. {}.", directions(game))};
}

Picture grundy_plane(const Table& table, const Game& game) {
  const Plane plane = {{}, grundy_side, 26};
  Canvas canvas;
  for (int cell = 0; cell < grundy_side * grundy_side; ++cell) {
    if (!table.is_position(cell)) continue;
    numbered_cell(canvas, plane.corner(cell / grundy_side, cell % grundy_side), plane.size, table.grundy(cell),
                  table.loses(cell));
  }
  plane.draw_axes(canvas, 1);
  return {plane.framed(canvas, "Grundy values"), fmt::format("Grundy values. {}.", directions(game))};
}

/// The values of the third coordinate at which there are positions. The coordinates after it stay at 0.
std::vector<int> occupied_slices(const Table& table) {
  std::set<int> slices;
  for (std::uint64_t cell = table.next_position(0); cell < table.cells(); cell = table.next_position(cell + 1)) {
    slices.insert(static_cast<int>(cell % slice_count));
  }
  return {slices.begin(), slices.end()};
}

Picture losing_slices(const Table& table, const Game& game) {
  const std::vector<int> slices = occupied_slices(table);
  const auto panels = static_cast<int>(slices.size());
  const int columns = std::min(panels, 3);
  const int rows = (panels + columns - 1) / columns;
  constexpr int size = 9;
  constexpr int width = slice_side * size + 40;
  constexpr int height = slice_side * size + 56;
  Canvas canvas;
  for (int panel = 0; panel < panels; ++panel) {
    const int z = slices[panel];
    const Plane plane = {{panel % columns * width + 32, (panel / columns + 1) * height - 26}, slice_side, size};
    plane.draw_outcomes(canvas, table, z * table.strides()[2]);
    plane.draw_axes(canvas, 5);
    canvas.label({plane.origin.x + slice_side * size / 2, panel / columns * height + 17},
                 fmt::format("{} = {}", game.variables[2].name, z));
  }
  std::string others;
  for (std::size_t i = 3; i < game.variables.size(); ++i) others += game.variables[i].name + " = ";
  return {canvas.svg({}, columns * width + margin, rows * height, "Losing positions"),
          fmt::format("From the blue positions, the player to move loses. {}{}.", directions(game),
                      others.empty() ? "" : ". Throughout, " + others + "0")};
}

}  // namespace

std::vector<Picture> table_pictures(const Module& module, GameId id, const Run* run) {
  const Game& game = module.games[id];
  std::vector<Picture> pictures;
  const auto add = [&](ValueKind kind, const std::vector<int>& sides, Picture (*draw)(const Table&, const Game&)) {
    if (const std::optional<Table> table = tabulate(module, id, kind, sides, run))
      pictures.push_back(draw(*table, game));
  };
  if (game.variables.size() == 1) {
    add(ValueKind::Outcome, {strip_length}, losing_strip);
    if (!game.is_misere) add(ValueKind::Grundy, {strip_length}, grundy_chart);
  } else if (game.variables.size() == 2) {
    add(ValueKind::Outcome, {plane_side, plane_side}, losing_plane);
    if (!game.is_misere) add(ValueKind::Grundy, {grundy_side, grundy_side}, grundy_plane);
  } else if (game.variables.size() > 2) {
    add(ValueKind::Outcome, {slice_side, slice_side, slice_count}, losing_slices);
  }
  return pictures;
}

}  // namespace gameproof::report
