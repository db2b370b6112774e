// The equations of outcomes and Grundy values, as formulas in a candidate. Solutions.lean has their uniqueness.
#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/automata/solutions.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using Demand = GameDemand::Property;

ExprPtr no(const ExprPtr& formula) { return make(Op::Not, {formula}); }
ExprPtr anywhere(const Exprs& /*position*/) { return make_truth(true); }

std::string outcome_text(Outcome outcome) {
  return outcome == Outcome::Win ? "Outcome.win" : outcome == Outcome::Loss ? "Outcome.loss" : "Outcome.draw";
}

/// A game with its variables in the first slots.
struct Subject {
  Subject(Development& of, GameId game_id) : development(of), id(game_id) {}

  ExprPtr query(Op op) const { return make_game_query(op, id, {make(Op::Tuple, values)}); }
  /// `(theorem givens)`.
  std::string at_givens(const std::string& theorem) const {
    return applied(theorem, first_few(names, game.givens.size()));
  }
  std::string is(Demand property) const { return at_givens(theorem_of(development, {id, property})); }
  std::string is_decisive() const { return at_givens(decisive_theorem(development, id, false)); }

  /// That a player who is stuck has this outcome.
  ExprPtr ends_in(Outcome outcome) const {
    ExprPtr formula = make_truth(outcome_without_move(game) == outcome);
    for (std::size_t i = has_named_endings(game) ? game.endings.size() : 0; i-- > 0;) {
      const Ending& ending = game.endings[i];
      formula = make(Op::If, {ending.condition, make_truth(outcome_at(game, ending) == outcome), formula});
    }
    return formula;
  }

  /// A proof that ends_in() says what it should.
  std::string ending_proof(Outcome outcome) const {
    const Outcome otherwise = outcome_without_move(game);
    const auto leaf = [&](std::optional<Outcome> named) {
      return fmt::format("(Automata.Results.{} {})", named.value_or(otherwise) == outcome ? "always" : "never",
                         named ? "(some " + outcome_text(*named) + ")" : "none");
    };
    std::string proof = leaf(std::nullopt);
    for (std::size_t i = has_named_endings(game) ? game.endings.size() : 0; i-- > 0;) {
      const Ending& ending = game.endings[i];
      proof = fmt::format("(Automata.Results.branch {} {} {})", development.term(ending.condition),
                          leaf(ending.outcome), proof);
    }
    return fmt::format("({} : Automata.Results _ {} {} _).iff", proof, outcome_text(otherwise), outcome_text(outcome));
  }

  Development& development;
  GameId id;
  const Game& game = development.module().games[id];
  std::size_t width = game.variables.size();
  Exprs values = make_variables(game.variables);
  std::vector<std::string> names = slot_names(width);
  std::string position = position_at(game, names);
};

/// Any values at all: a position is asked for in the `where`.
std::vector<Variable> integers(std::size_t count) { return {count, Variable{.name = "x", .is_signed = true}}; }

}  // namespace

ExprPtr Solutions::some_option(GameId game, std::size_t scope, const Property& property) const {
  const Module& module = development_.module();
  const std::size_t width = module.games[game].variables.size();
  // No rule asks about its own game, so that can mark the targets.
  const ExprPtr marked = some_move(module, game, [&](const ExprPtr& target, std::size_t /*scope*/) {
    return make_game_query(Op::Lose, game, {target});
  });
  return replaced(deepen(marked, width, scope - width), [&](const ExprPtr& node) {
    return node->op == Op::Lose && node->index == game ? property(node->args[0]->args) : nullptr;
  });
}

std::string Solutions::predicate(GameId game, const Property& property, const Texts& others) const {
  const Subject subject(development_, game);
  Texts scope = first_few(subject.names, subject.game.givens.size());
  for (std::string rest = "q"; scope.size() < subject.width; rest += ".2") {
    scope.push_back(scope.size() + 1 == subject.width ? rest : rest + ".1");
  }
  return fmt::format("(fun q : {} => {})", tuple_type(coordinates_of(subject.game)),
                     text(property(subject.values), concatenated(scope, others)));
}

std::string Solutions::options_proof(GameId game, const Property& property, const Texts& others) {
  return applied(moves_lemma(development_, game),
                 concatenated(Subject(development_, game).names, {predicate(game, property, others)}));
}

