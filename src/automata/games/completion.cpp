// Three means, the cheapest first: symmetry, retrograde analysis on whole sets of positions, and the values of single
// positions from the evaluator.
#include "automata/games/completion.hpp"

#include <algorithm>

#include "automata/games/retrograde.hpp"
#include "automata/games/symmetry.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_hints = 2000;
constexpr int most_rounds = 8;
constexpr Work rounds_work = 15 * work_per_millisecond;

}  // namespace

std::optional<std::vector<Values>> Completion::few(const Dfa& positions) {
  return rules_.coordinates().members(positions, most_hints, algebra_, atoms_);
}

void Completion::mirror(Exclusions& exclusions, const Test& is_consistent) {
  if (!tries_symmetry_) return;
  filling_.symmetries = automata::mirror(exclusions, rules_.coordinates(), rules_.game().givens.size(),
                                         rules_.positions(), is_consistent, algebra_);
}

/// `round` gives false if it had nothing to do.
void Completion::run_rounds(RetrogradeAnalysis& analysis, const std::function<bool()>& round) {
  algebra_.attempt(rounds_work + 5 * reading_, [&] {
    while (analysis.rounds < most_rounds && round()) ++analysis.rounds;
  });
}

/// One round of the game's equation on the open positions. False if it settles none.
bool Completion::retrograde_round(Dfa& losing, Dfa& winning) {
  const Dfa open = algebra_.minus(algebra_.minus(rules_.positions(), losing), winning);
  const Dfa winners = rules_.has_option(open, losing);
  winning = algebra_.either(winning, winners);
  const Dfa rest = algebra_.minus(open, winners);
  const Dfa losers = algebra_.minus(rest, rules_.has_option(rest, algebra_.minus(rules_.positions(), winning)));
  losing = algebra_.either(losing, losers);
  return !algebra_.is_empty(winners) || !algebra_.is_empty(losers);
}

std::optional<Integer> Completion::hint(ValueKind kind, const Values& tracks) {
  const Values position = rules_.coordinates().gather(tracks, algebra_.budget());
  std::optional<Integer> value = hints_.value(game_, kind, position);
  if (value) filling_.hints.push_back({position, *value});
  if (!value) unfilled_gap_ = position;
  return value;
}

std::optional<Outcomes> Completion::with_hinted_outcomes(const Outcomes& known, const std::vector<Values>& open) {
  std::vector<Values> losers;
  std::vector<Values> draws;
  for (const Values& tracks : open) {
    const std::optional<Integer> outcome = hint(ValueKind::Outcome, tracks);
    if (!outcome) return std::nullopt;
    if (*outcome == gameproof::value_of(Outcome::Loss)) losers.push_back(tracks);
    if (*outcome == gameproof::value_of(Outcome::Draw)) draws.push_back(tracks);
  }
  return Outcomes{algebra_.either(known.losing, atoms_.finite_set(rules_.value_track(), losers)),
                  algebra_.either(known.drawing, atoms_.finite_set(rules_.value_track(), draws))};
}

std::optional<Outcomes> Completion::outcomes(Exclusions exclusions) {
  GAMEPROOF_REQUIRE(!rules_.game().allows_endless_play);
  return has_draws(rules_.game()) ? with_draws(std::move(exclusions)) : without_draws(std::move(exclusions));
}

std::optional<Outcomes> Completion::without_draws(Exclusions exclusions) {
  const auto is_consistent = [&](const Exclusions& sets) { return algebra_.is_empty(algebra_.both(sets[0], sets[1])); };
  if (!is_consistent(exclusions)) return std::nullopt;
  Dfa open;
  std::optional<std::vector<Values>> rest;
  const auto survey = [&] {
    open = algebra_.minus(algebra_.minus(rules_.positions(), exclusions[0]), exclusions[1]);
    rest = few(open);
  };
  survey();
  if (!rest) {
    mirror(exclusions, is_consistent);
    if (used_symmetry()) survey();
  }
  if (rest && rest->empty()) return Outcomes{exclusions[0], algebra_.truth(false)};
  if (!has_moves()) {
    const Outcomes known = {exclusions[0], algebra_.truth(false)};
    return rest ? with_hinted_outcomes(known, *rest) : with_extrapolated_outcomes(known, open);
  }

  RetrogradeAnalysis& analysis = filling_.retrograde.emplace(RetrogradeAnalysis{.open_before = open});
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win}) {
    Dfa& settled = exclusions[exclusion_of(opposite(outcome))];
    settled = algebra_.either(settled, algebra_.both(open, rules_.ends_in(outcome)));
  }
  survey();
  run_rounds(analysis, [&] {
    if (rest || !retrograde_round(exclusions[0], exclusions[1])) return false;
    survey();
    return true;
  });
  analysis.open_after = open;
  return rest ? with_hinted_outcomes({exclusions[0], algebra_.truth(false)}, *rest) : std::nullopt;
}

