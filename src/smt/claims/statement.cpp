// Translating a claim, and choosing what to do induction on.
#include "smt/claims/statement.hpp"

#include <algorithm>

#include "smt/claims/hints.hpp"
#include "smt/instantiation/exchanges.hpp"
#include "smt/instantiation/spelling.hpp"
#include "smt/proof/proof.hpp"
#include "smt/theory/sites.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_inductions = 3;

/// Measures that differ only by a shift or a scale order the values alike.
Terms shape_of(const Terms& measure) {
  Terms shape;
  for (const Term term : measure) {
    Linear form = linear(term);
    take_common_factor(form);
    form.constant = 0;
    if (!form.parts.empty()) shape.push_back(from_linear(*term->store, std::move(form)));
  }
  return shape;
}

/// The least remoteness among those positions of endless games that are no draws. Best play lowers it, so it serves to
/// show that nobody can force anything. Nothing if the patterns have no such positions.
std::optional<Term> least_remoteness(Theory& theory, const Terms& patterns) {
  Terms calls;
  for (const Term pattern : filtered(patterns, is_game_call)) {
    const GameId game = pattern->function.index;
    if (!theory.module().games[game].allows_endless_play) continue;
    add_once(calls, theory.optimum({Symbol::Remoteness, game}, {pattern->args}));
  }
  if (calls.empty()) return std::nullopt;
  const auto is_drawn = [&](Term call) { return theory.draws(call->function.index, {call->args}); };
  Term least = calls[0];
  Term are_drawn = is_drawn(calls[0]);
  for (std::size_t i = 1; i < calls.size(); ++i) {
    least = choose(are_drawn, calls[i], choose(is_drawn(calls[i]), least, minimum(least, calls[i])));
    are_drawn = are_drawn && is_drawn(calls[i]);
  }
  return least;
}

std::vector<Terms> measures_for(Theory& theory, const Statement& statement, const Universal& universal) {
  const Claim& claim = statement.claim;
  const Terms all_sizes = sizes_of(claim, universal.variables);
  const Terms sizes = claim.givens.size() < all_sizes.size() ? without_givens(claim, all_sizes) : all_sizes;
  const Term size = theory.store().sum(sizes);
  std::vector<Terms> candidates = hinted_measures(theory, claim, statement.hints, universal.variables);
  const std::size_t hinted = candidates.size();
  for (const Term pattern : filtered(universal.patterns, is_user_call)) {
    if (pattern->function.heaps > 1) continue;
    candidates.push_back(
        theory.translate(theory.established(declaration_of(pattern->function)).measure, pattern->args));
  }
  candidates.push_back({size});
  for (const Term one : concatenated(sizes, all_sizes)) candidates.push_back({one});

  const std::optional<Term> remoteness = least_remoteness(theory, universal.patterns);
  std::vector<Terms> shapes = {{}};
  std::vector<Terms> measures;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Terms& candidate = candidates[i];
    const Terms shape = shape_of(candidate);
    if (is_among(shape, shapes) || measures.size() == most_inductions) continue;
    shapes.push_back(shape);
    measures.push_back(filtered(candidate, std::not_fn(is_number)));
    if (i >= hinted && shape == Terms{size} && !universal.patterns.empty() && !remoteness) break;
  }
  if (remoteness) measures.push_back({*remoteness});
  // An exchange leaves the measure as it is, and lowers the earlier of its variables unless they are sorted.
  Exchanges exchanges = exchanges_in(&statement.hints);
  std::ranges::sort(exchanges);
  for (Terms& measure : measures) {
    for (const auto& exchange : exchanges) add_once(measure, all_sizes[exchange.first]);
  }
  return measures;
}

/// That the claim is defined. The patterns are the calls on which that depends: of recursive defs, and of games with
/// draws.
Universal definedness_of(const Module& module, const Statement& statement, const Terms& variables) {
  const Term is_defined = !substitute(statement.is_undefined, statement.constants, variables);
  const auto is_pattern = [&](Term term) {
    if (is_game_call(term) && !has_draws(module.games[term->function.index])) return false;
    return is_user_call(term) && !is_ground(term) && mentions_only(term, variables);
  };
  return {std::nullopt, variables, is_defined, subterms(is_defined, is_pattern)};
}

