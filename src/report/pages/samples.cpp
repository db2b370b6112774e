#include "report/pages/samples.hpp"

#include <fmt/core.h>

#include "core/limited.hpp"
#include "core/trace.hpp"

namespace gameproof::report {
namespace {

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

std::optional<bool> Sampler::loses(Evaluator& evaluator, const std::vector<Values>& heaps, Budget& budget) const {
  Values row;
  for (const Values& heap : heaps) {
    if (!evaluator.is_position(game_, heap, budget)) return std::nullopt;
    row.insert(row.end(), heap.begin(), heap.end());
  }
  return !evaluator.wins(game_, row, budget);
}

std::optional<Table> Sampler::table(ValueKind kind, const std::vector<int>& sides) const {
  std::optional<Table> table;
  const bool is_done = attempt(facts_of(kind).plural, [&](Budget& budget) {
    table = Evaluator(module_).table(request_for(game_, kind, sides), budget);
    return table->next_position(0) < table->cells();
  });
  if (!is_done) table.reset();
  return table;
}

std::optional<Table> Sampler::outcomes(const std::vector<int>& sides, const Placement& place) const {
  std::optional<Table> table;
  const bool is_done = attempt(facts_of(ValueKind::Outcome).plural, [&](Budget& budget) {
    Evaluator evaluator(module_);
    table.emplace(request_for(game_, ValueKind::Outcome, sides), budget);
    Values point(sides.size());
    for (std::uint64_t cell = 0; cell < table->cells(); ++cell, advance(point, sides)) {
      if (const std::optional<bool> is_lost = loses(evaluator, place(point), budget))
        table->set(cell, *is_lost ? 0 : 1);
    }
    return table->next_position(0) < table->cells();
  });
  if (!is_done) table.reset();
  return table;
}

std::map<Values, bool> Sampler::losing_lists(int size, const Placement& place) const {
  std::map<Values, bool> found;
  const bool is_done = attempt("losing lists", [&](Budget& budget) {
    Evaluator evaluator(module_);
    for (int length = 0; length <= size; ++length) {
      const std::vector<int> sides(length, size + 1);
      Values list(length);
      do {
        if (const std::optional<bool> is_lost = loses(evaluator, place(list), budget)) found[list] = *is_lost;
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
