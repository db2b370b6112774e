// The formulas have the shapes of syntax/declaration_printer.cpp and development/plain_games.cpp.
#include "lean/replay/moves.hpp"

#include <fmt/core.h>

#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;

/// What is said of a target, given the gain of the move.
using AtTarget = std::function<Raw(const Place& target, Raw gain)>;

std::vector<std::string> texts_of(const Raws& terms) { return mapped(terms, ground::text_of); }

Raw at_targets(Workbench& bench, const Expr& target, const Raws& scope, const std::function<Raw(const Expr&)>& leaf) {
  if (target.op != Op::If) return leaf(target);
  return make(Shape::Choice, {bench.of(*target.args[0], scope), at_targets(bench, *target.args[1], scope, leaf),
                              at_targets(bench, *target.args[2], scope, leaf)});
}

/// The disjunction of the moves. If `gained` is set, each says that it is the move's gain.
Raw rule_of(Workbench& bench, const Place& place, const AtTarget& at_target, Raw gained = nullptr) {
  const auto by_move = [&](const Move& move) {
    return bench.bind(Shape::Exists, move.variables, [&](const Raws& parameters) {
      const Raws scope = concatenated(place.values(), parameters);
      const Raw gain = move.score ? bench.of(*move.score, scope) : bench.store().number(0);
      Raws parts = bench.conditions(move, scope);
      if (gained != nullptr) parts.push_back(ground::equal(gained, gain));
      parts.push_back(at_targets(bench, *move.target, scope, [&](const Expr& node) {
        return at_target(place.moved_to(bench.place_of(place.game, node, scope).coordinates), gain);
      }));
      return bench.store().all(parts);
    });
  };
  return bench.store().any(mapped(bench.module().games[place.game].moves, by_move));
}

Raw legal_moves(Workbench& bench, const Place& place, const std::function<Raw(const Place&, Raw)>& condition) {
  const Game& game = bench.module().games[place.game];
  const auto at_target = [&](const Place& target, Raw gain) {
    const Raw is_position = splits_heaps(game) ? each_is_position(bench, target) : bench.admits(game, target.values());
    return bench.store().all({is_position, condition(target, gain)});
  };
  const Raws endings = mapped(game.endings, [&](const Ending& at) { return bench.of(*at.condition, place.values()); });
  return bench.store().all({bench.admits(game, place.values()), ground::negation(bench.store().any(endings)),
                            rule_of(bench, place, at_target)});
}

Fact by_moves_lemma(Workbench& bench, const Place& place, const Condition& condition) {
  return {legal_moves(bench, place, [&](const Place& target, Raw /*gain*/) { return condition(target); }),
          fmt::format("({}{} _)", moves_lemma(bench.development(), place.game), arguments_text(place.values()))};
}

/// `∀ variables Q, Pays G p Q (moves)`.
std::string add_gains_lemma(Workbench& bench, const Place& place) {
  const Game& game = bench.module().games[place.game];
  ground::RawStore& store = bench.store();
  const std::string tuple = position_pattern(place.coordinates.size(), false);
  const auto meets = [&](const Place& target, Raw gain) {
    return store.call("(Q " + tuple + " #)", concatenated(target.coordinates, {gain}), true);
  };
  const auto is_target = [&](const Place& target, Raw /*gain*/) {
    return store.call("(q = " + tuple + ")", target.coordinates, true);
  };
  const std::string where = game_text(bench, place) + ' ' + position_text(place);
  const std::string signature =
      fmt::format("{} (Q : {} → Int → Prop) :\n    Replay.Pays {} Q {}", binders_of(place.values()),
                  tuple_type(coordinates_of(game)), where, text_of(legal_moves(bench, place, meets)));
  const std::string proof = fmt::format("Replay.pays {} (fun q => {})\n    (fun q gain => {}) rfl rfl\n    {}", where,
                                        text_of(rule_of(bench, place, is_target)),
                                        text_of(rule_of(bench, place, is_target, store.symbol("gain"))), earns(game));
  return bench.development().add_theorem("gains", signature.substr(1), proof, {"Gameproof.Replay.Scores"});
}

std::string outcome_text(Outcome outcome) {
  return outcome == Outcome::Win ? ".win" : outcome == Outcome::Loss ? ".loss" : ".draw";
}

}  // namespace

