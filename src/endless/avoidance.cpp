#include "endless/avoidance.hpp"

#include "core/connectives.hpp"

namespace gameproof::endless {
namespace {

Argument show_avoided(const Arena& arena, Outcome outcome, const Statement& claimed, const Statement& known) {
  Argument argument;
  const ExprPtr open = all_of({claimed.excludes(outcome), negation(known.excludes(outcome))});
  if (arena.show_empty(open, argument)) return argument;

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
  } catch (const NoProof&) {
    argument = arena.show_not_forced(outcome, looking_further, open);
  }
  const char* text = outcome == Outcome::Win
                         ? "The mover cannot force a win where {}: after every move, the other player can avoid a loss."
                         : "The mover can avoid a loss where {}: after some move, the other player cannot force a win.";
  return lists::under(arena.session().line(lists::Inference::Avoidance, text, claimed.excludes(outcome)), argument);
}

}  // namespace

Argument show_avoidance(const Arena& arena, const Statement& claimed, const Statement& known) {
  Argument argument = show_avoided(arena, Outcome::Loss, claimed, known);
  lists::append(argument, show_avoided(arena, Outcome::Win, claimed, known));
  return argument;
}

}  // namespace gameproof::endless
