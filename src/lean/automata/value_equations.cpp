// The equations of Grundy values and of lengths of play, as formulas in a candidate.
#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/automata/solutions.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::machines {
namespace {

using enum GameDemand::Property;

const Imports sums = {"Gameproof.Theory.SpragueGrundy"};

ExprPtr is_natural(const ExprPtr& term) { return make(Op::LessEqual, {make_number(0), term}); }
ExprPtr plus_one(const ExprPtr& term) { return make(Op::Add, {term, make_number(1)}); }

/// What Lean's `xorOf` unfolds to.
ExprPtr nim_sum(const Subject& subject, const Exprs& heaps, const Property& value) {
  const Exprs parts = parts_of(subject.game, *make(Op::Heaps, heaps));
  ExprPtr sum = make_number(0);
  for (std::size_t i = parts.size(); i-- > 0;) sum = make(Op::Xor, {value(parts[i]->args), sum});
  return sum;
}

}  // namespace

Solutions::Rule Solutions::grundy_graph_rule(const Subject& subject, const Solved& solved) {
  const std::size_t width = subject.width;
  const DefinitionId graph = candidates_.set(solved.candidate, solved.coordinates.width() + 1);
  const auto has_value = [&](std::size_t value) -> Property {
    const ExprPtr power = make(Op::Power, {make_number(proof_.numeration.base), slot(value)});
    return [&, code = solved.coding == automata::Coding::Power ? power : slot(value)](const Exprs& at) {
      return candidates_.call(graph, concatenated(on_tracks(solved.coordinates, at), {code}));
    };
  };
  const ExprPtr value = slot(width);
  const ExprPtr is_small = solved.cap ? make(Op::Less, {value, make_number(*solved.cap)}) : make_truth(true);
  const ExprPtr inside = make(Op::And, {subject.query(Op::Position), is_natural(value), is_small});
  const ExprPtr here = has_value(width)(subject.values);
  return add_rule(width + 1, inside, make(Op::Equal, {subject.query(Op::Grundy), value}), here, [&] {
    const std::string is_short = subject.is(Short);
    const ExprPtr reaches_each =
        make_quantifier(Op::Forall, width + 1, {{.name = "w"}}, make(Op::Less, {slot(width + 1), value}),
                        subject.some_option(width + 2, has_value(width + 1)));
    const ExprPtr is_mex = make(Op::And, {denied(subject.some_option(width + 1, has_value(width))), reaches_each});
    const std::string obeys = decide_inside(width + 1, inside, make(Op::Iff, {here, is_mex}));
    const Texts names = slot_names(width + 1);
    return fmt::format(
        "Automata.grundy_graph {0} (fun p w => {1} p) (fun {2} => {3}) (fun _ _ => {4})\n"
        "    (fun {5} {2} inside => Automata.mex_equation (fun w => {6}) {7}) {5} {2} inside",
        is_short, subject.predicate(has_value(width), {"w"}), names.back(), text(is_small, names),
        solved.cap ? "Int.lt_trans" : "fun _ => id", subject.position, subject.options_proof(has_value(width), {"w"}),
        obeys);
  });
}

Solutions::Rule Solutions::grundy_value_rule(const Subject& subject, const Solved& solved) {
  if (solved.cap) return {};
  const bool is_power = solved.coding == automata::Coding::Power;
  if (!is_power && !candidates_.function(solved.candidate, solved.coordinates.width())) return {};  // The graph serves.
  const ExprPtr inside = subject.query(Op::Position);
  const ExprPtr value = function_of(solved.candidate, solved.coding, solved.coordinates, inside)(subject.values);
  return add_rule(subject.width, inside, subject.query(Op::Grundy), value, [&] {
    const Rule graph = grundy_graph_rule(subject, solved);
    const Exprs arguments = concatenated(subject.values, {value});
    const ExprPtr fits = substitute(make(Op::And, {graph.guard, graph.replacement}), arguments, subject.width);
    const std::string known = decide_inside(subject.width, inside, fits);
    const Texts at = concatenated(subject.names, {text(value, subject.names), known + ".1"});
    return fmt::format("{}.2 {}.2", applied(graph.theorem, at), known);
  });
}

Solutions::Rule Solutions::split_heap_rule(const Subject& subject, const Solved& solved) {
  const std::size_t width = subject.width;
  const ExprPtr inside = subject.query(Op::Position);
  const Property value_of = function_of(solved.candidate, solved.coding, solved.coordinates, inside);
  const ExprPtr value = value_of(subject.values);
  const auto prove = [&] {
    const std::string is_short = subject.is(Short, true);
    const ExprPtr reaches = subject.some_option(width + 1, [&](const Exprs& heaps) {
      return make(Op::Equal, {nim_sum(subject, heaps, value_of), slot(width)});
    });
    const ExprPtr is_mex =
        make_quantifier(Op::Forall, width, {{.name = "v"}}, make(Op::LessEqual, {slot(width), value}),
                        make(Op::Iff, {reaches, make(Op::Less, {slot(width), value})}));
    const std::string obeys = decide_inside(width, inside, make(Op::And, {is_natural(value), is_mex}));
    const std::string function = subject.predicate(value_of);
    const std::string nim_value = fmt::format("(fun parts => xorOf (parts.map {}) = v)", function);
    return fmt::format(
        "HeapGame.grundy_unique {0} {1}\n    (fun {2} inside => Automata.heap_equation (fun v => {3}) {4}) {2} inside",
        is_short, function, subject.position,
        applied(moves_lemma(development_, subject.id), concatenated(subject.names, {nim_value})), obeys);
  };
  return add_rule(width, inside, subject.query(Op::Grundy), value, prove, sums);
}

