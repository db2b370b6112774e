#include "report/figures/survey.hpp"

#include <utility>

namespace gameproof::report {

ValueSurvey survey_values(const Plot& plot, const Budget& budget) {
  constexpr std::uint64_t cells_per_check = 1 << 16;
  ValueSurvey survey;
  std::uint64_t seen = 0;
  const auto note = [&](const evaluator::Table& table, std::uint64_t cell) {
    if (++seen % cells_per_check == 0) budget.check();
    if (!table.is_known(cell)) return;
    const Integer value = table.integer(cell);
    if (survey.counts.empty() || value < survey.least) survey.least = value;
    if (survey.counts.empty() || value > survey.greatest) survey.greatest = value;
    if (survey.has_few()) ++survey.counts[value];
  };
  const std::uint64_t rows = plot.rows();
  for (const Panel& panel : plot.panels) {
    for (std::uint64_t x = 0; x < plot.across.count; ++x) {
      const std::uint64_t foot = panel.first_cell + x * panel.stride_across;
      for (std::uint64_t y = 0; y < rows; ++y) note(*panel.table, foot + y * panel.stride_up);
    }
  }
  return survey;
}

}  // namespace gameproof::report
