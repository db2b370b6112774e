#include "discovery/lists/heap_values.hpp"

#include "core/list.hpp"
#include "core/trace.hpp"
#include "discovery/guess.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_givens = 2;
constexpr std::int32_t last_given = 8;
constexpr std::int32_t last_heap = 127;
constexpr std::int32_t last_heap_beside_givens = 47;

}  // namespace

ExprPtr guess_heap_value(const Module& module, const Question& question, Budget& budget) {
  std::vector<Variable> variables = question.variables;
  variables.back() = {.name = "x"};
  const std::size_t givens = question.givens.size();
  if (variables.size() != givens + 1 || givens > most_givens || has_list(variables)) return nullptr;
  const GameId game = question.game;
  if (is_optimum(question.kind) || !admits_sums(module.games[game])) return nullptr;
  const TraceStep step(budget, "values of single heaps");

  Module normal_play = module;
  normal_play.games[game].is_misere = false;
  evaluator::Evaluator evaluator(normal_play);
  const ExprPtr query = make_game_query(Op::Grundy, game, question.query->args);

  Sample sample{.kind = ValueKind::Grundy, .variables = make_variables(variables)};
  sample.axes.assign(givens, {.last = last_given});
  sample.axes.push_back({.last = givens == 0 ? last_heap : last_heap_beside_givens});
  const std::size_t cells = sample.strides()[0] * static_cast<std::size_t>(sample.axes[0].last + 1);
  std::vector<std::int32_t> cell(variables.size(), 0);
  for (; sample.labels.size() < cells; sample.advance(cell)) {
    Values point(cell.begin(), cell.end());
    point.back() = List(Values{point.back()}).boxed();
    const bool is_position = evaluator.evaluate(question.where, point, budget) == Integer(1);
    const std::optional<Integer> value = is_position ? evaluator.evaluate(query, point, budget) : std::nullopt;
    sample.labels.push_back(value ? value->small() : no_position);
  }
  if (sample.greatest_coordinates()[0] < 0) return nullptr;
  const Exprs guesses = guess_expressions(sample, budget);
  return guesses.empty() ? nullptr : guesses[0];
}

}  // namespace gameproof::discovery
