// A winning move is a word that is accepted by the product of a move's relation and the losing positions.
#include "automata/games/play.hpp"

#include <algorithm>
#include <set>

#include "automata/machine/tuples.hpp"

namespace gameproof::automata {
namespace {

Option option_found(Rules& rules, const Step& step, Assignment values) {
  Budget& budget = rules.theory().algebra.budget();
  Option option = {.move = step.move};
  for (const Step::Parameter& parameter : step.parameters) {
    Integer value = parameter.value.constant;
    for (const Linear::Part& part : parameter.value.parts) value += part.coefficient * values[part.track];
    option.parameters.push_back(parameter.exponent ? place_of(value, *parameter.exponent, budget) : value);
  }
  for (const Tracks& part : step.parts) {
    Values tracks = mapped(part, [&](Track track) { return values[track]; });
    option.parts.push_back(rules.coordinates().gather(tracks, budget));
  }
  return option;
}

/// The target's tracks, greatest first so that the least is taken; then the other parameters, as witnesses.
std::vector<TupleEnumerator::Goal> goals_of(const Step& step) {
  std::vector<TupleEnumerator::Goal> goals;
  for (const Track track : step.hidden) {
    const auto holds = [&](const Tracks& part) { return is_among(track, part); };
    const bool is_target = std::ranges::any_of(step.parts, holds);
    goals.push_back({.track = track, .is_descending = is_target, .is_witness = !is_target});
  }
  std::stable_partition(goals.begin(), goals.end(),
                        [](const TupleEnumerator::Goal& goal) { return goal.is_descending; });
  return goals;
}

}  // namespace

std::optional<Values> position_tracks(Rules& rules, const Values& position) {
  if (position.size() != rules.coordinates().slots().size()) return std::nullopt;
  Values tracks = rules.coordinates().spread(position);
  if (std::ranges::any_of(tracks, [](const Integer& n) { return n < 0; })) return std::nullopt;
  if (rules.theory().algebra.run(rules.positions(), tracks) != yes) return std::nullopt;
  return tracks;
}

std::optional<Integer> grundy_at(Rules& rules, const Solution& solution, const Values& tracks) {
  Algebra& algebra = rules.theory().algebra;
  if (!solution.values) return std::nullopt;
  const Function& grundy = solution.values->function;
  if (grundy.table) {
    const Integer& value = grundy.table->values.at(algebra.run(grundy.table->dfa, tracks));
    return solution.values->cap && value >= *solution.values->cap ? std::nullopt : std::optional(value);
  }
  TupleEnumerator tuples(grundy.graph, in_order(tracks), {{rules.value_track()}}, 0, algebra);
  if (!tuples.next()) throw InternalFault("a proved Grundy function has no value at a position");
  return tuples.values().at(rules.value_track());
}

MoveList winning_moves_at(Rules& rules, const Solution& solution, const Values& tracks, std::size_t most) {
  Algebra& algebra = rules.theory().algebra;
  std::vector<Option> found;
  if (algebra.run(solution.losing, tracks) == yes || algebra.run(rules.movers(), tracks) != yes) return {found, true};
  std::vector<Step> steps = rules.steps();
  std::ranges::stable_sort(steps, {}, &Step::move);
  std::set<std::vector<Values>> targets;
  for (const Step& step : steps) {
    if (found.size() == most) return {std::move(found), false};
    Dfas sets = step.parts.size() == 1 ? rules.into(step, solution.losing)
                                       : into_zero(rules, step, solution.values.value().function);
    TupleEnumerator tuples(algebra.intersect(std::move(sets)), in_order(tracks), goals_of(step), std::nullopt, algebra);
    while (tuples.next()) {
      Option option = option_found(rules, step, tuples.values());
      std::vector<Values> heaps = option.parts;
      std::ranges::sort(heaps);
      if (targets.insert(std::move(heaps)).second) found.push_back(std::move(option));
      if (found.size() == most) return {std::move(found), false};
    }
  }
  return {std::move(found), true};
}

std::optional<DigitAutomaton> written_out(Rules& rules, const Solution& solution, std::size_t most_states) {
  constexpr int most_edges = 1 << 16;
  Algebra& algebra = rules.theory().algebra;
  const std::size_t width = rules.coordinates().width();
  const std::uint32_t base = algebra.numeration().base;
  const Dfa set = algebra.canonical(solution.losing);
  const Integer columns = power(base, width);
  if (width != rules.coordinates().slots().size() || columns * set->size() > most_edges) return std::nullopt;

  std::size_t dead = 1;
  while (dead < set->size() && !(set->is_sink(dead) && set->outputs[dead] == no)) ++dead;
  DigitAutomaton written = {.numeration = algebra.numeration()};
  for (std::size_t state = 0; state < set->size(); ++state) {
    if (state == dead) continue;
    written.states.push_back({.output = set->outputs[state] == yes ? 1 : 0});
    for (std::int64_t code = 0; code < columns; ++code) {
      Digits column(width);
      for (std::size_t i = width, rest = code; i-- > 0; rest /= base)
        column[i] = static_cast<std::uint32_t>(rest % base);
      const std::size_t target = set->successor(state, [&](Track track) { return column[track]; });
      if (target != dead)
        written.states.back().edges.push_back({std::move(column), target > dead ? target - 1 : target});
    }
  }
  if (written.states.size() > most_states) return std::nullopt;
  return written;
}

}  // namespace gameproof::automata
