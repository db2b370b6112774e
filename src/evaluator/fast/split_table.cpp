#include "evaluator/fast/split_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/trace.hpp"
#include "evaluator/fast/fill.hpp"
#include "evaluator/plain/search.hpp"
#include "evaluator/tables/split_values.hpp"

namespace gameproof::evaluator {
namespace {

using tables::SplitValues;

constexpr std::uint64_t least_room = 256;
constexpr std::uint64_t look_ahead = 256;
constexpr std::uint64_t heaps_per_report = 256;
/// With the memo's table, and with the old copy while it grows.
constexpr std::size_t bytes_per_heap = 2 * (tables::SplitMex::bytes_per_heap + 1);

constexpr Work least_work_per_heap = 20;
constexpr Work work_to_copy_heap = 5;
constexpr Work work_to_decline = 5000;
/// A far heap may depend on few others, so search gets this much for each heap that the table lacks.
constexpr Work search_work_per_heap = 2;
constexpr Work search_work_to_start = 100'000;

}  // namespace

SplitTable::SplitTable(Compiler& compiler, Memo& memo)
    : compiler_(compiler), interpreter_(compiler.interpreter()), memo_(memo) {}

SplitTable::~SplitTable() = default;

bool SplitTable::can_afford(std::uint64_t heaps) const {
  const Budget& budget = *interpreter_.budget;
  return heaps <= SplitValues::most_heaps && heaps * bytes_per_heap <= budget.memory() &&
         (heaps - memo_.dense.settled) * least_work_per_heap <= budget.remaining();
}

std::optional<Value> SplitTable::value(Arguments position) {
  if (is_unfit_) return std::nullopt;
  const auto by_search = [&] { return search(interpreter_, memo_, position); };
  const Integer& heap = position.back();
  if (heap.sign() < 0 || heap >= Integer(SplitValues::most_heaps)) return by_search();
  const std::uint64_t needed = static_cast<std::uint64_t>(heap.small()) + 1;
  const std::uint64_t wanted = needed + std::min(needed / 32, look_ahead);
  if (!can_afford(wanted)) return by_search();

  const Work allowance = search_work_per_heap * (needed - memo_.dense.settled) + (values_ ? 0 : search_work_to_start);
  if (searched_ + search_work_to_start / 2 < allowance) {
    const Work before = interpreter_.budget->spent();
    const std::optional<Value> found = within_share(interpreter_.budget, allowance - searched_, by_search);
    searched_ += interpreter_.budget->spent() - before;
    if (found) return found;
  }
  searched_ = 0;
  const std::uint64_t ample = std::max({wanted, 2 * memo_.dense.settled, least_room});
  const bool has_room = memo_.dense.table && wanted <= memo_.dense.table->cells();
  const bool may_double = ample <= SplitValues::most_heaps && ample * bytes_per_heap <= interpreter_.budget->memory();
  if (!settle(wanted, has_room || !may_double ? wanted : ample, [] {})) return std::nullopt;
  return memo_.in_table(position);
}

std::optional<Table> SplitTable::table(const TableRequest& request, TableWatch& watch) {
  if (is_unfit_ || request.last.back() >= SplitValues::most_heaps) return std::nullopt;
  Table table(request, *interpreter_.budget);
  std::uint64_t copied = 0;
  const auto report = [&] {
    copied = copy_settled(memo_.dense, copied, table);
    if (request.progress) request.progress(static_cast<double>(copied) / static_cast<double>(table.cells()));
    watch.reach(table, copied);
  };
  if (!settle(table.cells(), table.cells(), report)) return std::nullopt;
  copy_settled(memo_.dense, copied, table);
  interpreter_.spend(work_to_copy_heap * table.cells());
  return table;
}

bool SplitTable::settle(std::uint64_t heaps, std::uint64_t room, const std::function<void()>& report) {
  const bool grows = !memo_.dense.table || room > memo_.dense.table->cells();
  std::optional<TraceStep> step;
  if (grows) {
    step.emplace(*interpreter_.budget,
                 fmt::format("table of `{}` up to {}", interpreter_.module.games[memo_.game].name, heaps - 1));
  }
  try {
    if (!values_) values_ = std::make_unique<SplitValues>(compiler_, memo_.game, room);
    if (grows) make_room(room);
    while (memo_.dense.settled < heaps) {
      values_->extend(memo_.dense, std::min(heaps, memo_.dense.settled + heaps_per_report));
      report();
    }
    if (step) step->set_result(values_->method());
    return true;
  } catch (const tables::Unfit& unfit) {
    is_unfit_ = true;
    values_ = nullptr;
    memo_.dense = {};
    if (step) step->set_result(fmt::format("no fast method fits: {}", unfit.what()));
    interpreter_.spend(work_to_decline);
    return false;
  }
}

void SplitTable::make_room(std::uint64_t heaps) {
  Budget& budget = *interpreter_.budget;
  budget.require_memory((heaps + memo_.dense.settled) * bytes_per_heap / 2, "the table");
  budget.spend(2 * work_to_copy_heap * memo_.dense.settled);
  Table larger({.game = memo_.game, .kind = memo_.kind, .last = {heaps - 1}}, budget);
  copy_settled(memo_.dense, 0, larger);
  values_->reserve(heaps);
  memo_.dense.table = std::move(larger);
}

}  // namespace gameproof::evaluator
