#include "lean/automata/subject.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::machines {
namespace {

ExprPtr anywhere(const Exprs& /*position*/) { return make_truth(true); }

std::string outcome_text(Outcome outcome) {
  return outcome == Outcome::Win ? "Outcome.win" : outcome == Outcome::Loss ? "Outcome.loss" : "Outcome.draw";
}

}  // namespace

ExprPtr denied(const ExprPtr& formula) { return make(Op::Not, {formula}); }

Subject::Subject(Translator& printer, GameId game_id)
    : translator(printer),
      development(printer.steps().development()),
      id(game_id),
      game(development.module().games[id]),
      width(game.variables.size()),
      values(make_variables(game.variables)),
      names(slot_names(width)),
      position(position_at(game, names)) {}

ExprPtr Subject::some_option(std::size_t scope, const Property& property) const {
  // No rule asks about its own game, so that can mark the targets.
  const ExprPtr marked = some_move(development.module(), id, [&](const ExprPtr& target, std::size_t /*scope*/) {
    if (target->op == Op::HeapList) throw NoProof("automata cannot read lists");
    return make_game_query(Op::Lose, id, {target});
  });
  return replaced(deepen(marked, width, scope - width), [&](const ExprPtr& node) {
    return node->op == Op::Lose && node->index == id ? property(node->args[0]->args) : nullptr;
  });
}

ExprPtr Subject::is_stuck() const { return denied(some_option(width, anywhere)); }

ExprPtr Subject::ends_in(Outcome outcome) const {
  ExprPtr formula = make_truth(outcome_without_move(game) == outcome);
  for (std::size_t i = has_named_endings(game) ? game.endings.size() : 0; i-- > 0;) {
    const Ending& ending = game.endings[i];
    formula = make(Op::If, {ending.condition, make_truth(outcome_at(game, ending) == outcome), formula});
  }
  return formula;
}

std::string Subject::predicate(const Property& property, const std::vector<std::string>& others) const {
  std::vector<std::string> scope = concatenated(names, others);
  Exprs target = first_few(values, game.givens.size());
  for (std::string rest = "q"; target.size() < width; rest += ".2") {
    target.push_back(slot(scope.size()));
    scope.push_back(target.size() == width ? rest : rest + ".1");
  }
  return fmt::format("(fun q : {} => {})", tuple_type(coordinates_of(game)), translator.text(property(target), scope));
}

std::string Subject::options_proof(const Property& property, const std::vector<std::string>& others) const {
  return applied(moves_lemma(development, id), concatenated(names, {predicate(property, others)}));
}

std::string Subject::moves_proof() const { return options_proof(anywhere); }

std::string Subject::ending_proof(Outcome outcome) const {
  const Outcome otherwise = outcome_without_move(game);
  const auto leaf = [&](std::optional<Outcome> named) {
    return fmt::format("(Automata.Results.{} {})", named.value_or(otherwise) == outcome ? "always" : "never",
                       named ? "(some " + outcome_text(*named) + ")" : "none");
  };
  std::string proof = leaf(std::nullopt);
  for (std::size_t i = has_named_endings(game) ? game.endings.size() : 0; i-- > 0;) {
    const Ending& ending = game.endings[i];
    proof = applied("Automata.Results.branch", {development.term(ending.condition), leaf(ending.outcome), proof});
  }
  return fmt::format("({} : Automata.Results _ {} {} _).iff", proof, outcome_text(otherwise), outcome_text(outcome));
}

std::string Subject::is(GameDemand::Property property, bool is_of_sum) const {
  return applied(theorem_of(development, {id, property, is_of_sum}), first_few(names, game.givens.size()));
}

std::string Subject::is_decisive() const {
  return applied(decisive_theorem(development, id, false), first_few(names, game.givens.size()));
}

}  // namespace gameproof::lean::machines
