// The laws of game_laws.hpp on lengths of play and scores.
#include <fmt/core.h>

#include "lean/replay/game_laws.hpp"
#include "lean/replay/moves.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::equal;
using ground::make;
using ground::negation;
using Property = GameDemand::Property;

Imports modules_for(const Place& place) {
  return {"Gameproof.Replay.Lengths", place.is_sum ? "Gameproof.Replay.Heaps" : "Gameproof.Replay.Outcomes"};
}

bool is_remoteness(Workbench& bench, Raw call) { return bench.callee(call).op == Op::Remoteness; }

/// What the theorems on this length ask of the game.
std::string premise_for(Workbench& bench, Raw call) {
  return property_proof(bench, bench.place_of(call),
                        is_remoteness(bench, call) ? Property::FiniteOptions : Property::Short);
}

Raw is_decided(Workbench& bench, const Place& place) {
  return bench.store().any({bench.ask(Op::Win, place), bench.ask(Op::Lose, place)});
}

/// The proof is the last arguments of a theorem on the best offer.
Fact best_offer(Workbench& bench, Raw call, const Fact& better, const Fact& attains) {
  const Place place = bench.place_of(call);
  ground::RawStore& store = bench.store();
  const Fact moves = can_move(bench, place);
  const Raw is_over = store.all({negation(moves.formula), equal(call, store.number(0))});
  return {store.all({negation(better.formula), store.any({is_over, attains.formula})}),
          fmt::format("{} {} {} {}", position_text(place), moves.proof, better.proof, attains.proof)};
}

enum class Aim : std::uint8_t { Greatest, Least, LeastThatWins };

Fact best_length(Workbench& bench, Raw call, Aim aim, std::string_view theorem) {
  const auto some_offer = [&](const std::function<Raw(Raw)>& test) {
    return some_move(bench, bench.place_of(call), [&](const Place& target) {
      const Raw meets = test(make(Shape::Add, {bench.ask(bench.callee(call).op, target), bench.store().number(1)}));
      return aim == Aim::LeastThatWins ? bench.store().all({bench.ask(Op::Lose, target), meets}) : meets;
    });
  };
  const Fact better = some_offer([&](Raw offer) {
    return make(Shape::Less, aim == Aim::Greatest ? Raws{call, offer} : Raws{offer, call});
  });
  const Fact best = best_offer(bench, call, better, some_offer([&](Raw offer) { return equal(call, offer); }));
  return {best.formula, fmt::format("(Replay.{} {} {})", theorem, premise_for(bench, call), best.proof),
          modules_for(bench.place_of(call))};
}

Fact remoteness_equation(Workbench& bench, Raw call) {
  const Place place = bench.place_of(call);
  const Fact winner = best_length(bench, call, Aim::LeastThatWins, "winner_equation");
  const Fact loser = best_length(bench, call, Aim::Greatest, "loser_equation");
  return {bench.store().all(
              {implies(bench.ask(Op::Win, place), winner.formula), implies(bench.ask(Op::Lose, place), loser.formula)}),
          fmt::format("And.intro {} {}", winner.proof, loser.proof), winner.imports};
}

Fact score_equation(Workbench& bench, Raw call) {
  const Place place = bench.place_of(call);
  const auto some_offer = [&](Shape comparison) {
    return some_scored_move(bench, place, [&](const Place& target, Raw gain) {
      return make(comparison, {call, make(Shape::Subtract, {gain, bench.ask(Op::Score, target)})});
    });
  };
  const Fact better = some_offer(Shape::Less);
  const Fact best = best_offer(bench, call, better, some_offer(Shape::Equal));
  const std::string is_short = property_proof(bench, place, Property::Short);
  return {best.formula,
          fmt::format("Replay.score_equation {} {} {}", is_short, property_proof(bench, place, Property::BoundedGains),
                      best.proof),
          {"Gameproof.Replay.Scores"}};
}

}  // namespace

Fact optimum_equation(Workbench& bench, Raw optimum_call) {
  return bench.law_of("equation", optimum_call, [&](Raw call) {
    const Op query = bench.callee(call).op;
    if (query == Op::Shortest) return best_length(bench, call, Aim::Least, "shortest_equation");
    if (query == Op::Longest) return best_length(bench, call, Aim::Greatest, "longest_equation");
    return query == Op::Score ? score_equation(bench, call) : remoteness_equation(bench, call);
  });
}

Fact length_is_natural(Workbench& bench, Raw length_call) {
  return bench.law_of("natural", length_call, [&](Raw call) {
    const Place place = bench.place_of(call);
    const Raw is_natural = make(Shape::AtMost, {bench.store().number(0), call});
    return Fact{is_remoteness(bench, call) ? implies(is_decided(bench, place), is_natural) : is_natural,
                fmt::format("{}.{}_nonneg (p := {})", premise_for(bench, call), operator_of(bench.callee(call).op).name,
                            position_text(place)),
                modules_for(place)};
  });
}

Fact zero_length(Workbench& bench, Raw length_call) {
  return bench.law_of("zero", length_call, [&](Raw call) {
    const Place place = bench.place_of(call);
    const Fact moves = can_move(bench, place);
    const Raw law = equal(equal(call, bench.store().number(0)), negation(moves.formula));
    const bool is_guarded = is_remoteness(bench, call);
    const std::string proof = fmt::format("({}.{}_eq_zero {}).trans (Replay.stuck_iff {})", premise_for(bench, call),
                                          operator_of(bench.callee(call).op).name,
                                          is_guarded ? "decided" : position_text(place), moves.proof);
    if (!is_guarded) return Fact{law, proof, modules_for(place)};
    return Fact{implies(is_decided(bench, place), law), "fun decided => " + proof, modules_for(place)};
  });
}

Fact remoteness_parity(Workbench& bench, Raw remoteness_call) {
  return bench.law_of("parity", remoteness_call, [&](Raw call) {
    const Place place = bench.place_of(call);
    ground::RawStore& store = bench.store();
    const bool is_misere = bench.module().games[place.game].is_misere;
    const auto has_parity = [&](Op outcome, bool is_odd) {
      const Raw parity = bench.builtin(smt::Symbol::Remainder, {call, store.number(2)});
      return implies(bench.ask(outcome, place), equal(parity, store.number(is_odd ? 1 : 0)));
    };
    const Fact never = result_is(bench, place, is_misere ? Outcome::Loss : Outcome::Win);
    if (never.formula != store.truth(false)) throw NoProof("an ending breaks the parity of the remoteness");
    // A sum has no endings, so what holds of one list holds of all by definition.
    const std::string everywhere =
        fmt::format("(fun {} => {})", place.is_sum ? "_" : position_text(place), never.proof);
    return Fact{store.all({has_parity(Op::Win, !is_misere), has_parity(Op::Lose, is_misere)}),
                fmt::format("Replay.{}_parity {} {} {}", is_misere ? "misere" : "normal", premise_for(bench, call),
                            everywhere, position_text(place)),
                modules_for(place)};
  });
}

Fact length_order(Workbench& bench, Raw remoteness_call) {
  return bench.law_of("order", remoteness_call, [&](Raw call) {
    const Place place = bench.place_of(call);
    const Raw is_between = bench.store().all({make(Shape::AtMost, {bench.ask(Op::Shortest, place), call}),
                                              make(Shape::AtMost, {call, bench.ask(Op::Longest, place)})});
    return Fact{implies(is_decided(bench, place), is_between),
                property_proof(bench, place, Property::Short) + ".remoteness_between", modules_for(place)};
  });
}

}  // namespace gameproof::lean::replay
