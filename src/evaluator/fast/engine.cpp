#include "evaluator/fast/engine.hpp"

#include <bit>

#include "core/trace.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/fast/fill.hpp"
#include "evaluator/fast/relaxation.hpp"
#include "evaluator/fast/term_table.hpp"
#include "evaluator/plain/search.hpp"
#include "evaluator/plain/tabulate.hpp"
#include "evaluator/tables/fast_table.hpp"

namespace gameproof::evaluator {
namespace {

/// Compiled code lists all options at once, if they are no more than this.
constexpr Word most_listed = 1 << 15;

}  // namespace

bool FastEngine::suits_dense_table(const Memo& memo) const {
  const Rules& rules = interpreter_.rulebook.rules(memo.game);
  if (is_optimum(memo.kind) && (rules.splits_heaps || memo.is_endless)) return false;
  return !memo.is_of_boards && !rules.has_lists;
}

bool FastEngine::list_options(const Memo& memo, Arguments position, bool cuts_off, OptionBatch& batch) {
  Frame slots;
  if (interpreter_.rulebook.rules(memo.game).has_lists || !load(position, slots.data())) return false;
  const std::shared_ptr<const Mover> mover = compiler_.mover(memo.game);
  Machine machine = {interpreter_, most_listed};
  mover->each_target(slots.data(), machine, [&](const Word* target, std::size_t count) {
    for (std::size_t first = 0; first < count; first += memo.width) {
      if (!mover->is_position(target + first, machine)) return true;
    }
    for (std::size_t i = 0; i < count; ++i) batch.coordinates.emplace_back(target[i]);
    batch.end_option();
    if (memo.kind == ValueKind::Score) batch.gains.emplace_back(target[count]);
    if (batch.ends.size() > most_listed) machine.give_up();
    return !cuts_off || memo.in_table(target) != 0;
  });
  return !machine.is_stuck;
}

SplitTable* FastEngine::split_table(Memo& memo) {
  const bool is_for_heaps = memo.kind == ValueKind::Grundy && memo.width == 1;
  if (!is_for_heaps || !interpreter_.rulebook.rules(memo.game).splits_heaps) return nullptr;
  return &split_tables_.try_emplace(&memo, compiler_, memo).first->second;
}

Value FastEngine::value_without_table(Memo& memo, Arguments position) {
  const Rules& rules = interpreter_.rulebook.rules(memo.game);
  if (rules.has_lists && !rules.splits_heaps && !memo.is_endless) {
    ListSearch& compiled = list_searches_.try_emplace(&memo, compiler_, memo).first->second;
    if (const std::optional<Value> found = compiled.value(position)) return *found;
  }
  return search(interpreter_, memo, position);
}

Value FastEngine::value(Memo& memo, Arguments position) {
  const Value known = memo.in_table(position);
  if (known != unknown_value) return known;
  if (SplitTable* const splits = split_table(memo)) {
    if (const std::optional<Value> found = splits->value(position)) return *found;
  }
  if (!suits_dense_table(memo)) return value_without_table(memo, position);
  if (&memo == finishing_) return search(interpreter_, memo, position);
  // The search may get a share of the budget, and must not take the end of that for the end of its patience.
  Walker& walker = interpreter_.walker;
  const Override allowance(walker.scan_allowance, memo.is_endless ? walker.allowance() : walker.scan_allowance);
  return tables_.try_emplace(&memo, compiler_, memo).first->second.value(position);
}

/// The cells that relaxation leaves open go to the reference, which sees the others meanwhile.
Table FastEngine::relaxed_table(Memo& memo, const TableRequest& request) {
  RelaxedTable relaxed = relax_table(compiler_, memo, request);
  Table rest(request, *interpreter_.budget);
  const Override for_now(memo.dense, {std::move(relaxed.table), rest.cells()});
  const Override finishing(finishing_, &memo);
  Tabulator reference(interpreter_, request, rest);
  for (std::size_t word = 0; word < relaxed.open.size(); ++word) {
    for (Bits bits = relaxed.open[word]; bits != 0; bits &= bits - 1) reference.add(64 * word + std::countr_zero(bits));
  }
  reference.finish();

  Table& table = *memo.dense.table;
  if (memo.kind == ValueKind::Remoteness) {
    interpreter_.spend(8 * table.cells());
    for (std::uint64_t cell = table.next_position(0); cell < table.cells(); cell = table.next_position(cell + 1)) {
      set_standing(interpreter_.module.games[memo.game], rest, cell, table.integer(cell));
    }
    return rest;
  }
  for (std::uint64_t cell = rest.next_position(0); cell < rest.cells(); cell = rest.next_position(cell + 1)) {
    if (const CellState state = rest.state(cell); state != CellState::Known) {
      table.set_state(cell, state, [&] { return rest.reason(state); });
    } else {
      table.set_integer(cell, rest.integer(cell));
    }
  }
  return std::move(table);
}

Table FastEngine::filled_table(Memo& memo, const TableRequest& request, TableWatch& watch) {
  Budget& budget = *interpreter_.budget;
  const TraceStep step(budget, "fill the table cell by cell");
  const Override for_now(memo.dense, {Table({.game = memo.game, .kind = memo.kind, .last = request.last}, budget)});
  std::optional<Table> outcomes;  // Where they are read from Grundy values.
  if (memo.kind != request.kind) outcomes.emplace(request, budget);
  Table& table = outcomes ? *outcomes : *memo.dense.table;
  std::uint64_t copied = 0;
  fill_table(compiler_, memo, {}, table.cells(), [&](double share) {
    if (outcomes) copied = copy_settled(memo.dense, copied, table);
    if (request.progress) request.progress(share);
    watch.reach(table, memo.dense.settled);
  });
  return std::move(table);
}

Table FastEngine::searched_table(const TableRequest& request, TableWatch& watch) {
  TraceStep step(*interpreter_.budget, "search each position of the table");
  Table table = tabulate(interpreter_, request, watch);
  step.set_result(interpreter_.rulebook.rules(request.game).has_lists
                      ? "no other method fits: a move has a list; write its members as parameters"
                      : "no other method gives this kind of value where heaps split, or play may be endless");
  return table;
}

Table FastEngine::table(const TableRequest& request, TableWatch& watch) {
  if (request.term) return term_table(compiler_, request, watch);
  Memo& memo = interpreter_.memo(request.game, request.kind);
  if (SplitTable* const splits = split_table(memo)) {
    if (std::optional<Table> quick = splits->table(request, watch)) return std::move(*quick);
  }
  if (!suits_dense_table(memo)) return searched_table(request, watch);
  if (std::optional<Table> quick = tables::fast_table(interpreter_, request)) return std::move(*quick);
  if (!suits_filling(interpreter_.module, memo)) return relaxed_table(memo, request);
  return filled_table(memo, request, watch);
}

}  // namespace gameproof::evaluator
