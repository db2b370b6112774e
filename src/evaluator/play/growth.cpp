// Nothing says beforehand whether the positions asked for will be dense. So search goes first, and its work is
// counted; once that is a fair share of what a table would cost, the table is made. Either way little is lost.
#include <algorithm>
#include <cmath>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/play/dense.hpp"
#include "evaluator/play/search.hpp"

namespace gameproof::evaluator {
namespace {

using Lasts = std::vector<std::uint64_t>;

constexpr double setup_work = 100'000;
constexpr double search_share = 0.1;  // Of a table's price, which search may use up first.
constexpr double small_budget = 50 * work_per_millisecond;
constexpr double fewest_cells = 256;
constexpr std::uint64_t look_ahead = 1024;

struct Plan {
  Lasts last;  // Empty if the box stays as it is.
  double cells;
  double price;
};

double cells_of(const Lasts& last) {
  double cells = 1;
  for (const std::uint64_t one : last) cells *= static_cast<double>(one) + 1;
  return cells;
}

/// Each side that is too short grows by `factor` at least, but not beyond the positions. A side on which they have
/// only a few values, such as a flag, is taken whole.
Lasts enlarge(const Memo& memo, const Mover& mover, const Lasts& position, double factor) {
  Lasts last = memo.dense.table ? memo.dense.table->last() : Lasts(memo.width);
  const double shortest = std::pow(fewest_cells, 1 / static_cast<double>(memo.width)) - 1;
  for (std::size_t i = 0; i < memo.width; ++i) {
    const auto greatest = static_cast<std::uint64_t>(mover.range(i).high);
    if (greatest < 4 && memo.width <= 4) last[i] = greatest;
    if (position[i] <= last[i]) continue;
    const double longer = std::max(shortest, factor * (static_cast<double>(last[i]) + 1) - 1);
    last[i] = std::min(greatest, std::max(position[i] + position[i] / 16, static_cast<std::uint64_t>(longer)));
  }
  return last;
}

/// A little beyond the position, so that its neighbours need no further call.
std::uint64_t end_for(const Table& table, const Lasts& position) {
  std::uint64_t cell = 0;
  for (std::size_t i = 0; i < position.size(); ++i) cell += position[i] * table.strides()[i];
  return std::min(table.cells(), cell + 1 + std::min(cell / 16, look_ahead));
}

/// A table that is made whole is made anew each time. So when the last one that a small budget affords comes within
/// sight, the ones between are left out.
double growth_factor(const Memo& memo, double affordable) {
  const Memo::Growth& growth = memo.growth;
  if (memo.width > 1) return memo.width > 3 ? 1.3 : 1.5;
  if (growth.is_filled || growth.work_per_cell < 1) return 4;
  const double last = 0.95 * affordable / growth.work_per_cell / static_cast<double>(memo.dense.settled + 1);
  return growth.is_steady && last <= 64 && last >= 1.25 && affordable <= small_budget ? last : 2;
}

std::optional<Plan> plan(const Context& context, const Memo& memo, const Lasts& position) {
  const Memo::Growth& growth = memo.growth;
  const std::optional<Table>& table = memo.dense.table;
  const double affordable = 0.7 * static_cast<double>(context.budget->remaining());
  if (table && std::ranges::equal(position, table->last(), std::less_equal())) {
    const auto cells = static_cast<double>(end_for(*table, position) - memo.dense.settled);
    const double price = cells * growth.work_per_cell;
    return price <= affordable && !growth.is_stalled ? std::optional(Plan{{}, cells, price}) : std::nullopt;
  }
  const double bytes_per_cell = memo.kind == ValueKind::Grundy ? 2 : 0.25;
  for (const double factor : {growth_factor(memo, affordable), 1.25}) {
    Lasts last = enlarge(memo, *context.compiler->mover(memo.game), position, factor);
    const double cells = cells_of(last);
    if (cells >= growth.refused_cells || 4 * cells * bytes_per_cell > static_cast<double>(context.budget->memory()))
      continue;
    // A filled row is copied, and then goes only as far as it is asked.
    const auto settled = static_cast<double>(memo.dense.settled);
    const bool continues = growth.is_filled && memo.width == 1;
    const double fresh = continues ? static_cast<double>(position[0]) + 1 - settled : cells;
    const double price = setup_work + fresh * growth.work_per_cell + (continues ? 2 * settled : 0);
    if (price <= affordable) return Plan{std::move(last), fresh, price};
  }
  return std::nullopt;
}

void replace_table(Context& context, Memo& memo, const Lasts& last) {
  const TableRequest request = {.game = memo.game, .kind = memo.kind, .last = last};
  context.spend(static_cast<Work>(setup_work / 4));
  if (std::optional<Table> whole = fast_table(context.module, request, *context.budget)) {
    const std::uint64_t cells = whole->cells();
    memo.dense = {std::move(whole), cells};
    memo.former = {};
    memo.growth.is_filled = false;
    return;
  }
  Table empty(request, *context.budget);
  if (memo.dense.settled >= memo.former.settled) memo.former = std::move(memo.dense);
  memo.dense = {std::move(empty), 0};
  memo.growth.is_filled = true;
}

void grow(Context& context, Memo& memo, const Lasts& position, const Plan& chosen) {
  Memo::Growth& growth = memo.growth;
  const Work before = context.budget->spent();
  const double allowed =
      std::min(16 * (chosen.price + setup_work), 0.9 * static_cast<double>(context.budget->remaining()));
  std::uint64_t first = memo.dense.settled;
  growth.searched = 0;
  try {
    const bool is_done = try_within(context, static_cast<Work>(allowed), [&] {
      if (!chosen.last.empty()) replace_table(context, memo, chosen.last);
      if (!chosen.last.empty()) first = 0;
      if (growth.is_filled) fill_table(context, memo, end_for(*memo.dense.table, position), {});
    });
    const auto spent = static_cast<double>(context.budget->spent() - before);
    const auto cells = static_cast<double>(std::max<std::uint64_t>(memo.dense.settled - first, 1));
    growth.is_steady = is_done && spent / cells <= growth.work_per_cell;
    const bool has_progress = is_done || (growth.is_filled && memo.dense.settled > first);
    growth.work_per_cell =
        has_progress ? 1.25 * spent / cells : std::max(4 * growth.work_per_cell, 2 * spent / chosen.cells);
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Memory && stop.limit() != Limit::Size) throw;
    // The fault may lie at a position that the one asked for never reaches.
    if (!chosen.last.empty()) growth.refused_cells = cells_of(chosen.last);
    growth.is_stalled = stop.limit() == Limit::Size;
    if (growth.is_stalled) growth.refused_cells = 0;
  }
}

}  // namespace

Value search_or_grow(Context& context, Memo& memo, Arguments position) {
  const auto is_cell = [](const Integer& value) { return value.sign() >= 0 && value.bit_length() <= 40; };
  if (!std::ranges::all_of(position, is_cell)) return search(context, memo, position);
  Memo::Growth& growth = memo.growth;
  const Work before = context.budget->spent();
  context.spend(100);
  Lasts cell;
  for (const Integer& value : position) cell.push_back(static_cast<std::uint64_t>(value.small()));
  const std::optional<Plan> chosen = plan(context, memo, cell);
  if (!chosen) return search(context, memo, position);

  const double patience = search_share * chosen->price - static_cast<double>(growth.searched);
  const bool is_next = memo.width == 1 && memo.dense.settled > 0 && cell[0] < memo.dense.settled + 4;
  Value value = unknown_value;
  if (patience > 0 && !is_next) {
    try_within(context, static_cast<Work>(patience + setup_work / 2), [&] { value = search(context, memo, position); });
    growth.searched += context.budget->spent() - before;
  }
  if (value != unknown_value) return value;
  grow(context, memo, cell, *chosen);
  value = memo.in_table(position);
  return value != unknown_value ? value : search(context, memo, position);
}

}  // namespace gameproof::evaluator