std::vector<Induction> inductions_for(Theory& theory, const Statement& statement, const Universal& universal,
                                      Term scope) {
  const Term is_in_scope = substitute(scope, statement.constants, universal.variables);
  std::vector<Induction> found;
  for (const Terms& measure : measures_for(theory, statement, universal)) {
    const Terms own = substitute(measure, universal.variables, statement.constants);
    const std::string name = "induction on `" + describe_measure(theory.module(), statement.declaration(), own) + '`';
    Universal hypothesis = universal;
    hypothesis.statement = implies(is_smaller(measure, own, theory.store()) && is_in_scope, universal.statement);
    found.push_back({name, own, std::move(hypothesis)});
  }
  return found;
}

/// The equation of `win` is much the simpler. It serves if neither the claim nor a fact asks more of a Grundy value.
void prefer_outcomes(Theory& theory, Statement& statement) {
  if (has_subterm(statement.is_false, is_outcome_call) && has_grundy_value(statement.is_false)) return;
  const auto is_to_value = [](const Strategy& strategy) { return strategy.value.has_value(); };
  if (std::ranges::any_of(statement.claim.hints.strategies, is_to_value)) return;
  const Term goal = with_outcomes(theory, statement.is_false);
  if (has_grundy_value(goal)) return;
  std::vector<Universal> facts = statement.facts;
  for (Universal& fact : facts) {
    fact = with_outcomes(theory, fact);
    if (has_grundy_value(fact.statement)) return;
  }
  statement.is_false = goal;
  statement.facts = std::move(facts);
}

}  // namespace

Statement::Statement(Theory& theory, ClaimId claim_id, const std::vector<ClaimId>& relevant_facts)
    : id(claim_id),
      claim(theory.module().claims[id]),
      constants(theory.constants(claim.variables)),
      is_admitted(theory.admits(claim, constants)),
      is_false(is_admitted && !theory.translate(*claim.body, constants)),
      is_undefined(smt::is_undefined(theory.store(), sites_of(theory, claim, claim.body, constants))),
      facts(mapped(relevant_facts, [&](ClaimId fact) { return universal_of(theory, fact); })),
      hints(usable_hints(theory, id, relevant_facts)),
      wording(theory.module(), declaration()) {
  prefer_outcomes(theory, *this);
}

std::vector<Induction> inductions(Theory& theory, const Statement& statement, Term scope) {
  Universal universal = universal_of(theory, statement.id);
  universal.fact.reset();
  if (!has_grundy_value(statement.is_false)) universal = with_outcomes(theory, universal);
  // That `f(j - 1)` is a position, say, is part of the hypothesis, and arithmetic alone would not show it.
  if (const Universal defined = definedness_of(theory.module(), statement, universal.variables);
      !defined.patterns.empty()) {
    universal.statement = universal.statement && defined.statement;
  }
  return inductions_for(theory, statement, universal, scope);
}

std::vector<Induction> definedness_inductions(Theory& theory, const Statement& statement) {
  const Universal universal = definedness_of(theory.module(), statement, theory.variables(statement.claim.variables));
  if (universal.patterns.empty()) return {};
  return inductions_for(theory, statement, universal, theory.store().truth(true));
}

Finding counterexample(Workspace& workspace, const Statement& statement, const Values& values, bool is_smallest) {
  const Term undefined =
      substitute(statement.is_undefined, statement.constants, workspace.theory.store().numbers(values));
  const std::optional<Term> truth = workspace.evaluate_needed(undefined, workspace.theory.budget().remaining() / 2);
  if (!truth)
    return {.counterexample = values,
            .reason = "the claim was found to fail, but not whether it is false or undefined there"};
  return {.verdict = is_true(*truth) ? Verdict::Undefined : Verdict::Refuted,
          .method = Method::Arithmetic,
          .counterexample = values,
          .is_smallest = is_smallest};
}

}  // namespace gameproof::smt
