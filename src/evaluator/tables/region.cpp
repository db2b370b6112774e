// Fixes one coordinate after another, and narrows the ranges of the rest each time.
#include "evaluator/tables/region.hpp"

#include <algorithm>

#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr double smallest_sparse_box = 1 << 22;
/// About how many cells of a table cost as much as one position in a hash table.
constexpr double cells_per_sparse_position = 256;
constexpr Work work_to_count = 2000 * work_per_millisecond;

/// Stops at the first part that may be undefined, since that part must still be seen wherever it is reached.
Condition readable_start(const Module& module, const Game& game, Budget& budget) {
  TermReader reader(module, game.variables, budget);
  std::vector<Condition> parts;
  for (const ExprPtr& part : gameproof::conjuncts(game.where)) {
    try {
      parts.push_back(reader.read_condition(part));
    } catch (const Unfit&) {
      break;
    }
  }
  return all_of(std::move(parts));
}

}  // namespace

Region::Region(const Module& module, const Game& game, const Integer& to, Budget& budget)
    : may_hold_(readable_start(module, game, budget)),
      bounds_(game.variables.size(), {0, to < Interval::endless ? to.small() : Interval::endless}),
      last_(bounds_.size()) {
  is_empty_ = !narrow(may_hold_, bounds_);
  for (std::size_t i = 0; i < bounds_.size() && !is_empty_; ++i) {
    if (!bounds_[i].is_bounded()) {
      throw LimitReached(Limit::Memory, "the table needs more than " + describe_bytes(Interval::endless / 8.0) +
                                            ", which no machine has");
    }
    last_[i] = bounds_[i].high;
  }
}

std::optional<std::uint64_t> Region::count_if_sparse(Budget& budget) const {
  double cells = 1;
  for (const std::uint64_t last : last_) cells *= static_cast<double>(last) + 1;
  if (cells < smallest_sparse_box || may_hold_.is_true()) return std::nullopt;

  const double most = std::min(cells, static_cast<double>(budget.memory())) / cells_per_sparse_position;
  double count = 0;
  try {
    Budget share = budget.share(work_to_count);
    const bool is_sparse = visit_rows(bounds_, 0, share, [&](const std::vector<Interval>& row) {
      count += static_cast<double>(row.back().high - row.back().low + 1);
      return count <= most;
    });
    if (is_sparse) return static_cast<std::uint64_t>(count);
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Work) throw;
  }
  return std::nullopt;
}

void Region::for_each_candidate(Budget& budget, const std::function<void(const Point&)>& visit) const {
  if (is_empty_) return;
  Point point(bounds_.size());
  visit_rows(bounds_, 0, budget, [&](const std::vector<Interval>& row) {
    for (std::size_t i = 0; i < row.size(); ++i) point[i] = row[i].low;
    for (; point.back() <= row.back().high; ++point.back()) visit(point);
    return true;
  });
}

bool Region::visit_rows(const std::vector<Interval>& bounds, std::size_t fixed, Budget& budget,
                        const RowVisitor& visit) const {
  if (fixed + 1 == bounds.size()) return visit(bounds);
  const Work work_per_value = 20 * (bounds.size() + may_hold_.size());
  std::vector<Interval> rest;
  for (std::int64_t value = bounds[fixed].low; value <= bounds[fixed].high; ++value) {
    budget.spend(work_per_value);
    rest = bounds;
    rest[fixed] = {value, value};
    if (narrow(may_hold_, rest) && !visit_rows(rest, fixed + 1, budget, visit)) return false;
  }
  return true;
}

}  // namespace gameproof::evaluator::tables
