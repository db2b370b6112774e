// The recurrences of outcomes and of the Sprague-Grundy function, each as the set of positions where it fails.
#include "automata/games/equations.hpp"

#include <algorithm>
#include <bit>

#include "automata/machine/projection.hpp"

namespace gameproof::automata {
namespace {

/// Values below 64 are handled as sets in one word, so that one projection finds all that the options have.
bool fits_a_word(const Function& grundy) { return grundy.table && std::ranges::max(grundy.table->values) < 64; }

Dfa small_values(const Table& table, Algebra& algebra) {
  return algebra.map(table.dfa, [&](Output index) { return static_cast<Output>(table.values.at(index).small()); });
}

Dfa nim_sum(const Step& step, const Dfa& values, Algebra& algebra) {
  Dfa sum = constant(0);
  for (const Tracks& part : step.parts) sum = algebra.combine(sum, algebra.place(values, part), std::bit_xor<>());
  return sum;
}

/// With the option's value on the value track. The parts' own values are on tracks that it adds to `hidden`.
Dfas into_value(Rules& rules, const Step& step, const Dfa& graph, Tracks& hidden) {
  Algebra& algebra = rules.theory().algebra;
  Dfas sets = step.conditions;
  Tracks values = {rules.value_track()};
  if (step.parts.size() > 1) {
    values = consecutive_tracks(step.parts.size(), step.first_unused);
    hidden.insert(hidden.end(), values.begin(), values.end());
    values.push_back(rules.value_track());
    sets.push_back(algebra.place(rules.theory().atoms.bit_xor(step.parts.size()), values));
  }
  for (std::size_t i = 0; i < step.parts.size(); ++i) {
    Tracks tracks = step.parts[i];
    tracks.push_back(values[i]);
    sets.push_back(algebra.place(graph, tracks));
  }
  return sets;
}

Dfa small_grundy_faults(Rules& rules, const Table& table, std::optional<std::int64_t> cap) {
  Algebra& algebra = rules.theory().algebra;
  const Dfa values = small_values(table, algebra);
  Dfa reached = constant(0);
  for (const Step& step : rules.steps()) {
    Dfas sets = rules.into(step, rules.positions());
    sets.push_back(algebra.map(nim_sum(step, values, algebra), [](Output value) { return Output{1} << value; }));
    reached = algebra.combine(reached, algebra.exists(step.hidden, std::move(sets)), std::bit_or<>());
  }
  const auto is_wrong = [&](Output options, Output value) {
    auto least_missing = static_cast<Output>(std::countr_one(options));
    if (cap) least_missing = std::min(least_missing, static_cast<Output>(*cap));
    return least_missing == value ? no : yes;
  };
  return algebra.both(rules.positions(), algebra.combine(algebra.within(rules.movers(), reached, 0), values, is_wrong));
}

/// Powers are in the order of their exponents, so they need no other equation.
Dfa large_grundy_faults(Rules& rules, const Dfa& graph, Coding coding) {
  Algebra& algebra = rules.theory().algebra;
  const Track value = rules.value_track();
  Dfas by_step;
  for (const Step& step : rules.steps()) {
    Tracks hidden = step.hidden;
    Dfas sets = into_value(rules, step, graph, hidden);
    by_step.push_back(algebra.exists(std::move(hidden), std::move(sets)));
  }
  const Dfa reached = algebra.both(rules.movers(), algebra.any(std::move(by_step)));
  const Dfa is_below =
      algebra.both(valid_codes(coding, value, rules.theory()), rules.theory().atoms.is_less(value, value + 1));
  const Dfa smaller = algebra.exists({value + 1}, {is_below, algebra.moved_up(graph, value)});
  return algebra.exists(value, algebra.either(algebra.both(graph, reached), algebra.minus(smaller, reached)));
}

/// With many digits, a move that changes two coordinates freely gives too many subsets if they go one by one.
Dfa sources(const Step& step, Dfas sets, Algebra& algebra) {
  const bool is_wide = algebra.numeration().p >= 2 && step.hidden.size() == 2;
  return is_wide ? exists_at_once(step.hidden, std::move(sets), algebra) : algebra.exists(step.hidden, std::move(sets));
}

/// Among the positions that are said not to win.
Dfa draw_faults(Rules& rules, const Outcomes& outcomes, const Dfa& not_winning) {
  Algebra& algebra = rules.theory().algebra;
  const Dfa may_draw = algebra.either(rules.ends_in(Outcome::Draw), rules.has_option(not_winning, outcomes.drawing));
  return algebra.either(algebra.both(outcomes.losing, may_draw), algebra.minus(outcomes.drawing, may_draw));
}

}  // namespace

Dfa outcome_faults(Rules& rules, const Outcomes& outcomes) {
  GAMEPROOF_REQUIRE(!splits_heaps(rules.game()));
  Algebra& algebra = rules.theory().algebra;
  const Dfa& losing = outcomes.losing;
  const Dfa not_winning = algebra.either(losing, outcomes.drawing);
  const Dfa won_ends = rules.ends_in(Outcome::Win);
  // Said to win, and no winning move is known yet.
  Dfa unproved = algebra.minus(rules.positions(), algebra.either(not_winning, won_ends));
  Dfas faults = {algebra.minus(not_winning, rules.positions()),  // A move into one of these would not be legal.
                 algebra.both(not_winning, won_ends)};
  if (has_draws(rules.game()) || !algebra.is_empty(outcomes.drawing)) {
    faults.push_back(draw_faults(rules, outcomes, not_winning));
  }
  const Dfa failing_movers = algebra.both(not_winning, rules.movers());
  for (const Step& step : rules.steps()) {
    Dfas sets = rules.into(step, losing);
    if (algebra.is_empty(unproved)) {
      // All that is left to show is that this product is empty, which needs no subset construction.
      sets.push_back(failing_movers);
      faults.push_back(algebra.exists(step.hidden, {algebra.intersect(std::move(sets))}));
      continue;
    }
    const Dfa winners = algebra.both(rules.movers(), sources(step, std::move(sets), algebra));
    faults.push_back(algebra.both(not_winning, winners));
    unproved = algebra.minus(unproved, winners);
  }
  faults.push_back(unproved);
  return algebra.any(std::move(faults));
}

Dfa grundy_faults(Rules& rules, const GrundyValues& values) {
  GAMEPROOF_REQUIRE(!values.cap || !splits_heaps(rules.game()));
  Algebra& algebra = rules.theory().algebra;
  const Function& grundy = values.function;
  if (!algebra.are_equal(grundy.domain, rules.positions()) || (values.cap && !fits_a_word(grundy))) {
    throw InternalFault("a candidate for the Grundy values is not a function on the positions");
  }
  if (values.coding == Coding::Power) {
    const Dfa powers = valid_codes(Coding::Power, rules.value_track(), rules.theory());
    if (values.cap || splits_heaps(rules.game()) || !algebra.is_empty(algebra.minus(grundy.graph, powers))) {
      throw InternalFault("a candidate for the Grundy values cannot be held as powers");
    }
  } else if (fits_a_word(grundy)) {
    return small_grundy_faults(rules, grundy.table.value(), values.cap);
  }
  return large_grundy_faults(rules, grundy.graph, values.coding);
}

Dfas into_zero(Rules& rules, const Step& step, const Function& grundy) {
  Algebra& algebra = rules.theory().algebra;
  if (grundy.table) {
    Dfas sets = rules.into(step, rules.positions());
    sets.push_back(algebra.where(nim_sum(step, small_values(*grundy.table, algebra), algebra), 0));
    return sets;
  }
  Tracks hidden;
  Dfas sets = into_value(rules, step, grundy.graph, hidden);
  sets.push_back(rules.theory().atoms.track_equals(rules.value_track(), 0));
  return sets;
}

}  // namespace gameproof::automata
