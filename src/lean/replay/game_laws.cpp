// Outcomes, Grundy values and `legal`. The theorems are those of lean/Gameproof/Replay.
#include "lean/replay/game_laws.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "lean/replay/moves.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::equal;
using ground::make;
using ground::negation;
using Property = GameDemand::Property;

constexpr std::size_t most_matched_heaps = 5;

Imports modules_for(const Place& place, const std::string& file) {
  return {"Gameproof.Replay." + file, place.is_sum ? "Gameproof.Replay.Heaps" : "Gameproof.Replay.Outcomes"};
}

/// For `G.Stuck p ∧ G.result p = .win`.
Fact wins_at_once(Workbench& bench, const Place& place) {
  const Fact result = result_is(bench, place, Outcome::Win);
  if (result.formula == bench.store().truth(false))
    return {result.formula, "(Replay.never_ends_as " + result.proof + ")"};
  const Fact moves = can_move(bench, place);
  return {bench.store().all({negation(moves.formula), result.formula}),
          fmt::format("(Replay.ends_as {} {})", moves.proof, result.proof)};
}

Fact win_equation(Workbench& bench, Raw call) {
  const Place place = bench.place_of(call);
  const bool may_draw = has_draws(bench.module().games[place.game]);
  const Fact good = some_move(bench, place, [&](const Place& target) {
    return may_draw ? bench.ask(Op::Lose, target) : negation(bench.ask(Op::Win, target));
  });
  const Fact over = wins_at_once(bench, place);
  const std::string theorem = may_draw ? "win_equation" : "decisive_win_equation " + decisive_proof(bench, place);
  return {equal(call, bench.store().any({good.formula, over.formula})),
          fmt::format("Replay.{} {} {} {}", theorem, position_text(place), good.proof, over.proof),
          modules_for(place, "Outcomes")};
}

Fact lose_equation(Workbench& bench, Raw call) {
  const Place place = bench.place_of(call);
  const Fact escape =
      some_move(bench, place, [&](const Place& target) { return negation(bench.ask(Op::Win, target)); });
  const Fact moves = can_move(bench, place);
  const Fact result = result_is(bench, place, Outcome::Loss);
  return {
      equal(call, bench.store().all({negation(escape.formula), bench.store().any({moves.formula, result.formula})})),
      fmt::format("Replay.lose_equation {} {} {} {}", position_text(place), escape.proof, moves.proof, result.proof),
      modules_for(place, "Outcomes")};
}

/// `short p`, the first arguments of most theorems on Grundy values.
std::string short_at(Workbench& bench, const Place& place) {
  return property_proof(bench, place, Property::Short) + ' ' + position_text(place);
}

Fact reaches(Workbench& bench, const Place& place, Raw value) {
  return some_move(bench, place, [&](const Place& target) { return equal(bench.ask(Op::Grundy, target), value); });
}

Fact grundy_equation(Workbench& bench, Raw call) {
  const Place place = bench.place_of(call);
  const Fact same = reaches(bench, place, call);
  return {bench.store().all({make(Shape::AtMost, {bench.store().number(0), call}), negation(same.formula)}),
          fmt::format("Replay.grundy_missed {} {}", short_at(bench, place), same.proof), modules_for(place, "Grundy")};
}

/// In the shape of Lean's `SameHeaps`.
Raw same_heaps(ground::RawStore& store, const Raws& parts, const Raws& heaps) {
  if (parts.empty()) return store.truth(heaps.empty());
  if (parts.size() > most_matched_heaps) throw NoProof("a move leaves too many heaps to match");
  Raws ways;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    Raws others = heaps;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    ways.push_back(store.all({equal(parts[0], heaps[i]), same_heaps(store, {parts.begin() + 1, parts.end()}, others)}));
  }
  return store.any(concatenated(ways, {store.truth(false)}));
}

Fact legal_equation(Workbench& bench, Raw call) {
  const Place source = bench.place_of(call);
  Place target = source.moved_to({call->args.begin() + std::ssize(source.values()), call->args.end()});
  target.is_sum = bench.callee(call).is_sum;
  if (target.is_sum) {
    const Fact moves = some_move_in_heap(bench, source, [&](const Place& parts) {
      return same_heaps(bench.store(), parts.coordinates, target.coordinates);
    });
    return {equal(call, moves.formula), fmt::format("Replay.leaves_equation {} {}", position_text(target), moves.proof),
            modules_for(target, "Outcomes")};
  }
  const auto is_target = [&](const Raws& coordinates) {
    Raws equations;
    for (std::size_t i = 0; i < coordinates.size(); ++i)
      equations.push_back(equal(coordinates[i], target.coordinates[i]));
    return bench.store().all(equations);
  };
  const Fact moves = some_move(bench, source, [&](const Place& reached) { return is_target(reached.coordinates); });
  const Raw test = bench.bind(Shape::Function, coordinates_of(bench.module().games[source.game]), is_target);
  return {equal(call, moves.formula),
          fmt::format("Replay.legal_equation {} {} {} (fun {} => by simp) {}", position_text(source),
                      position_text(target), text_of(test), position_text(source.moved_to(test->bound)), moves.proof),
          modules_for(target, "Outcomes")};
}

Fact lose_is_not_win(Workbench& bench, Raw call) {
  const Place place = bench.place_of(call);
  return {equal(call, negation(bench.ask(Op::Win, place))), decisive_proof(bench, place) + ' ' + position_text(place)};
}

