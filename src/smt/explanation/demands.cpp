#include "smt/explanation/demands.hpp"

#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

/// The call, compared with a term that asks about no game.
struct Bound {
  enum class Sense : std::uint8_t { AtMost, AtLeast, Unequal };
  Sense sense;
  Term value;
};

std::optional<Bound> bound_of(Term fact, Term call) {
  const bool is_unequal = fact->kind == Kind::Not && fact[0]->kind == Kind::Zero;
  const std::optional<Term> excess = is_unequal ? fact[0][0] : inequality(fact);
  if (!excess) return std::nullopt;
  for (const auto& [atom, factor] : linear(*excess).parts) {
    if (atom != call || abs(factor) != 1) continue;
    const Term value = call - *excess * factor;
    if (has_subterm(value, is_game_call)) break;
    if (is_unequal) return Bound{Bound::Sense::Unequal, value};
    return Bound{factor > 0 ? Bound::Sense::AtMost : Bound::Sense::AtLeast, value};
  }
  return std::nullopt;
}

Demand outcome_demand(Theory& theory, Term fact, Term call, Demand demand) {
  const GameId game = call->function.index;
  const bool asks_win = is_call(call, Symbol::Win);
  const bool is_on_every_move = asks_win != (fact == call);
  demand.is_on_every_move = is_on_every_move;
  demand.serves = [=, &theory](const Step& step) {
    const Term decides = asks_win ? theory.loses(game, step.parts) : !theory.wins(game, step.parts);
    return is_on_every_move ? !decides : decides;
  };
  const std::vector<Step> steps = theory.steps(call);
  const Terms ways = deciding_ways(theory, call, steps);
  const Term ending_decides = theory.store().any({ways.begin() + std::ssize(steps), ways.end()});
  (is_on_every_move ? demand.ends_badly : demand.ends_well) = ending_decides;
  return demand;
}

/// It is at most a value that no option has. It is at least a bound if, were it less, an option would have it too.
Demand grundy_demand(Theory& theory, const Bound& bound, Demand demand) {
  const Term call = demand.call;
  const bool is_on_every_move = bound.sense == Bound::Sense::AtMost;
  demand.is_on_every_move = is_on_every_move;
  if (bound.sense == Bound::Sense::AtLeast) {
    demand.supposition = ge(call, 0) && lt(call, bound.value);
    demand.value = call;
  }
  demand.serves = [=, value = demand.value, &theory](const Step& step) {
    const Term has_value = eq(theory.grundy(call->function.index, step.parts), value);
    return is_on_every_move ? !has_value : has_value;
  };
  return demand;
}

Demand optimum_demand(Theory& theory, const Bound& bound, bool seeks_greatest, Demand demand) {
  const Term call = demand.call;
  const bool is_at_most = bound.sense == Bound::Sense::AtMost;
  const bool is_on_every_move = is_at_most == seeks_greatest;
  const bool must_win = is_call(call, Symbol::Remoteness) && !seeks_greatest;
  const auto is_within = [=](Term offer) { return is_at_most ? le(offer, bound.value) : le(bound.value, offer); };
  demand.is_on_every_move = is_on_every_move;
  demand.serves = [=, &theory](const Step& step) {
    const Term counts = must_win ? theory.loses(call->function.index, step.parts) : theory.store().truth(true);
    const Term suits = is_within(offer_of(theory, call, step));
    return is_on_every_move ? implies(counts, suits) : counts && suits;
  };
  const Term is_over = !can_move(theory.steps(call), theory.store());
  const Term zero_suits = is_within(theory.store().number(0));
  demand.ends_well = is_over && zero_suits;
  demand.ends_badly = is_over && !zero_suits;
  return demand;
}

}  // namespace

std::optional<Demand> demand_of(Theory& theory, Term fact, Term call, bool seeks_greatest) {
  const Term never = theory.store().truth(false);
  Demand demand = {.call = call, .ends_well = never, .ends_badly = never, .supposition = !never};
  if (is_outcome_call(call)) {
    if (fact != call && fact != !call) return std::nullopt;
    return outcome_demand(theory, fact, call, std::move(demand));
  }
  std::optional<Bound> bound = bound_of(fact, call);
  if (is_call(call, Symbol::Grundy) && fact == is_zero(call)) bound = {Bound::Sense::AtMost, theory.store().number(0)};
  if (!bound) return std::nullopt;
  demand.value = bound->value;
  if (is_call(call, Symbol::Grundy)) return grundy_demand(theory, *bound, std::move(demand));
  if (bound->sense == Bound::Sense::Unequal) return std::nullopt;
  return optimum_demand(theory, *bound, seeks_greatest, std::move(demand));
}

}  // namespace gameproof::smt
