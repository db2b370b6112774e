// Three means, the cheapest first: symmetry, retrograde analysis on whole sets of positions, and the values of single
// positions from the evaluator.
#include "automata/games/completion.hpp"

#include <algorithm>

namespace gameproof::automata {
namespace {

constexpr std::size_t most_hints = 2000;
constexpr int most_rounds = 8;
constexpr Work rounds_work = 15 * work_per_millisecond;
constexpr std::int64_t greatest_cap = 16;

}  // namespace

std::optional<std::vector<Values>> Completion::few(const Dfa& positions) {
  return rules_.coordinates().members(positions, most_hints, algebra_, atoms_);
}

/// Swaps each pair of coordinates that can be swapped without a contradiction. In this order, the swaps reach every
/// permutation in one pass.
void Completion::mirror(Exclusions& exclusions, const Test& is_consistent) {
  const std::vector<Slot>& slots = rules_.coordinates().slots();
  for (std::size_t later = 1; later < slots.size() && tries_symmetry_; ++later) {
    for (std::size_t earlier = later; earlier-- > rules_.game().givens.size();) {
      if (slots[earlier].is_signed != slots[later].is_signed) continue;
      Tracks swapped = consecutive_tracks(rules_.value_track() + 1);
      std::swap(swapped[slots[earlier].track], swapped[slots[later].track]);
      if (slots[later].is_signed) std::swap(swapped[slots[earlier].track + 1], swapped[slots[later].track + 1]);
      if (!algebra_.are_equal(rules_.positions(), algebra_.place(rules_.positions(), swapped))) continue;
      Exclusions wider = exclusions;
      for (Dfa& set : wider) set = algebra_.either(set, algebra_.place(set, swapped));
      const auto are_equal = [&](const Dfa& left, const Dfa& right) { return algebra_.are_equal(left, right); };
      if (std::ranges::equal(wider, exclusions, are_equal) || !is_consistent(wider)) continue;
      exclusions = std::move(wider);
      filling_.symmetries.push_back({earlier, later});
    }
  }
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

Dfa Completion::with_hinted_losers(const Dfa& losing, const std::vector<Values>& open) {
  std::vector<Values> losers;
  for (const Values& tracks : open) {
    const std::optional<Integer> wins = hint(ValueKind::Outcome, tracks);
    if (!wins) return nullptr;
    if (*wins == 0) losers.push_back(tracks);
  }
  return algebra_.either(losing, atoms_.finite_set(rules_.value_track(), losers));
}

Dfa Completion::losing(Exclusions exclusions) {
  const auto is_consistent = [&](const Exclusions& sets) { return algebra_.is_empty(algebra_.both(sets[0], sets[1])); };
  if (!is_consistent(exclusions)) return nullptr;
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
  if (rest && rest->empty()) return exclusions[0];

  RetrogradeAnalysis& analysis = filling_.retrograde.emplace(RetrogradeAnalysis{.open_before = open});
  Dfa& at_the_end = exclusions[rules_.game().is_misere ? 1 : 0];
  at_the_end = algebra_.either(at_the_end, algebra_.both(open, rules_.dead_ends()));
  survey();
  algebra_.attempt(rounds_work + 5 * reading_, [&] {
    for (; !rest && analysis.rounds < most_rounds && retrograde_round(exclusions[0], exclusions[1]); ++analysis.rounds)
      survey();
  });
  analysis.open_after = open;
  return rest ? with_hinted_losers(exclusions[0], *rest) : nullptr;
}

std::optional<GrundyValues> Completion::with_hinted_values(const Dfa& least, const Dfa& open,
                                                           const std::vector<Values>& members,
                                                           std::optional<std::int64_t> cap) {
  const Track value = rules_.value_track();
  std::vector<Values> hinted = members;
  for (Values& tracks : hinted) {
    const std::optional<Integer> given = hint(ValueKind::Grundy, tracks);
    if (!given || *given < 0) return std::nullopt;
    tracks.push_back(*given);
  }
  Dfa graph = algebra_.either(algebra_.minus(least, open), atoms_.finite_set(value + 1, hinted));
  if (cap) {
    const Dfa below = algebra_.both(graph, atoms_.track_at_most(value, *cap - 1));
    const Dfa others = algebra_.minus(rules_.positions(), algebra_.exists(value, below));
    graph = algebra_.either(below, algebra_.both(others, atoms_.track_equals(value, *cap)));
  }
  return GrundyValues{Function::from_graph(graph, value, algebra_, atoms_), cap};
}

std::optional<GrundyValues> Completion::values(Exclusions exclusions, const Dfa& losing, bool allows_cap) {
  const Track value = rules_.value_track();
  const auto allowed = [&](const Exclusions& sets) { return algebra_.minus(rules_.positions(), sets[0]); };
  const auto is_consistent = [&](const Exclusions& sets) {
    return algebra_.are_equal(algebra_.exists(value, allowed(sets)), rules_.positions());
  };
  Dfa least;  // Each position with the least value that it may have.
  Dfa open;   // The positions that may have another.
  std::optional<std::vector<Values>> rest;
  const auto survey = [&] {
    const Dfa choices = allowed(exclusions);
    const Dfas smaller_choice = {atoms_.is_less(value + 1, value), algebra_.moved_up(choices, value)};
    least = algebra_.minus(choices, algebra_.exists({value + 1}, smaller_choice));
    open = algebra_.exists(value, algebra_.minus(choices, least));
    rest = few(open);
  };
  if (losing) {
    const Dfa mismatch = algebra_.combine(losing, atoms_.track_at_most(value, 0), std::bit_xor<>());
    exclusions[0] = algebra_.either(exclusions[0], algebra_.both(rules_.positions(), mismatch));
  }
  if (!is_consistent(exclusions)) return std::nullopt;
  survey();
  if (!rest || !rest->empty()) {
    if (!rest) mirror(exclusions, is_consistent);
    Dfa open_before = open;
    exclusions[0] = algebra_.either(exclusions[0], algebra_.minus(rules_.dead_ends(), atoms_.track_at_most(value, 0)));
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

}  // namespace gameproof::automata
