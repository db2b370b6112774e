#include "evaluator/plain/tabulate.hpp"

#include <algorithm>

#include "evaluator/plain/exploration.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/position_text.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_waiting = 1 << 14;
constexpr Work least_allowance = 2'000;  // For each cell.

/// After a failure. Where one cell is undecided, many are likely to be.
Work lowered(Work allowance, std::size_t cells) {
  return std::clamp(least_allowance * cells, allowance / 2, allowance);
}

void read_position(const Table& table, std::uint64_t cell, Values& position) {
  position.resize(table.last().size());
  for (std::size_t i = 0; i < position.size(); ++i) position[i] = cell / table.strides()[i] % (table.last()[i] + 1);
}

}  // namespace

TableRequest without_plain_query(const Module& module, TableRequest request) {
  const ExprPtr term = request.term;
  const std::optional<ValueKind> kind = term ? value_asked_by(term->op) : std::nullopt;
  if (!kind || kind == ValueKind::Outcome || term->index != request.game) return request;
  const Expr& asked = *term->args[0];
  if (!same(asked, *make(Op::Tuple, make_variables(module.games[request.game].variables)))) return request;
  request.kind = *kind;
  request.term = nullptr;
  return request;
}

Table tabulate(Interpreter& interpreter, const TableRequest& request, TableWatch& watch) {
  Table table(request, *interpreter.budget);
  Tabulator tabulator(interpreter, request, table);
  for (std::uint64_t cell = 0; cell < table.cells(); ++cell) {
    tabulator.add(cell);
    report_progress(request, table, cell);
    if (!tabulator.has_waiting_cells()) watch.reach(table, cell + 1);
  }
  tabulator.finish();
  return table;
}

Tabulator::Tabulator(Interpreter& interpreter, const TableRequest& request, Table& table)
    : interpreter_(interpreter),
      request_(request),
      table_(table),
      memo_(request.term ? nullptr : &interpreter.memo(request.game, request.kind)),
      own_allowance_(interpreter.walker.scan_allowance, interpreter.walker.scan_allowance) {}

void Tabulator::add(std::uint64_t cell) {
  interpreter_.spend(20);
  read_position(table_, cell, position_);
  if (!is_position(interpreter_, request_.game, position_)) return;
  if (memo_ == nullptr) return set_term(cell);
  if (!memo_->is_endless) return set_value(cell, interpreter_.value(*memo_, position_));
  waiting_cells_.push_back(cell);
  waiting_positions_.insert(waiting_positions_.end(), position_.begin(), position_.end());
  if (waiting_cells_.size() == most_waiting) finish();
}

void Tabulator::finish() {
  if (waiting_cells_.empty()) return;
  Walker& walker = interpreter_.walker;
  const Explored found = explore(interpreter_, *memo_, waiting_positions_);
  for (std::size_t i = 0; i < waiting_cells_.size(); ++i) {
    if (found.values[i] != unknown_value) {
      set_value(waiting_cells_[i], found.values[i]);
    } else {
      table_.set_state(waiting_cells_[i], CellState::Undecided, [&] { return found.reason; });
    }
  }
  if (!found.reason.empty()) walker.scan_allowance = lowered(walker.allowance(), most_waiting);
  waiting_cells_.clear();
  waiting_positions_.clear();
}

void Tabulator::set_term(std::uint64_t cell) {
  Walker& walker = interpreter_.walker;
  const Game& game = interpreter_.module.games[request_.game];
  const auto mark = [&](CellState state, const auto& reason) {
    table_.set_state(cell, state,
                     [&] { return "at " + describe_values(game, game.variables, position_) + ", " + reason(); });
  };
  const std::size_t assumptions = walker.assumptions();
  std::optional<Integer> value;
  try {
    value = walker.run(request_.term, position_);
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Size) throw;
    interpreter_.spend(5'000);
    walker.scan_allowance = lowered(walker.allowance(), 1);
    return mark(CellState::Undecided, [&] { return stop.what(); });
  }
  if (!value) return mark(CellState::Undefined, [&] { return walker.describe_gap(request_.game); });
  if (walker.assumptions() == assumptions) return table_.set_integer(cell, *value);
  mark(CellState::Undecided, [] { return provisional_reason; });
}

void Tabulator::set_value(std::uint64_t cell, Value value) {
  if (memo_->kind == ValueKind::Grundy) return table_.set(cell, value);
  if (memo_->kind == ValueKind::Outcome) return table_.set_outcome(cell, static_cast<Outcome>(value));
  const Integer number = memo_->numbers.decode(value);
  if (memo_->kind != ValueKind::Remoteness) return table_.set_integer(cell, number);
  set_standing(interpreter_.module.games[request_.game], table_, cell, number);
}

void set_standing(const Game& game, Table& table, std::uint64_t cell, const Integer& standing) {
  if (standing != no_remoteness) return table.set_integer(cell, remoteness_of_standing(standing));
  table.set_state(cell, CellState::Undefined, [&] {
    Values position;
    read_position(table, cell, position);
    return describe_position(game, position) + " is a draw, which has no remoteness";
  });
}

}  // namespace gameproof::evaluator
