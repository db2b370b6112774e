// A winning move is a word that is accepted by the product of a move's relation and the losing positions.
#include "automata/games/play.hpp"

#include <algorithm>
#include <set>

#include "automata/machine/transcription.hpp"
#include "automata/machine/tuples.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t calls_before_tables = 4;

Integer value_at(const Linear& sum, Assignment& values) {
  Integer value = sum.constant;
  for (const Linear::Part& part : sum.parts) value += part.coefficient * values[part.track];
  return value;
}

/// Requires `tracks` in its domain.
Integer value_at(const Function& function, const Values& tracks, Rules& rules) {
  Algebra& algebra = rules.theory().algebra;
  if (function.table) return function.table->values.at(algebra.run(function.table->dfa, tracks));
  TupleEnumerator tuples(function.graph, in_order(tracks), {{rules.value_track()}}, 0, algebra);
  if (!tuples.next()) throw InternalFault("a proved solution has no value at a position");
  return tuples.values().at(rules.value_track());
}

Option option_found(Rules& rules, const Step& step, Assignment values) {
  Budget& budget = rules.theory().algebra.budget();
  Option option = {.move = step.move, .score = value_at(step.gain, values)};
  for (const Step::Parameter& parameter : step.parameters) {
    const Integer value = value_at(parameter.value, values);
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

Dfas into_a_loss(Rules& rules, const Step& step, const Solution& solution) {
  return step.parts.size() == 1 ? rules.into(step, solution.outcomes.losing)
                                : into_zero(rules, step, solution.values.value().function);
}

}  // namespace

std::optional<Values> position_tracks(Rules& rules, const Values& position) {
  if (position.size() != rules.coordinates().slots().size()) return std::nullopt;
  Values tracks = rules.coordinates().spread(position);
  if (std::ranges::any_of(tracks, [](const Integer& n) { return n < 0; })) return std::nullopt;
  if (rules.theory().algebra.run(rules.positions(), tracks) != yes) return std::nullopt;
  return tracks;
}

Outcome outcome_of(Rules& rules, const Solution& solution, const Values& tracks) {
  Algebra& algebra = rules.theory().algebra;
  if (algebra.run(solution.outcomes.losing, tracks) == yes) return Outcome::Loss;
  const bool draws = has_draws(rules.game()) && algebra.run(solution.outcomes.drawing, tracks) == yes;
  return draws ? Outcome::Draw : Outcome::Win;
}

Integer optimum_at(Rules& rules, const Optimum& optimum, const Values& tracks) {
  Algebra& algebra = rules.theory().algebra;
  if (algebra.run(optimum.domain(), tracks) != yes) return no_remoteness;
  const Values code = mapped(optimum.code, [&](const Function& part) { return value_at(part, tracks, rules); });
  return decoded(optimum.coding, code, algebra.numeration());
}

std::optional<Integer> grundy_at(Rules& rules, const Solution& solution, const Values& tracks) {
  if (!solution.values) return std::nullopt;
  const Integer code = value_at(solution.values->function, tracks, rules);
  const Integer value = decoded(solution.values->coding, {code}, rules.theory().algebra.numeration());
  return solution.values->cap && value >= *solution.values->cap ? std::nullopt : std::optional(value);
}

std::optional<MoveList> winning_moves_at(Rules& rules, const Solution& solution, const Values& tracks,
                                         std::size_t most) {
  Algebra& algebra = rules.theory().algebra;
  std::vector<Option> found;
  if (outcome_of(rules, solution, tracks) != Outcome::Win || algebra.run(rules.movers(), tracks) != yes) {
    return MoveList{found, true};
  }
  if (!rules.has_scored_steps()) return std::nullopt;
  std::vector<Step> steps = rules.scored_steps();
  std::ranges::stable_sort(steps, {}, &Step::move);
  std::set<std::vector<Values>> targets;
  for (const Step& step : steps) {
    if (found.size() == most) return MoveList{std::move(found), false};
    Dfas sets = into_a_loss(rules, step, solution);
    TupleEnumerator tuples(algebra.intersect(std::move(sets)), in_order(tracks), goals_of(step), std::nullopt, algebra);
    while (tuples.next()) {
      Option option = option_found(rules, step, tuples.values());
      std::vector<Values> heaps = option.parts;
      std::ranges::sort(heaps);
      if (targets.insert(std::move(heaps)).second) found.push_back(std::move(option));
      if (found.size() == most) return MoveList{std::move(found), false};
    }
  }
  return MoveList{std::move(found), true};
}

std::optional<MoveList> winning_moves_at(Bracket& bracket, const Solution& solution, const Values& tracks,
                                         std::size_t most) {
  Algebra& algebra = bracket.upper.theory().algebra;
  std::optional<MoveList> sure = winning_moves_at(bracket.lower, solution, tracks, most);
  if (!sure || !sure->is_complete || algebra.run(bracket.upper.movers(), tracks) != yes) return sure;
  for (const Step& step : bracket.upper.steps()) {
    for (const auto& [place, surely_holds] : step.doubts) {
      const Dfa doubtful =
          algebra.intersect(concatenated(into_a_loss(bracket.upper, step, solution), {algebra.negation(surely_holds)}));
      if (TupleEnumerator(doubtful, in_order(tracks), goals_of(step), 0, algebra).next()) return std::nullopt;
    }
  }
  return sure;
}

std::optional<DigitAutomaton> written_out(Rules& rules, const Solution& solution, std::size_t most_states) {
  const std::size_t width = rules.coordinates().width();
  if (width != rules.coordinates().slots().size()) return std::nullopt;
  return transcribed(solution.outcomes.losing, width, most_states, rules.theory().algebra);
}

void MoveFinder::prepare(Rules& rules, const Solution& solution) {
  Algebra& algebra = rules.theory().algebra;
  const std::size_t width = rules.coordinates().width();
  const std::uint32_t base = algebra.numeration().base;
  std::vector<Step> steps = rules.scored_steps();
  std::ranges::stable_sort(steps, {}, &Step::move);
  ways_.clear();
  for (Step& step : steps) {
    const Dfas sets = concatenated(into_a_loss(rules, step, solution), {rules.positions(), rules.movers()});
    const Dfa set = algebra.canonical(algebra.intersect(sets));
    const Tracks hidden = mapped(goals_of(step), &TupleEnumerator::Goal::track);
    Tracks open = filtered(hidden, [&](Track track) { return set->reads(track); });
    if (!Completer::fits(*set, width, open.size(), base)) continue;
    ways_.push_back({std::move(step), Completer(set, width, std::move(open), base)});
  }
  speller_.emplace(algebra.numeration());
}

std::optional<Option> MoveFinder::find(Rules& rules, const Solution& solution, const Values& position) {
  const bool is_one_position = position.size() == rules.coordinates().slots().size();
  if (++calls_ <= calls_before_tables || !is_one_position || !rules.has_scored_steps()) return std::nullopt;
  if (!speller_) prepare(rules, solution);
  const Values tracks = rules.coordinates().spread(position);
  if (!speller_->spell(tracks)) return std::nullopt;
  Assignment values = in_order(tracks);
  for (Way& way : ways_) {
    if (way.completer.complete(*speller_, values, rules.theory().algebra.budget())) {
      return option_found(rules, way.step, std::move(values));
    }
  }
  return std::nullopt;
}

}  // namespace gameproof::automata