std::optional<Outcomes> Completion::with_draws(Exclusions exclusions) {
  const auto is_consistent = [&](const Exclusions& sets) { return PossibleOutcomes(rules_, sets).is_consistent(); };
  if (!is_consistent(exclusions)) return std::nullopt;
  if (!few(PossibleOutcomes(rules_, exclusions).open())) mirror(exclusions, is_consistent);
  PossibleOutcomes possible(rules_, std::move(exclusions));

  if (const Dfa open = possible.open(); has_moves() && !algebra_.is_empty(open)) {
    RetrogradeAnalysis& analysis = filling_.retrograde.emplace(RetrogradeAnalysis{.open_before = open});
    possible.settle_ends();
    run_rounds(analysis, [&] { return possible.go_back_one_move(); });
    analysis.open_after = possible.open();
  }
  const std::optional<std::vector<Values>> rest = few(possible.open());
  if (!rest && has_moves()) return std::nullopt;
  const Outcomes known = {possible.sure(Outcome::Loss), possible.sure(Outcome::Draw)};
  return rest ? with_hinted_outcomes(known, *rest) : with_extrapolated_outcomes(known, possible.open());
}

std::optional<GrundyValues> Completion::with_hinted_values(const Dfa& least, const Dfa& open,
                                                           const std::vector<Values>& members,
                                                           std::optional<std::int64_t> cap) {
  const Track value = rules_.value_track();
  std::vector<Values> hinted = members;
  for (Values& tracks : hinted) {
    const std::optional<Integer> given = hint(ValueKind::Grundy, tracks);
    const std::optional<Values> code = given ? encoded(coding_, *given, algebra_.numeration()) : std::nullopt;
    if (!code) return std::nullopt;
    tracks.push_back(code->front());
  }
  return capped(algebra_.either(algebra_.minus(least, open), atoms_.finite_set(value + 1, hinted)), cap);
}

/// With a cap, the positions that the graph leaves out get the cap.
GrundyValues Completion::capped(Dfa graph, std::optional<std::int64_t> cap) {
  const Track value = rules_.value_track();
  if (cap) {
    const Dfa below = algebra_.both(graph, atoms_.track_at_most(value, *cap - 1));
    const Dfa others = algebra_.minus(rules_.positions(), algebra_.exists(value, below));
    graph = algebra_.either(below, algebra_.both(others, atoms_.track_equals(value, *cap)));
  }
  return {Function::from_graph(graph, value, algebra_, atoms_), cap, coding_};
}

/// Each position with the least of its values.
Dfa Completion::least_values(const Dfa& choices) {
  const Track value = rules_.value_track();
  const Dfas smaller_choice = {atoms_.is_less(value + 1, value), algebra_.moved_up(choices, value)};
  return algebra_.minus(choices, algebra_.exists({value + 1}, smaller_choice));
}

