// That an exchange keeps positions, moves and endings is a claim of its own, which any method may prove.
#include <fmt/core.h>

#include "lean/replay/game_laws.hpp"
#include "lean/replay/moves.hpp"
#include "lean/rules/measures.hpp"

namespace gameproof::lean::replay {
namespace {

using Property = GameDemand::Property;

struct Exchange {
  std::size_t first;
  std::size_t second;

  template <typename Item>
  std::vector<Item> operator()(std::vector<Item> values) const {
    std::swap(values[first], values[second]);
    return values;
  }
};

/// In the shape of result_is().
ExprPtr has_result(const Game& game, const Exprs& position, Outcome outcome) {
  ExprPtr rest = make_truth(outcome_without_move(game) == outcome);
  for (auto ending = game.endings.rbegin(); has_named_endings(game) && ending != game.endings.rend(); ++ending) {
    const ExprPtr here = make_truth(outcome_at(game, *ending) == outcome);
    if (!same(*here, *rest))
      rest = make(Op::If, {substitute(ending->condition, position, position.size()), here, rest});
  }
  return rest;
}

/// `∀ variables, position → position of the image ∧ (same wins ∧ same losses)`.
std::string keeps_positions(Development& development, GameId id, Exchange exchange) {
  const Game& game = development.module().games[id];
  const Exprs position = make_variables(game.variables);
  const auto is_position = [&](const Exprs& values) {
    return make_game_query(Op::Position, id, {make(Op::Tuple, values)});
  };
  const auto agree_on = [&](Outcome outcome) {
    return make(Op::Iff, {has_result(game, exchange(position), outcome), has_result(game, position, outcome)});
  };
  const ExprPtr body =
      make(Op::And, {is_position(exchange(position)), agree_on(Outcome::Win), agree_on(Outcome::Loss)});
  return development.prove(closed_claim("symmetry of " + game.name, game.variables, is_position(position), body));
}

/// `∀ variables, target, legal → legal between the images`.
std::string keeps_moves(Development& development, GameId id, Exchange exchange) {
  const Game& game = development.module().games[id];
  const std::vector<Variable> variables = concatenated(game.variables, coordinates_of(game));
  const Exprs all = make_variables(variables);
  const Exprs source = first_few(all, game.variables.size());
  const Exprs target = concatenated(first_few(all, game.givens.size()), {all.begin() + std::ssize(source), all.end()});
  const auto is_legal = [&](const Exprs& from, const Exprs& to) {
    return make_game_query(Op::Legal, id, {make(Op::Tuple, from), make(Op::Tuple, to)});
  };
  return development.prove(closed_claim("symmetry of " + game.name, variables, is_legal(source, target),
                                        is_legal(exchange(source), exchange(target))));
}

Place image_of(const Place& place, Exchange exchange) {
  const Raws values = exchange(place.values());
  return place.moved_to({values.begin() + std::ssize(place.givens), values.end()});
}

/// `∀ givens, Replay.Symmetry G image`.
std::string add_symmetry(Workbench& bench, const Place& place, Exchange exchange) {
  Development& development = bench.development();
  const Place image = image_of(place, exchange);
  const Raws slots = bench.slots(place.values().size() + place.coordinates.size());
  const Place target = place.moved_to({slots.end() - std::ssize(place.coordinates), slots.end()});
  const std::string kept = applied_to(keeps_positions(development, place.game, exchange), place.values());
  const auto results = [&](Outcome outcome) {
    return result_is(bench, image, outcome).proof + ' ' + result_is(bench, place, outcome).proof;
  };
  const std::string signature = fmt::format("{} : Replay.Symmetry {} fun {} => {}", binders_of(place.givens),
                                            game_text(bench, place), position_text(place), position_text(image));
  const std::string proof = fmt::format(
      "⟨fun {0} => rfl, fun {0} {1} => {2}, fun {0} h => ({3} h).1,\n    fun {0} h => Replay.same_outcome {4} {5} ({3} "
      "h).2⟩",
      position_text(place), position_text(target), applied_to(keeps_moves(development, place.game, exchange), slots),
      kept, results(Outcome::Win), results(Outcome::Loss));
  return development.add_theorem("symmetry", signature.substr(1), proof,
                                 {"Gameproof.Replay.Symmetry", "Gameproof.Replay.Outcomes"});
}

}  // namespace

Fact symmetry(Workbench& bench, Raw call, std::size_t first, std::size_t second) {
  const Op query = bench.callee(call).op;
  if (query == Op::Score) throw NoProof("its proof needs a symmetry of scores");
  const Exchange exchange = {first, second};
  const std::string kind = fmt::format("symmetry {} {}", first, second);
  return bench.law_of(kind, call, [&](Raw general) {
    const Place place = bench.place_of(general);
    const std::string theorem = bench.development().once(fmt::format("{} of {}", kind, place.game),
                                                         [&] { return add_symmetry(bench, place, exchange); });
    Raws premises = {bench.admits(bench.module().games[place.game], place.values())};
    if (query == Op::Remoteness)
      premises.push_back(bench.store().any({bench.ask(Op::Win, place), bench.ask(Op::Lose, place)}));
    const Property needed = query == Op::Remoteness ? Property::FiniteOptions : Property::Short;
    return Fact{under(premises, ground::equal(general, bench.ask(query, image_of(place, exchange)))),
                fmt::format("{}.{} {} {}", applied_to(theorem, place.givens), operator_of(query).name,
                            general->is_truth ? "" : property_proof(bench, place, needed), position_text(place))};
  });
}

}  // namespace gameproof::lean::replay
