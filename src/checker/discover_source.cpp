// A discovered solution as .game text.
#include "checker/discover.hpp"
#include "checker/discover_claim.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

const Claim& solution_of(const DiscoveredFile& file) {
  return file.document.module.claims[file.discovery.solution->id];
}

std::string source_with(Module excerpt, GameId game, const std::vector<ClaimId>& claims) {
  // The solved game stands alone, with its rules written out, so that it is the first game of the text.
  excerpt.games[game].extends.reset();
  std::vector<Declaration> order;
  // A term need not speak of the game, or may speak of another one first.
  const Claim& solution = excerpt.claims[claims.back()];
  if (const Expr& query = *equation_of(solution).args[0]; !value_asked_by(query.op) || query.index != game) {
    order = dependencies(excerpt,
                         {make_game_query(Op::Position, game, {make(Op::Tuple, make_variables(solution.variables))})});
  }
  for (const ClaimId id : claims) {
    const Declaration claim = {Declaration::Kind::Claim, id};
    for (const Declaration used : dependencies(excerpt, expressions(excerpt, claim))) add_once(order, used);
    order.push_back(claim);
  }
  excerpt.order = std::move(order);
  return language::print(excerpt);
}

}  // namespace

std::vector<std::string> variables_of(const DiscoveredFile& file) {
  if (!file.game) return {};
  const Module& module = file.document.module;
  const Game& game = module.games[*file.game];
  const bool is_about_heaps = file.scope == Scope::Heaps && is_one_heap_game(game);
  std::vector<Variable> variables =
      is_about_heaps ? heaps_question(module, *file.game, ValueKind::Outcome).variables : game.variables;
  variables.erase(variables.begin(), variables.begin() + std::ssize(game.givens));
  return mapped(variables, &Variable::name);
}

const DigitAutomaton* learnt_automaton(const DiscoveredFile& file) {
  const Expr& guess = *guess_of(solution_of(file));
  const auto is_arithmetic = [](const Expr& node) {
    return node.op == Op::Add || node.op == Op::Multiply || node.op == Op::FloorDivide;
  };
  // One that reads a deciding term is no automaton of the positions.
  if (guess.op != Op::Call || contains(guess, is_arithmetic)) return nullptr;
  const std::optional<DigitAutomaton>& automaton = file.document.module.definitions[guess.index].automaton;
  return automaton ? &*automaton : nullptr;
}

std::string text_of(const DiscoveredFile& file, const ExprPtr& term) {
  const Module& module = file.document.module;
  return language::print(module, *with_players_named(module, *file.game, term), file.game);
}

std::string formula_of(const DiscoveredFile& file) {
  const ExprPtr& formula = file.guessed ? file.guessed : guess_of(solution_of(file));
  return language::print(file.document.module, *formula, file.game);
}

std::string statement_of(const DiscoveredFile& file) {
  const ExprPtr& domain = file.discovery.recurrence ? solution_of(file).where : file.discovery.answer.domain;
  const std::string body = language::print(file.document.module, *solution_of(file).body, file.game);
  return is_true(*domain) ? body : body + " where " + text_of(file, domain);
}

std::string source_of(const Module& module, GameId game, const CheckedClaim& solution) {
  return source_with(module, game, {solution.id});
}

std::string source_of(const DiscoveredFile& file) {
  const Module& module = file.document.module;
  const ClaimId solution = file.discovery.solution->id;
  // A proof about lists, a term or a recursive def rests on the very form of its lemmas, which `check` might not find
  // again.
  std::vector<ClaimId> claims;
  const auto is_in_users_terms = [&](ClaimId lemma) {
    const GameId game = equation_of(module.claims[lemma]).args[0]->index;
    return module.is_declared({Declaration::Kind::Game, game}) || (file.term && game == file.game);
  };
  const Expr& guess = *guess_of(module.claims[solution]);
  const bool is_recursive = guess.op == Op::Call && module.definitions[guess.index].is_recursive;
  if (is_recursive && !file.term) {
    // The recurrence is the last lemma, after the steps of its proof.
    const std::vector<CheckedClaim>& lemmas = file.discovery.lemmas;
    if (!lemmas.empty() && is_in_users_terms(lemmas.back().id)) claims = {lemmas.back().id};
  } else if (file.term || needs_lists(module, {Declaration::Kind::Claim, solution})) {
    claims = filtered(mapped(file.discovery.lemmas, &CheckedClaim::id), is_in_users_terms);
  }
  claims.push_back(solution);
  return source_with(module, *file.game, claims);
}

}  // namespace gameproof::checker
