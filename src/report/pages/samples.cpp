#include "report/pages/samples.hpp"

#include <fmt/core.h>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"

namespace gameproof::report {
namespace {

using evaluator::CellState;
using evaluator::Evaluator;
using evaluator::Table;

constexpr Work work_per_table = 400 * work_per_millisecond;
constexpr int largest_setting = 1'000'000;

evaluator::TableRequest request_for(GameId game, ValueKind kind, const std::vector<int>& sides) {
  evaluator::TableRequest request = {.game = game, .kind = kind};
  for (const int side : sides) request.last.push_back(side - 1);
  return request;
}

/// Steps through the points below `sides` in lexicographic order. False after the last.
bool advance(Values& point, const std::vector<int>& sides) {
  for (std::size_t i = point.size(); i-- > 0;) {
    point[i] += 1;
    if (point[i] < sides[i]) return true;
    point[i] = 0;
  }
  return false;
}

void mark(Table& table, std::uint64_t cell, CellState state) {
  table.set_state(cell, state, [] { return std::string(); });
}

/// Fills `part` with as many cells of `whole`, from `first` on.
void copy_cells(const Table& whole, std::uint64_t first, Table& part) {
  for (std::uint64_t cell = 0; cell < part.cells(); ++cell) {
    if (whole.is_known(first + cell)) {
      part.set_integer(cell, whole.integer(first + cell));
    } else if (whole.is_position(first + cell)) {
      mark(part, cell, whole.state(first + cell));
    }
  }
}

bool has_known_cell(const Table& table) {
  return table.count_positions() > table.count(CellState::Undefined) + table.count(CellState::Undecided);
}

/// A game without moves, whose positions are the settings of this one's givens. Their conditions open its `where`.
Game game_of_settings(const Game& game) {
  const std::size_t givens = game.givens.size();
  Game settings;
  settings.variables.assign(game.variables.begin(), game.variables.begin() + static_cast<std::ptrdiff_t>(givens));
  const Exprs variables = make_variables(game.variables);
  Exprs conditions;
  for (const ExprPtr& part : conjuncts(game.where)) {
    const auto is_coordinate = [&](const Expr& node) {
      return node.op == Op::Variable && node.index >= givens && node.index < variables.size();
    };
    if (contains(*part, is_coordinate)) break;
    conditions.push_back(substitute(part, variables, givens));
  }
  settings.where = make(Op::And, std::move(conditions));
  return settings;
}

}  // namespace

bool Sampler::attempt(std::string_view subject, const std::function<bool(Budget&)>& work) const {
  Budget budget(work_per_table, Budget::forever, default_memory_limit(), run_);
  TraceStep step(budget, fmt::format("picture of the {} of {}", subject, module_.games[game_].name));
  try {
    if (within_limits([&] { return work(budget); }).value.value_or(false)) return true;
  } catch (const RuleFault&) {
    // Reporting the rules' faults is the checker's job.
  }
  step.set_result("left out");
  return false;
}

std::optional<Integer> Sampler::value(Evaluator& evaluator, ValueKind kind, const std::vector<Values>& heaps,
                                      Budget& budget) const {
  Values row;
  for (const Values& heap : heaps) {
    if (!evaluator.is_position(game_, heap, budget)) return std::nullopt;
    row.insert(row.end(), heap.begin(), heap.end());
  }
  return evaluator.value(game_, kind, row, budget);
}

std::optional<Table> Sampler::table(ValueKind kind, const Values& start, const std::vector<int>& sides) const {
  std::optional<Table> table;
  const bool is_done = attempt(facts_of(kind).plural, [&](Budget& budget) {
    const evaluator::TableRequest request = request_for(game_, kind, sides);
    if (start.empty()) return has_known_cell(table.emplace(Evaluator(module_).table(request, budget)));
    const Table both = Evaluator(module_).table(request_for(game_, kind, concatenated({2}, sides)), budget);
    Table& part = table.emplace(request, budget);
    copy_cells(both, start[0] == 0 ? 0 : part.cells(), part);
    return has_known_cell(part);
  });
  if (!is_done) table.reset();
  return table;
}

std::optional<Table> Sampler::search(ValueKind kind, const std::vector<int>& sides, const Placement& place) const {
  std::optional<Table> table;
  const bool is_done = attempt(facts_of(kind).plural, [&](Budget& budget) {
    Evaluator evaluator(module_);
    Table& filled = table.emplace(request_for(game_, kind, sides), budget);
    Values point(sides.size());
    for (std::uint64_t cell = 0; cell < filled.cells(); ++cell, advance(point, sides)) {
      try {
        const std::optional<Integer> found = value(evaluator, kind, place(point), budget);
        if (!found) continue;
        const bool is_undefined = kind == ValueKind::Remoteness && *found == no_remoteness;
        is_undefined ? mark(filled, cell, CellState::Undefined) : filled.set_integer(cell, *found);
      } catch (const LimitReached& stop) {
        if (stop.limit() != Limit::Size || !module_.games[game_].allows_endless_play) throw;
        mark(filled, cell, CellState::Undecided);
      }
    }
    return has_known_cell(filled);
  });
  if (!is_done) table.reset();
  return table;
}

std::map<Values, Outcome> Sampler::outcomes_of_lists(int size, const Placement& place) const {
  std::map<Values, Outcome> found;
  const bool is_done = attempt("losing lists", [&](Budget& budget) {
    Evaluator evaluator(module_);
    for (int length = 0; length <= size; ++length) {
      const std::vector<int> sides(length, size + 1);
      Values list(length);
      do {
        const std::optional<Integer> outcome = value(evaluator, ValueKind::Outcome, place(list), budget);
        if (outcome) found[list] = static_cast<Outcome>(outcome->small());
      } while (advance(list, sides));
    }
    return !found.empty();
  });
  if (!is_done) found.clear();
  return found;
}

std::vector<Values> Sampler::settings(std::size_t most) const {
  struct Enough {};
  Module module = module_;
  const GameId game = module.add(game_of_settings(module_.games[game_]));
  std::vector<Values> found;
  attempt("settings", [&](Budget& budget) {
    try {
      Evaluator(module).for_each_position(game, largest_setting, budget, [&](const Values& setting) {
        found.push_back(setting);
        if (found.size() == most) throw Enough();
      });
    } catch (const Enough&) {
      return true;
    }
    return !found.empty();
  });
  return found;
}

}  // namespace gameproof::report