Solutions::Rule Solutions::outcome_rule(GameId game, Op query) {
  const Subject subject(development_, game);
  if (query == Op::Draw) {
    const ExprPtr neither = make(Op::And, {no(subject.query(Op::Win)), no(subject.query(Op::Lose))});
    return add_rule(subject.width, nullptr, subject.query(query), neither, [] { return "Iff.rfl"; });
  }
  const bool is_normal = !subject.game.is_misere && !has_named_endings(subject.game);
  if (is_normal && last_step(game, ValueKind::Grundy) != nullptr) return outcome_by_grundy(game, query);
  const Step* step = last_step(game, ValueKind::Outcome);
  if (step == nullptr) return {};
  if (subject.game.allows_endless_play) throw NoProof("automata in Lean cannot solve a game with endless play");
  if (has_draws(subject.game)) return rule_with_draws(*step, query);
  if (query == Op::Lose) return losers_rule(*step);
  return add_rule(subject.width, nullptr, subject.query(query), no(subject.query(Op::Lose)), [&] {
    return fmt::format("Automata.win_iff_not_lose {} {}", subject.is_decisive(), subject.position);
  });
}

Solutions::Rule Solutions::outcome_by_grundy(GameId game, Op query) {
  const Subject subject(development_, game);
  const ExprPtr value = make(query == Op::Win ? Op::NotEqual : Op::Equal, {subject.query(Op::Grundy), make_number(0)});
  return add_rule(subject.width, nullptr, subject.query(query), value, [&] {
    return fmt::format("(Game.Short.outcomes_by_grundy {} (fun _ => rfl) {}).{}", subject.is(Demand::Short),
                       subject.position, query == Op::Win ? 1 : 2);
  });
}

Solutions::Rule Solutions::losers_rule(const Step& step) {
  const GameId game = step.game;
  const Subject subject(development_, game);
  const DefinitionId losers = candidates_.set(step.candidate, step.coordinates.width());
  const Property loses = [&](const Exprs& at) { return candidates_.call(losers, on_tracks(step.coordinates, at)); };
  const ExprPtr inside = subject.query(Op::Position);
  return add_rule(subject.width, inside, subject.query(Op::Lose), loses(subject.values), [&] {
    const std::string ends = subject.is(Demand::Ends);
    const ExprPtr wins_at_end =
        make(Op::And, {no(some_option(game, subject.width, anywhere)), subject.ends_in(Outcome::Win)});
    const ExprPtr wins = make(Op::Or, {some_option(game, subject.width, loses), wins_at_end});
    const std::string equation =
        decide(integers(subject.width), inside, make(Op::Iff, {loses(subject.values), no(wins)}));
    return fmt::format(
        "Game.Ends.losers_unique {0} {1} {2}\n    (fun {3} inside => Automata.loser_equation {4} {5} {6} {7}) {3} "
        "inside",
        ends, subject.is_decisive(), predicate(game, loses), subject.position, options_proof(game, loses),
        options_proof(game, anywhere), subject.ending_proof(Outcome::Win),
        applied(equation, concatenated(subject.names, {"inside"})));
  });
}

Solutions::Rule Solutions::rule_with_draws(const Step& step, Op query) {
  const GameId game = step.game;
  const Subject subject(development_, game);
  const DefinitionId losers = candidates_.set(step.candidate, step.coordinates.width());
  const DefinitionId drawers = candidates_.set(step.drawing, step.coordinates.width());
  const Property loses = [&](const Exprs& at) { return candidates_.call(losers, on_tracks(step.coordinates, at)); };
  const Property wins = [&](const Exprs& at) {
    return no(make(Op::Or, {loses(at), candidates_.call(drawers, on_tracks(step.coordinates, at))}));
  };
  const Property escapes = [&](const Exprs& at) { return no(wins(at)); };
  const ExprPtr inside = subject.query(Op::Position);
  return add_rule(subject.width, inside, subject.query(query), (query == Op::Win ? wins : loses)(subject.values), [&] {
    const std::string ends = subject.is(Demand::Ends);
    const auto obeys = [&](const Property& side, const ExprPtr& formula) {
      const std::string equation =
          decide(integers(subject.width), inside, make(Op::Iff, {side(subject.values), formula}));
      return applied(equation, concatenated(subject.names, {"inside"}));
    };
    const ExprPtr is_stuck = no(some_option(game, subject.width, anywhere));
    const std::string winners = obeys(wins, make(Op::Or, {some_option(game, subject.width, loses),
                                                          make(Op::And, {is_stuck, subject.ends_in(Outcome::Win)})}));
    const std::string others =
        obeys(loses, make(Op::And, {no(some_option(game, subject.width, escapes)),
                                    make(Op::Implies, {is_stuck, subject.ends_in(Outcome::Loss)})}));
    return fmt::format(
        "(Game.Ends.outcomes_unique {0} {1} {2}\n    (fun {3} inside => Automata.win_equation {5} {4} {6} {7})\n"
        "    (fun {3} inside => Automata.lose_equation {8} {4} {9} {10}) {3} inside).{11}",
        ends, predicate(game, wins), predicate(game, loses), subject.position, options_proof(game, anywhere),
        options_proof(game, loses), subject.ending_proof(Outcome::Win), winners, options_proof(game, escapes),
        subject.ending_proof(Outcome::Loss), others, query == Op::Win ? 1 : 2);
  });
}

