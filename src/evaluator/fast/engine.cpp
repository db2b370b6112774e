#include "evaluator/fast/engine.hpp"

#include "core/trace.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/fast/fill.hpp"
#include "evaluator/plain/search.hpp"
#include "evaluator/plain/tabulate.hpp"
#include "evaluator/tables/fast_table.hpp"

namespace gameproof::evaluator {
namespace {

/// Compiled code lists all options at once, if they are no more than this.
constexpr Word most_listed = 1 << 15;

}  // namespace

bool FastEngine::suits_dense_table(const Memo& memo) const {
  if (is_optimum(memo.kind) || !admits_sums(interpreter_.module.games[memo.game])) return false;
  return !memo.is_of_boards && !interpreter_.rulebook.rules(memo.game).has_lists;
}

bool FastEngine::list_options(const Memo& memo, Arguments position, bool cuts_off, OptionBatch& batch) {
  Frame slots;
  if (has_scores(interpreter_.module.games[memo.game])) return false;
  if (interpreter_.rulebook.rules(memo.game).has_lists || !load(position, slots.data())) return false;
  const std::shared_ptr<const Mover> mover = compiler_.mover(memo.game);
  Machine machine = {interpreter_, most_listed};
  mover->each_target(slots.data(), machine, [&](const Word* target, std::size_t count) {
    for (std::size_t first = 0; first < count; first += memo.width) {
      if (!mover->is_position(target + first, machine)) return true;
    }
    for (std::size_t i = 0; i < count; ++i) batch.coordinates.emplace_back(target[i]);
    batch.end_option();
    if (batch.ends.size() > most_listed) machine.give_up();
    return !cuts_off || memo.in_table(target) != 0;
  });
  return !machine.is_stuck;
}

Value FastEngine::value_without_table(Memo& memo, Arguments position) {
  const Rules& rules = interpreter_.rulebook.rules(memo.game);
  if (rules.has_lists && !rules.splits_heaps && !is_optimum(memo.kind) && !memo.is_endless && !memo.has_named_endings) {
    ListSearch& compiled = list_searches_.try_emplace(&memo, compiler_, memo).first->second;
    if (const std::optional<Value> found = compiled.value(position)) return *found;
  }
  return search(interpreter_, memo, position);
}

Value FastEngine::value(Memo& memo, Arguments position) {
  if (!suits_dense_table(memo)) return value_without_table(memo, position);
  const Value known = memo.in_table(position);
  return known != unknown_value ? known : tables_.try_emplace(&memo, compiler_, memo).first->second.value(position);
}

Table FastEngine::table(const TableRequest& request) {
  Budget& budget = *interpreter_.budget;
  if (request.term) return tabulate(interpreter_, request);
  Memo& memo = interpreter_.memo(request.game, request.kind);
  if (!suits_dense_table(memo)) return tabulate(interpreter_, request);
  if (std::optional<Table> quick = tables::fast_table(interpreter_, request)) return std::move(*quick);
  const TraceStep step(budget, "fill the table cell by cell");
  const Override for_now(memo.dense, {Table({.game = memo.game, .kind = memo.kind, .last = request.last}, budget)});
  fill_table(compiler_, memo, {}, memo.dense.table->cells(), request.progress);
  if (memo.kind == request.kind) return std::move(*memo.dense.table);
  Table outcomes(request, budget);
  for (std::uint64_t cell = 0; cell < outcomes.cells(); ++cell) {
    if (const Value value = memo.dense.in_cell(cell); value != unknown_value) outcomes.set(cell, value);
  }
  return outcomes;
}

}  // namespace gameproof::evaluator