/// Grundy values add up as nim-sums, and the extreme lengths as numbers. The last heap is taken off.
Fact value_of_heaps(Workbench& bench, Raw call) {
  const Op query = bench.callee(call).op;
  const Place place = bench.place_of(call);
  const std::string theorem = fmt::format("Replay.{}_of_heap", operator_of(query).name);
  const std::string is_short = property_proof(bench, place, Property::Short);
  const Imports imports = {query == Op::Grundy ? "Gameproof.Replay.Heaps" : "Gameproof.Replay.HeapLengths"};
  if (place.coordinates.size() == 1) {
    return {equal(call, bench.ask(query, {place.game, place.givens, place.coordinates})),
            fmt::format("{} {} {}", theorem, is_short, text_of(place.coordinates[0])), imports};
  }
  const Place front = place.moved_to(first_few(place.coordinates, place.coordinates.size() - 1));
  const Place last = place.moved_to({place.coordinates.back()});
  const Raws values = {bench.ask(query, front), bench.ask(query, last)};
  const Raw sum = query == Op::Grundy ? bench.builtin(smt::Symbol::Xor, values) : make(Shape::Add, values);
  return {implies(each_is_position(bench, place), equal(call, sum)),
          fmt::format("{}s {} {} {}", theorem, is_short, position_text(front), position_text(last)), imports};
}

Fact by_call(Workbench& bench, const std::string& kind, Raw call, Fact (*state)(Workbench&, Raw)) {
  return bench.law_of(kind, call, [&](Raw general) { return state(bench, general); });
}

/// A law of the call and of further integers.
Fact with_values(Workbench& bench, const std::string& kind, Raw call, const Raws& values,
                 const std::function<Fact(Raw general, const Raws& further)>& state) {
  const std::string key = fmt::format("{} {} {}", kind, values.size(), call->text);
  return bench.law(key, concatenated(call->args, values), [&](const Raws& variables) {
    return state(rebuild(call, first_few(variables, call->args.size())),
                 {variables.begin() + std::ssize(call->args), variables.end()});
  });
}

}  // namespace

Fact equation(Workbench& bench, Raw call) {
  const Op query = bench.callee(call).op;
  if (query == Op::Grundy) return by_call(bench, "equation", call, grundy_equation);
  if (!call->is_truth) return optimum_equation(bench, call);
  return by_call(bench, "equation", call, query == Op::Win ? win_equation : lose_equation);
}

Facts meaning(Workbench& bench, Raw call) {
  const Op query = bench.callee(call).op;
  const Place place = bench.place_of(call);
  const Game& game = bench.module().games[place.game];
  if (query == Op::Legal) return {by_call(bench, "meaning", call, legal_equation)};
  if (query == Op::Lose && !has_draws(game)) return {by_call(bench, "meaning", call, lose_is_not_win)};
  if (query == Op::Win && place.is_sum) return {grundy_and_win(bench, bench.ask(Op::Grundy, place))};
  const bool is_compound = place.is_sum && (place.coordinates.size() > 1 || !splits_heaps(game));
  if (is_compound && is_one_of(query, {Op::Grundy, Op::Shortest, Op::Longest})) {
    return {by_call(bench, "meaning", call, value_of_heaps)};
  }
  return {};
}

Fact exclusion(Workbench& bench, Raw outcome_call) {
  const Place place = bench.place_of(outcome_call);
  return {implies(bench.ask(Op::Win, place), negation(bench.ask(Op::Lose, place))),
          fmt::format("(@Game.Win.not_lose _ {} {})", game_text(bench, place), position_text(place)),
          {"Gameproof.Theory.Outcomes"}};
}

Fact grundy_and_win(Workbench& bench, Raw grundy_call) {
  return bench.law_of("grundy and win", grundy_call, [&](Raw call) {
    const Place place = bench.place_of(call);
    const Raw zero = bench.store().number(0);
    return Fact{bench.store().all(
                    {make(Shape::AtMost, {zero, call}), equal(bench.ask(Op::Win, place), negation(equal(call, zero)))}),
                fmt::format("Replay.grundy_and_outcomes {} (fun _ => rfl) {}",
                            property_proof(bench, place, Property::Short), position_text(place)),
                modules_for(place, "Grundy")};
  });
}

Fact smaller_value(Workbench& bench, Raw grundy_call, Raw value) {
  return with_values(bench, "smaller", grundy_call, {value}, [&](Raw call, const Raws& further) {
    const Place place = bench.place_of(call);
    const Fact reached = reaches(bench, place, further[0]);
    const Raws is_below = {make(Shape::AtMost, {bench.store().number(0), further[0]}),
                           make(Shape::Less, {further[0], call})};
    return Fact{
        under(is_below, reached.formula),
        fmt::format("Replay.grundy_reached {} {} {}", short_at(bench, place), text_of(further[0]), reached.proof),
        modules_for(place, "Grundy")};
  });
}

Fact option_bound(Workbench& bench, Raw grundy_call, const Raws& values) {
  return with_values(bench, "bound", grundy_call, values, [&](Raw call, const Raws& listed) {
    const Place place = bench.place_of(call);
    ground::RawStore& store = bench.store();
    const Fact other = some_move(bench, place, [&](const Place& target) {
      const auto differs = [&](Raw value) { return negation(equal(bench.ask(Op::Grundy, target), value)); };
      return store.all(concatenated(mapped(listed, differs), {store.truth(true)}));
    });
    return Fact{store.any({other.formula, make(Shape::AtMost, {call, store.number(listed.size())})}),
                fmt::format("Replay.grundy_bounded {} [{}] {}", short_at(bench, place),
                            joined(mapped(listed, ground::text_of)), other.proof),
                modules_for(place, "Grundy")};
  });
}

}  // namespace gameproof::lean::replay
