#include "automata/games/optima.hpp"

namespace gameproof::automata {
namespace {

/// Compares sums of the tracks below `end`.
class Arithmetic : public Scope {
 public:
  Arithmetic(Theory& theory, Track end) : Scope(theory.algebra, theory.atoms) {
    while (track_count() < end) new_track();
  }
};

}  // namespace

OptimumEquation::OptimumEquation(Rules& rules, ValueKind kind, Coding coding, Outcomes outcomes)
    : rules_(rules),
      kind_(kind),
      coding_(coding),
      outcomes_(std::move(outcomes)),
      domain_(rules.positions()),
      value_tracks_(consecutive_tracks(width_of(coding), rules.value_track())) {
  GAMEPROOF_REQUIRE(is_optimum(kind) && (kind == ValueKind::Score) == (coding == Coding::Signed));
  if (kind == ValueKind::Remoteness) domain_ = algebra_.minus(domain_, outcomes_.drawing);
}

/// It rises with the value.
Linear OptimumEquation::held_from(Track first) const {
  return coding_ == Coding::Signed ? on_track(first) - on_track(first + 1) : on_track(first);
}

/// Keeps the values whose product with `sign` is least.
Dfa OptimumEquation::extreme(const Dfa& graph, int sign) {
  const Track own = rules_.value_track();
  const Tracks rival = consecutive_tracks(width_of(coding_), own + width_of(coding_));
  Arithmetic arithmetic(rules_.theory(), rival.back() + 1);
  const Dfa is_beaten = arithmetic.at_most(Integer(sign) * held_from(rival[0]) + 1, Integer(sign) * held_from(own));
  const Dfa rivals = algebra_.place(graph, concatenated(consecutive_tracks(own), rival));
  const Dfa is_valid = valid_codes(coding_, own, rules_.theory());
  return algebra_.minus(graph, algebra_.exists(rival, {rivals, algebra_.both(is_valid, is_beaten)}));
}

Dfa OptimumEquation::offers_of(const Step& step, const Dfa& graph) {
  Dfas sets = step.conditions;
  Tracks hidden = step.hidden;
  Linear later;  // The sum of what the parts hold.
  Track unused = step.first_unused;
  for (const Tracks& part : step.parts) {
    const Tracks code = consecutive_tracks(width_of(coding_), unused);
    sets.push_back(algebra_.place(graph, concatenated(part, code)));
    hidden.insert(hidden.end(), code.begin(), code.end());
    later = later + held_from(unused);
    unused += width_of(coding_);
  }
  Linear offer = later + 1;
  if (kind_ == ValueKind::Score) offer = step.gain - later;
  if (coding_ == Coding::Power) offer = Integer(algebra_.numeration().base) * later;

  const Track own = rules_.value_track();
  Arithmetic arithmetic(rules_.theory(), unused);
  sets.push_back(algebra_.both(valid_codes(coding_, own, rules_.theory()), arithmetic.equal(held_from(own), offer)));
  return algebra_.exists(std::move(hidden), std::move(sets));
}

/// Each of `sources`, with the value that each of its moves into the domain of `graph` would give it.
/// Requires positions that have a move.
Dfa OptimumEquation::offers(const Dfa& sources, const Dfa& graph) {
  if (algebra_.is_empty(sources)) return algebra_.truth(false);
  const std::vector<Step>& steps = kind_ == ValueKind::Score ? rules_.scored_steps() : rules_.steps();
  return algebra_.any(mapped(steps, [&](const Step& step) { return algebra_.both(sources, offers_of(step, graph)); }));
}

Dfa OptimumEquation::right_side(const Dfa& from, const Dfa& graph) {
  const Values zero = encoded(coding_, 0, algebra_.numeration()).value();
  const Dfa is_zero = algebra_.place(rules_.theory().atoms.finite_set(zero.size(), {zero}), value_tracks_);
  const Dfa at_the_end = algebra_.all({from, rules_.dead_ends(), is_zero});
  const Dfa live = algebra_.minus(from, rules_.dead_ends());
  if (kind_ == ValueKind::Shortest) return algebra_.either(at_the_end, least(offers(live, graph)));
  if (kind_ != ValueKind::Remoteness) return algebra_.either(at_the_end, greatest(offers(live, graph)));

  const Dfa& losing = outcomes_.losing;
  const Dfa hurried = least(offers(algebra_.minus(live, losing), algebra_.both(losing, graph)));
  const Dfa delayed = greatest(offers(algebra_.both(live, losing), graph));
  return algebra_.any({at_the_end, hurried, delayed});
}

Dfa OptimumEquation::independent_part(const Dfa& open) {
  if (kind_ != ValueKind::Remoteness) return algebra_.minus(open, rules_.has_option(open, open));
  const Dfa losers = algebra_.both(open, outcomes_.losing);
  return algebra_.minus(open, algebra_.either(rules_.has_option(losers, open), rules_.has_option(open, losers)));
}

Dfa OptimumEquation::faults(const Dfa& graph) {
  const Dfa without_value = algebra_.minus(domain_, algebra_.exists(value_tracks_, {graph}));
  const Dfa differs = algebra_.combine(graph, right_side(domain_, graph), std::bit_xor<>());
  return algebra_.either(without_value, algebra_.exists(value_tracks_, {differs}));
}

}  // namespace gameproof::automata
