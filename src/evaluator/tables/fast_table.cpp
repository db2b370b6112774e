// Chooses the method for a table from the shape of the rules.
#include <algorithm>

#include "evaluator/tables/methods.hpp"

namespace gameproof::evaluator {
namespace tables {
namespace {

constexpr Work work_per_report = 4 * work_per_millisecond;
/// What a decision against the fast paths costs, most of it for the exception.
constexpr Work work_to_decline = 5000;

}  // namespace

void Job::advance(Work work, std::uint64_t cells_done) {
  budget_.spend(work);
  unreported_ += work;
  if (unreported_ < work_per_report || !request_.progress) return;
  unreported_ = 0;
  request_.progress(static_cast<double>(cells_done) / static_cast<double>(table_.cells()));
}

void Job::claim_memory(double bytes) {
  claimed_ += bytes;
  budget_.require_memory(table_.bytes() + static_cast<std::size_t>(std::min(claimed_, 1e18)), "the table");
}

bool next_row(Point& start, const Point& last) {
  start.back() = 0;
  for (std::size_t i = start.size() - 1; i-- > 0;) {
    if (start[i]++ < last[i]) return true;
    start[i] = 0;
  }
  return false;
}

std::uint64_t cell_distance(const Point& offset, const Table& table) {
  std::uint64_t distance = 0;
  for (std::size_t i = 0; i < offset.size(); ++i) distance += offset[i] * table.strides()[i];
  return distance;
}

std::optional<Table> fast_table_with(const Module& module, const TableRequest& request, const Kernels& kernels,
                                     Budget& budget) {
  const Game& game = module.games[request.game];
  const bool wants_values = request.kind == ValueKind::Grundy;
  const auto is_too_long = [](std::uint64_t last) { return last > greatest_value; };
  if (request.last.empty() || std::any_of(request.last.begin(), request.last.end(), is_too_long)) return std::nullopt;
  if (game.is_misere && (wants_values || splits_heaps(game))) return std::nullopt;

  Table table(request, budget);  // First, so that one too large is refused before any moves are listed.
  try {
    const Shape shape = read_shape(module, game, Point(request.last.begin(), request.last.end()), budget);
    Job job(shape, request, kernels, table, budget);
    if (wants_values || !shape.splits.empty()) {
      fill_grundy_values(job);
    } else if (shape.last.size() == 1) {
      fill_heap_outcomes(job);
    } else {
      fill_grid_outcomes(job);
    }
    return table;
  } catch (const Unfit&) {
    budget.spend(work_to_decline);
    return std::nullopt;
  }
}

}  // namespace tables

std::optional<Table> fast_table(const Module& module, const TableRequest& request, Budget& budget) {
  return tables::fast_table_with(module, request, tables::native_kernels(), budget);
}

}  // namespace gameproof::evaluator