Solutions::Rule Solutions::heaps_rule(const Subject& subject, Op query, std::size_t heaps) {
  if (heaps == 0 || subject.game.is_misere || !is_one_of(query, {Op::Win, Op::Lose, Op::Grundy})) return {};
  const std::size_t givens = subject.game.givens.size();
  const Texts names = slot_names(givens + heaps);
  Exprs row;
  Exprs positions;
  for (std::size_t heap = 0; heap < heaps; ++heap) {
    const Exprs at = concatenated(first_few(subject.values, givens), {slot(givens + heap)});
    row = concatenated(row, at);
    positions.push_back(subject.query(Op::Position, at));
  }
  const auto ask = [&](Op op) {
    return make_game_query(op, subject.id, {make(heaps == 1 ? Op::Tuple : Op::Heaps, row)});
  };
  const std::string list = "[" + joined({names.begin() + std::ssize(subject.game.givens), names.end()}) + "]";
  if (query != Op::Grundy) {
    const ExprPtr by_value = make(query == Op::Win ? Op::NotEqual : Op::Equal, {ask(Op::Grundy), make_number(0)});
    return add_rule(names.size(), nullptr, ask(query), by_value, [&] {
      return fmt::format("(Game.Short.outcomes_by_grundy {} (fun _ => rfl) {}).{}", subject.is(Short, true), list,
                         query == Op::Win ? 1 : 2);
    });
  }
  const ExprPtr sum = nim_sum(subject, row, [&](const Exprs& at) { return subject.query(Op::Grundy, at); });
  const auto prove = [&] {
    return fmt::format("{}.grundy_sum (l := {}) {} (each_iff.1 inside)",
                       splits_heaps(subject.game) ? "HeapGame" : "Game", list, subject.is(Short, true));
  };
  return add_rule(names.size(), each_of(positions), ask(query), sum, prove, sums);
}

std::string Solutions::best_option_proof(const Subject& subject, const ExprPtr& guard, const ExprPtr& value,
                                         const Property& is_no_better, const Property& attains) {
  const Property is_better = [&](const Exprs& at) { return denied(is_no_better(at)); };
  const ExprPtr has_ended = make(Op::And, {subject.is_stuck(), make(Op::Equal, {value, make_number(0)})});
  const ExprPtr equation = make(Op::And, {denied(subject.some_option(subject.width, is_better)),
                                          make(Op::Or, {has_ended, subject.some_option(subject.width, attains)})});
  return applied("Automata.best_equation",
                 {subject.options_proof(is_better), subject.moves_proof(), subject.options_proof(attains),
                  decide_inside(subject.width, guard, equation)});
}

Solutions::Rule Solutions::length_rule(const Subject& subject, const Solved& solved) {
  const Op query = facts_of(solved.kind).query;
  const ExprPtr position = subject.query(Op::Position);
  const auto position_that = [&](const ExprPtr& condition) { return make(Op::And, {position, condition}); };
  const ExprPtr is_decided = make(Op::Or, {subject.query(Op::Win), subject.query(Op::Lose)});
  const ExprPtr inside = query == Op::Remoteness ? position_that(is_decided) : position;
  const Property length = function_of(solved.candidate, solved.coding, solved.coordinates, inside);
  const ExprPtr here = length(subject.values);
  const Property is_no_shorter = [&](const Exprs& at) { return make(Op::LessEqual, {here, plus_one(length(at))}); };
  const Property is_no_longer = [&](const Exprs& at) { return make(Op::LessEqual, {plus_one(length(at)), here}); };
  const Property attains = [&](const Exprs& at) { return make(Op::Equal, {here, plus_one(length(at))}); };

  const auto prove_extreme = [&] {
    const std::string is_short = subject.is(Short);
    const std::string obeys =
        best_option_proof(subject, inside, here, query == Op::Shortest ? is_no_shorter : is_no_longer, attains);
    return fmt::format("Game.Short.{0}_unique {1} {2}\n    (fun {3} inside => {4}) {3} inside", operator_of(query).name,
                       is_short, subject.predicate(length), subject.position, obeys);
  };
  const auto prove_remoteness = [&] {
    const std::string is_finite = subject.is(FiniteOptions);
    const auto among_losers = [&](Op connective, const Property& property) -> Property {
      return [&, connective](const Exprs& at) { return make(connective, {subject.query(Op::Lose, at), property(at)}); };
    };
    const std::string winners =
        best_option_proof(subject, position_that(subject.query(Op::Win)), here,
                          among_losers(Op::Implies, is_no_shorter), among_losers(Op::And, attains));
    const std::string losers =
        best_option_proof(subject, position_that(subject.query(Op::Lose)), here, is_no_longer, attains);
    return fmt::format(
        "Game.FiniteOptions.remoteness_unique {0} {1}\n    (fun {2} => and_imp.1 fun inside => {3})\n"
        "    (fun {2} => and_imp.1 fun inside => {4})\n    (fun {2} => and_imp.1 fun inside => {5}) {2} inside.1 "
        "inside.2",
        is_finite, subject.predicate(length), subject.position, winners, losers,
        decide_inside(subject.width, inside, is_natural(here)));
  };
  if (query == Op::Remoteness) {
    return add_rule(subject.width, inside, subject.query(query), here, prove_remoteness,
                    {"Gameproof.Theory.Remoteness"});
  }
  return add_rule(subject.width, inside, subject.query(query), here, prove_extreme, {"Gameproof.Theory.Lengths"});
}

}  // namespace gameproof::lean::machines