Solutions::Rule Solutions::grundy_graph_rule(const Step& step) {
  const GameId game = step.game;
  const Subject subject(development_, game);
  const std::size_t width = subject.width;
  const DefinitionId graph = candidates_.set(step.candidate, step.coordinates.width() + 1);
  const auto has_value = [&](std::size_t value) -> Property {
    return [&, value](const Exprs& at) {
      return candidates_.call(graph, concatenated(on_tracks(step.coordinates, at), {slot(value)}));
    };
  };
  const ExprPtr value = slot(width);
  const ExprPtr is_small = step.cap ? make(Op::Less, {value, make_number(*step.cap)}) : make_truth(true);
  const ExprPtr inside =
      make(Op::And, {subject.query(Op::Position), make(Op::LessEqual, {make_number(0), value}), is_small});
  const ExprPtr here = has_value(width)(subject.values);
  return add_rule(width + 1, inside, make(Op::Equal, {subject.query(Op::Grundy), value}), here, [&] {
    const std::string is_short = subject.is(Demand::Short);
    const ExprPtr reaches_each =
        make_quantifier(Op::Forall, width + 1, {{.name = "w"}}, make(Op::Less, {slot(width + 1), value}),
                        some_option(game, width + 2, has_value(width + 1)));
    const ExprPtr is_mex = make(Op::And, {no(some_option(game, width + 1, has_value(width))), reaches_each});
    const std::string equation = decide(integers(width + 1), inside, make(Op::Iff, {here, is_mex}));
    const Texts names = slot_names(width + 1);
    return fmt::format(
        "Automata.grundy_graph {0} (fun p w => {1} p) (fun {2} => {3}) (fun _ _ => {4})\n"
        "    (fun {5} {2} inside => Automata.mex_equation (fun w => {6}) {7}) {5} {2} inside",
        is_short, predicate(game, has_value(width), {"w"}), names.back(), text(is_small, names),
        step.cap ? "Int.lt_trans" : "fun _ => id", subject.position, options_proof(game, has_value(width), {"w"}),
        applied(equation, concatenated(names, {"inside"})));
  });
}

Solutions::Rule Solutions::grundy_value_rule(const Step& step) {
  const Subject subject(development_, step.game);
  const std::optional<DefinitionId> values =
      step.cap ? std::nullopt : candidates_.function(step.candidate, step.coordinates.width());
  if (!values) return {};
  const ExprPtr inside = subject.query(Op::Position);
  const ExprPtr value = candidates_.call(*values, on_tracks(step.coordinates, subject.values));
  return add_rule(subject.width, inside, subject.query(Op::Grundy), value, [&] {
    const Rule graph = grundy_graph_rule(step);
    const Exprs arguments = concatenated(subject.values, {value});
    const ExprPtr fits = substitute(make(Op::And, {graph.guard, graph.replacement}), arguments, subject.width);
    const std::string known =
        applied(decide(integers(subject.width), inside, fits), concatenated(subject.names, {"inside"}));
    return fmt::format("{}.2 {}.2",
                       applied(graph.theorem, concatenated(subject.names, {text(value, subject.names), known + ".1"})),
                       known);
  });
}

Solutions::Rule Solutions::legal_rule(GameId game) {
  const Subject subject(development_, game);
  const std::size_t givens = subject.game.givens.size();
  const std::size_t slots = 2 * subject.width - givens;
  Exprs target = first_few(subject.values, givens);
  for (std::size_t i = subject.width; i < slots; ++i) target.push_back(slot(i));
  const Property is_target = [&](const Exprs& at) {
    Exprs equations;
    for (std::size_t i = givens; i < at.size(); ++i) equations.push_back(make(Op::Equal, {at[i], target[i]}));
    return make(Op::And, std::move(equations));
  };
  const ExprPtr legal = make_game_query(Op::Legal, game, {make(Op::Tuple, subject.values), make(Op::Tuple, target)});
  return add_rule(slots, nullptr, legal, some_option(game, slots, is_target), [&] {
    const Texts names = slot_names(slots);
    return fmt::format("Automata.move_iff {} fun _ => {}",
                       options_proof(game, is_target, {names.begin() + std::ssize(subject.names), names.end()}),
                       subject.width - givens == 1 ? "Iff.rfl" : "by simp only [Prod.ext_iff]");
  });
}

}  // namespace gameproof::lean
