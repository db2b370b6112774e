// Fixes one coordinate after another, and narrows the ranges of the rest each time.
#include "evaluator/region.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/players.hpp"
#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator {
namespace {

constexpr double smallest_sparse_box = 1 << 22;
/// About how many cells of a table cost as much as one position in a hash table.
constexpr double cells_per_sparse_position = 256;
constexpr Work work_to_count = 2000 * work_per_millisecond;

/// Stops at the first part that may be undefined, since that part must still be seen wherever it is reached.
tables::Condition readable_start(const Module& module, const Game& game, Budget& budget) {
  if (has_list(game.variables)) throw InternalFault("a box of lists was asked for");
  Interpreter interpreter(module);
  const BudgetLoan loan(interpreter.budget, &budget);
  tables::TermReader reader(interpreter, game.variables);
  std::vector<tables::Condition> parts;
  for (const ExprPtr& part : conjuncts(game.where)) {
    try {
      parts.push_back(reader.read_condition(part));
    } catch (const tables::Unfit&) {
      break;
    }
  }
  return all_of(std::move(parts));
}

}  // namespace

Region::Region(const Module& module, const Game& game, const Values& to, Budget& budget)
    : may_hold_(readable_start(module, game, budget)), bounds_(game.variables.size()), last_(bounds_.size()) {
  for (std::size_t i = first_coordinate(game); i < bounds_.size(); ++i) {
    const Integer& bound = to[to.size() == 1 ? 0 : i - first_coordinate(game)];
    bounds_[i] = {0, bound < endless ? bound.small() : endless};
  }
  if (!game.players.empty()) bounds_[mover_slot(game)] = {0, 1};
  is_empty_ = !narrow(may_hold_, bounds_);
  for (std::size_t i = 0; i < bounds_.size() && !is_empty_; ++i) {
    if (!bounds_[i].is_bounded()) {
      throw LimitReached(Limit::Memory,
                         "the table needs more than " + describe_bytes(endless / 8.0) + ", which no machine has");
    }
    last_[i] = bounds_[i].high;
  }
}

std::optional<std::uint64_t> Region::count_if_sparse(Budget& budget) const {
  const double cells = cells_of(last_);
  if (cells < smallest_sparse_box || may_hold_.is_true()) return std::nullopt;

  const double most = std::min(cells, static_cast<double>(budget.memory())) / cells_per_sparse_position;
  double count = 0;
  Budget share = budget.share(work_to_count);
  const auto count_row = [&](const std::vector<WordRange>& row) {
    count += static_cast<double>(row.back().high - row.back().low + 1);
    return count <= most;
  };
  const std::optional<bool> is_sparse =
      within_limit(Limit::Work, [&] { return visit_rows(bounds_, 0, share, count_row); });
  return is_sparse.value_or(false) ? std::optional(static_cast<std::uint64_t>(count)) : std::nullopt;
}

void Region::for_each_candidate(Budget& budget, const std::function<void(const Point&)>& visit) const {
  if (is_empty_) return;
  Point point(bounds_.size());
  visit_rows(bounds_, 0, budget, [&](const std::vector<WordRange>& row) {
    for (std::size_t i = 0; i < row.size(); ++i) point[i] = row[i].low;
    for (; point.back() <= row.back().high; ++point.back()) visit(point);
    return true;
  });
}

bool Region::visit_rows(const std::vector<WordRange>& bounds, std::size_t fixed, Budget& budget,
                        const RowVisitor& visit) const {
  if (fixed + 1 == bounds.size()) return visit(bounds);
  const Work work_per_value = 20 * (bounds.size() + may_hold_.size());
  std::vector<WordRange> rest;
  for (std::int64_t value = bounds[fixed].low; value <= bounds[fixed].high; ++value) {
    budget.spend(work_per_value);
    rest = bounds;
    rest[fixed] = {value, value};
    if (narrow(may_hold_, rest) && !visit_rows(rest, fixed + 1, budget, visit)) return false;
  }
  return true;
}

}  // namespace gameproof::evaluator
