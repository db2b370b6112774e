// Tables as pictures, with axes and a key: for `gameproof plot`, and for the lemma pages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "evaluator/table.hpp"
#include "report/figures/drawing.hpp"

namespace gameproof::report {

enum class Shown : std::uint8_t { Outcomes, Losers, GrundyValues, Values };

struct Axis {
  std::string name;
  Integer first;
  std::uint64_t count = 1;

  Integer last() const { return first + count - 1; }
};

/// The cells of a table that lie along the axes.
struct Panel {
  std::string title;
  const evaluator::Table* table = nullptr;
  std::uint64_t first_cell = 0;
  std::uint64_t stride_across = 1;
  std::uint64_t stride_up = 0;
};

/// Two axes give planes. One gives strips of outcomes, or charts of values.
struct Plot {
  std::string title;  // Above the picture, unless it is empty.
  Shown shown = Shown::Outcomes;
  std::string subject;  // Opens the key: "The player to move", or the name of the values.
  Axis across;
  std::optional<Axis> up;
  std::vector<Panel> panels;  // At least one.
  std::uint64_t wrap = 0;     // Of one axis: folds it into rows of this length, values too. 0 leaves that open.

  bool is_for_pixels = false;  // Each mark then covers whole pixels, of which a unit has two.
  double least_mark = 1;       // Positions that would get fewer units than this share their marks.

  bool shows_numbers() const { return shown == Shown::GrundyValues || shown == Shown::Values; }
  std::uint64_t rows() const { return up ? up->count : 1; }
};

struct DrawnPlot {
  Drawing drawing;
  /// The positions that one mark stands for.
  std::uint64_t block_across = 1;
  std::uint64_t block_up = 1;
};

/// Spends no work, but stops with the budget's run and at its deadline.
DrawnPlot draw_plot(const Plot& plot, const Budget& budget);

}  // namespace gameproof::report