std::string game_text(Workbench& bench, const Place& place) {
  return game_at(bench.development(), place.game, texts_of(place.givens)) + (place.is_sum ? ".sum" : "");
}

std::string position_text(const Place& place) {
  const std::string pattern = position_pattern(place.coordinates.size(), place.is_sum);
  return text_of(place.coordinates[0]->store->call(pattern, place.coordinates, false));
}

std::string property_proof(Workbench& bench, const Place& place, GameDemand::Property property) {
  return applied_to(theorem_of(bench.development(), {place.game, property, place.is_sum}), place.givens);
}

std::string decisive_proof(Workbench& bench, const Place& place) {
  return applied_to(decisive_theorem(bench.development(), place.game, place.is_sum), place.givens);
}

Raw each_is_position(Workbench& bench, const Place& heaps) {
  const Game& game = bench.module().games[heaps.game];
  const auto is_position = [&](Raw heap) { return bench.admits(game, concatenated(heaps.givens, {heap})); };
  return bench.store().all(concatenated(mapped(heaps.coordinates, is_position), {bench.store().truth(true)}));
}

Fact some_move_in_heap(Workbench& bench, const Place& heap, const Condition& condition) {
  Fact moves = by_moves_lemma(bench, heap, condition);
  if (!splits_heaps(bench.module().games[heap.game]))
    moves.proof = fmt::format("(Replay.unsplit_heap {})", moves.proof);
  return moves;
}

Fact some_move(Workbench& bench, const Place& place, const Condition& condition) {
  if (!place.is_sum) return by_moves_lemma(bench, place, condition);
  const Raws first = {place.coordinates[0]};
  const Raws others(place.coordinates.begin() + 1, place.coordinates.end());
  const Fact in_first = some_move_in_heap(bench, place.moved_to(first), [&](const Place& parts) {
    return condition(place.moved_to(concatenated(parts.coordinates, others)));
  });
  if (others.empty()) return {in_first.formula, fmt::format("(Replay.single_heap {})", in_first.proof)};
  const Fact in_others = some_move(bench, place.moved_to(others), [&](const Place& parts) {
    return condition(place.moved_to(concatenated(first, parts.coordinates)));
  });
  return {bench.store().all({each_is_position(bench, place), bench.store().any({in_first.formula, in_others.formula})}),
          fmt::format("(Replay.first_heap_or_others {} {})", in_first.proof, in_others.proof)};
}

Fact can_move(Workbench& bench, const Place& place) {
  return some_move(bench, place, [&](const Place& /*target*/) { return bench.store().truth(true); });
}

Fact some_scored_move(Workbench& bench, const Place& place, const std::function<Raw(const Place&, Raw)>& condition) {
  const std::string lemma =
      bench.development().once(fmt::format("gains {}", place.game), [&] { return add_gains_lemma(bench, place); });
  return {legal_moves(bench, place, condition), fmt::format("({}{} _)", lemma, arguments_text(place.values()))};
}

Fact result_is(Workbench& bench, const Place& place, Outcome outcome) {
  const Game& game = bench.module().games[place.game];
  const auto leaf = [&](std::optional<Outcome> named) {
    const bool holds = named.value_or(outcome_without_move(game)) == outcome;
    return Fact{bench.store().truth(holds), fmt::format("(Replay.Yields.{} {} {} {} (by decide))", holds ? "yes" : "no",
                                                        named ? "(some " + outcome_text(*named) + ")" : "none",
                                                        game.is_misere, outcome_text(outcome))};
  };
  Fact rest = leaf(std::nullopt);
  for (auto ending = game.endings.rbegin(); has_named_endings(game) && ending != game.endings.rend(); ++ending) {
    const Raw holds = bench.of(*ending->condition, place.values());
    const Fact here = leaf(ending->outcome);
    const bool is_alike = here.formula == rest.formula;
    rest = {is_alike ? rest.formula : make(Shape::Choice, {holds, here.formula, rest.formula}),
            fmt::format("(Replay.Yields.{} {} {} {})", is_alike ? "alike" : "branch", text_of(holds), here.proof,
                        rest.proof)};
  }
  rest.proof = fmt::format("(show {}.result {} = {} ↔ {} from ({} :))", game_text(bench, place), position_text(place),
                           outcome_text(outcome), text_of(rest.formula), rest.proof);
  return rest;
}

}  // namespace gameproof::lean::replay
