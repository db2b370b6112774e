#include "endless/avoidance.hpp"

#include "core/connectives.hpp"

namespace gameproof::endless {

Avoidance show_avoided(const Arena& arena, Outcome outcome, const Statement& claimed, const Statement& known) {
  Argument argument;
  AvoidedSet set = {claimed.excludes(outcome), known.excludes(outcome)};
  const ExprPtr open = all_of({set.claimed, negation(set.known)});
  if (arena.show_empty(open, argument)) return {argument, set};

  const auto may_be = [&](Outcome asked) {
    return arena.set_of(negation(any_of({claimed.excludes(asked), known.excludes(asked)})));
  };
  const PositionSet may_be_same = may_be(outcome);
  const PositionSet may_be_opposite = may_be(opposite(outcome));
  const PositionSet looking_further = [&](const Exprs& position) {
    return all_of({may_be_opposite(position), arena.forces(opposite(outcome), may_be_same, position)});
  };
  try {
    argument = arena.show_not_forced(outcome, may_be_opposite, open);
    set.look_ahead = LookAhead::OneMove;
  } catch (const NoProof&) {
    argument = arena.show_not_forced(outcome, looking_further, open);
    set.look_ahead = LookAhead::TwoMoves;
  }
  const char* text = outcome == Outcome::Win
                         ? "The mover cannot force a win where {}: after every move, the other player can avoid a loss."
                         : "The mover can avoid a loss where {}: after some move, the other player cannot force a win.";
  return {lists::under(arena.session().line(lists::Inference::Avoidance, text, set.claimed), argument), set};
}

}  // namespace gameproof::endless