std::optional<GrundyValues> Completion::values(Exclusions exclusions, Coding coding, const Dfa& losing,
                                               bool allows_cap) {
  GAMEPROOF_REQUIRE(coding == Coding::Natural || (has_moves() && !allows_cap));
  coding_ = coding;
  const Track value = rules_.value_track();
  const Dfa anything = algebra_.both(rules_.positions(), valid_codes(coding, value, rules_.theory()));
  const Dfa is_zero = atoms_.track_at_most(value, code_of_zero(coding));
  const auto allowed = [&](const Exclusions& sets) { return algebra_.minus(anything, sets[0]); };
  const auto is_consistent = [&](const Exclusions& sets) {
    return algebra_.are_equal(algebra_.exists(value, allowed(sets)), rules_.positions());
  };
  Dfa least;  // Each position with the least value that it may have.
  Dfa open;   // The positions that may have another.
  std::optional<std::vector<Values>> rest;
  const auto survey = [&] {
    const Dfa choices = allowed(exclusions);
    least = least_values(choices);
    open = algebra_.exists(value, algebra_.minus(choices, least));
    rest = few(open);
  };
  if (losing) {
    const Dfa mismatch = algebra_.combine(losing, is_zero, std::bit_xor<>());
    exclusions[0] = algebra_.either(exclusions[0], algebra_.both(rules_.positions(), mismatch));
  }
  if (!is_consistent(exclusions)) return std::nullopt;
  survey();
  if (!has_moves() && !rest) {
    mirror(exclusions, is_consistent);
    if (used_symmetry()) survey();
    if (!rest) return with_extrapolated_values(least, open, exclusions[0], allows_cap);
  } else if (has_moves() && (!rest || !rest->empty())) {
    if (!rest) mirror(exclusions, is_consistent);
    Dfa open_before = open;
    exclusions[0] = algebra_.either(exclusions[0], algebra_.minus(rules_.dead_ends(), is_zero));
    if (!is_consistent(exclusions)) return std::nullopt;
    survey();
    filling_.retrograde = {std::move(open_before), open};
  }
  if (rest) return with_hinted_values(least, open, *rest, std::nullopt);

  std::int64_t cap = 0;
  Dfa open_below_cap;
  for (; allows_cap && cap < greatest_cap; ++cap) {
    const Dfa wider =
        algebra_.both(open, algebra_.exists(value, algebra_.both(least, atoms_.track_at_most(value, cap))));
    std::optional<std::vector<Values>> members = few(wider);
    if (!members) break;
    open_below_cap = wider;
    rest = std::move(members);
  }
  return rest ? with_hinted_values(least, open_below_cap, *rest, cap) : std::nullopt;
}

Dfa Completion::with_hinted_optima(const Dfa& known, std::vector<Values> open, const OptimumEquation& equation) {
  for (Values& tracks : open) {
    const std::optional<Integer> given = hint(equation.kind(), tracks);
    const std::optional<Values> code = given ? encoded(equation.coding(), *given, algebra_.numeration()) : std::nullopt;
    if (!code) return nullptr;
    tracks.insert(tracks.end(), code->begin(), code->end());
  }
  return algebra_.either(known, atoms_.finite_set(equation.value_tracks().back() + 1, open));
}

Dfa Completion::optimum(Exclusions exclusions, OptimumEquation& equation) {
  const Dfa anything =
      algebra_.both(equation.domain(), valid_codes(equation.coding(), rules_.value_track(), rules_.theory()));
  const auto domain_of = [&](const Dfa& graph) { return algebra_.exists(equation.value_tracks(), {graph}); };
  const auto is_consistent = [&](const Exclusions& sets) {
    return algebra_.are_equal(domain_of(algebra_.minus(anything, sets[0])), equation.domain());
  };
  if (!is_consistent(exclusions)) return nullptr;
  Dfa known;  // The graph of the positions that may have just one value.
  Dfa open;   // The other positions.
  const auto survey = [&] {
    const Dfa choices = algebra_.minus(anything, exclusions[0]);
    open = domain_of(algebra_.minus(choices, equation.least(choices)));
    known = algebra_.minus(choices, open);
  };
  survey();
  if (algebra_.is_empty(open)) return known;
  if (!few(open)) mirror(exclusions, is_consistent);
  if (used_symmetry()) survey();
  if (algebra_.is_empty(open)) return known;

  const auto settle = [&](const Dfa& positions) {
    if (algebra_.is_empty(positions)) return false;
    known = algebra_.either(known, equation.right_side(positions, known));
    open = algebra_.minus(open, positions);
    return true;
  };
  RetrogradeAnalysis& analysis = filling_.retrograde.emplace(RetrogradeAnalysis{.open_before = open});
  settle(algebra_.both(open, rules_.dead_ends()));
  if (!splits_heaps(rules_.game())) {
    run_rounds(analysis, [&] { return !few(open) && settle(equation.independent_part(open)); });
  }
  analysis.open_after = open;
  std::optional<std::vector<Values>> rest = few(open);
  return rest ? with_hinted_optima(known, std::move(*rest), equation) : nullptr;
}

}  // namespace gameproof::automata
