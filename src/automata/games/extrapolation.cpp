// Completes a solution without the rules, where infinitely many positions are open: the evaluator gives the values of
// those with few digits, and an automaton is extrapolated from them. Like any completion, it is only a candidate.
#include <algorithm>

#include "automata/games/completion.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_sampled = 400'000;
constexpr std::size_t longest_sampled = 16;
/// A guess must outlive one more digit, in a sample that has either this many positions or this many digits.
constexpr std::size_t enough_positions = 400;
constexpr std::size_t enough_digits = 10;

/// The smallest automaton that merging states gives, of those that agree with `sample` on `seen`. It may be null.
Dfa generalised(const Dfa& sample, const Dfa& seen, std::size_t length, Algebra& algebra) {
  Dfa best;
  for (std::size_t depth = 1; depth < length; ++depth) {
    const Dfa guess = extrapolate(sample, depth, algebra.budget());
    if (best && guess->size() >= best->size()) continue;
    if (algebra.are_equal(algebra.both(seen, guess), sample)) best = guess;
  }
  return best;
}

}  // namespace

Dfa Completion::extrapolated(const Dfa& open, ValueKind kind, const std::function<bool(const Integer&)>& is_kept) {
  TraceStep step(algebra_.budget(), "extrapolate the open positions");
  const Track value = rules_.value_track();
  // Most claims leave open what no small automaton gives, and should not pay much for that.
  const Work last_work = algebra_.budget().spent() + algebra_.budget().remaining() / 12;
  const auto is_too_costly = [&] { return algebra_.budget().spent() > last_work; };
  std::vector<Values> kept;
  std::size_t sampled = 0;
  Dfa unseen = open;
  Dfa last_guess;
  for (std::size_t length = 1; length <= longest_sampled && !is_too_costly(); ++length) {
    const Dfa layer = algebra_.both(unseen, atoms_.at_most_digits(value, length));
    unseen = algebra_.minus(unseen, layer);
    auto members = rules_.coordinates().members(layer, most_sampled - sampled, algebra_, atoms_);
    if (!members) return nullptr;
    sampled += members->size();
    for (Values& tracks : *members) {
      const auto given = hints_.value(game_, kind, rules_.coordinates().gather(tracks, algebra_.budget()));
      if (!given || *given < 0 || is_too_costly()) return nullptr;
      if (is_kept(*given)) kept.emplace_back(std::move(tracks)).push_back(*given);
    }

    const Dfa seen = algebra_.both(open, atoms_.at_most_digits(value + 1, length));
    const Dfa sample = algebra_.canonical(algebra_.both(seen, atoms_.finite_set(value + 1, kept)));
    Dfa guess = generalised(sample, seen, length, algebra_);
    if (guess) guess = least_values(algebra_.both(open, guess));
    const bool is_ample = sampled >= enough_positions || length >= enough_digits;
    if (is_ample && guess && last_guess && algebra_.are_equal(guess, last_guess)) {
      step.set_result("settled on " + std::to_string(sampled) + " positions");
      filling_.sampled = sampled;
      return guess;
    }
    last_guess = guess;
  }
  return nullptr;
}

std::optional<Outcomes> Completion::with_extrapolated_outcomes(const Outcomes& known, const Dfa& open) {
  const Track value = rules_.value_track();
  const auto is_no_win = [](const Integer& outcome) { return outcome != gameproof::value_of(Outcome::Win); };
  const Dfa graph = extrapolated(open, ValueKind::Outcome, is_no_win);
  if (!graph) return std::nullopt;
  const auto having = [&](Outcome outcome) {
    return algebra_.exists({value}, {graph, atoms_.track_equals(value, gameproof::value_of(outcome))});
  };
  return Outcomes{algebra_.either(known.losing, having(Outcome::Loss)),
                  algebra_.either(known.drawing, having(Outcome::Draw))};
}

/// The values that a statement tells apart, but for a few positions, lie below this. Empty if they have no end.
std::optional<std::int64_t> Completion::stated_cap(const Dfa& excluded) {
  const Track value = rules_.value_track();
  const auto without = [&](std::int64_t number) {
    return algebra_.exists({value}, {excluded, atoms_.track_equals(value, number)});
  };
  Dfa above = without(greatest_cap + 1);
  for (std::int64_t cap = greatest_cap + 1; cap > 1; --cap) {
    const Dfa below = without(cap - 1);
    if (!few(algebra_.combine(above, below, std::bit_xor<>()))) {
      return cap > greatest_cap ? std::nullopt : std::optional(cap);
    }
    above = below;
  }
  return 1;
}

std::optional<GrundyValues> Completion::with_extrapolated_values(const Dfa& least, Dfa open, const Dfa& excluded,
                                                                 bool allows_cap) {
  const Track value = rules_.value_track();
  const std::optional<std::int64_t> cap = stated_cap(excluded);
  if (cap) open = algebra_.both(open, algebra_.exists({value}, {least, atoms_.track_at_most(value, *cap - 1)}));

  std::optional<GrundyValues> found;
  if (const std::optional<std::vector<Values>> members = few(open)) {
    found = with_hinted_values(least, open, *members, cap);
  } else if (const Dfa graph =
                 extrapolated(open, ValueKind::Grundy, [&](const Integer& n) { return !cap || n < *cap; })) {
    found = capped(algebra_.either(algebra_.minus(least, open), graph), cap);
  }
  if (!found || !algebra_.are_equal(found->function.domain, rules_.positions())) return std::nullopt;
  // A cap that no position reaches hides nothing.
  if (cap && algebra_.is_empty(algebra_.both(found->function.graph, atoms_.track_equals(value, *cap))))
    found->cap.reset();
  return allows_cap || !found->cap ? found : std::nullopt;
}

}  // namespace gameproof::automata
