#include "lists/prover.hpp"

#include "core/limited.hpp"
#include "lists/games/consequences.hpp"
#include "lists/games/solution.hpp"
#include "lists/games/statement.hpp"
#include "lists/games/well_formed.hpp"
#include "lists/summaries/formula.hpp"
#include "lists/summaries/refute.hpp"
#include "lists/summaries/runs.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {
namespace {

bool asks_about_list_games(Session& session, const ExprPtr& formula) { return !queries_in(session, formula).empty(); }

Argument show_about_games(Session& session, const ExprPtr& formula) {
  try {
    return show_from_facts(session, formula);
  } catch (const NoProof&) {
    return show_by_induction(session, formula);
  }
}

Finding attempt(Session& session, const Claim& claim) {
  Terms& terms = session.terms;
  const Exprs variables = terms.fresh(claim.variables);
  const ExprPtr where = terms.open(claim.where, variables);
  const ExprPtr body = terms.open(claim.body, variables);
  ExprPtr formula;
  try {
    formula = expand(session.module, terms, implication(where, body));
    Argument argument = show_defined(session, make(Op::Implies, {where, body}), {});
    const bool is_about_games = asks_about_list_games(session, formula);
    append(argument, is_about_games ? show_about_games(session, formula) : show_formula(session, formula));
    return {.verdict = Verdict::Proved,
            .method = Method::Summaries,
            .lemmas = lemmas_of(argument),
            .proof = std::make_shared<ListProof>(std::move(argument))};
  } catch (const NoProof& failure) {
    Finding finding = {.reason = failure.what()};
    if (formula && has_list(claim.variables) && !asks_about_list_games(session, formula)) {
      finding.counterexample =
          within_limits([&] { return suspect_runs(session, formula, variables); }).value.value_or(Values());
    }
    return finding;
  }
}

}  // namespace

Finding prove(Workshop& workshop, ClaimId claim, Budget& budget) {
  Session session(workshop, budget);
  Limited<Finding> outcome = within_limits([&] { return attempt(session, workshop.module().claims[claim]); });
  return outcome.value ? std::move(*outcome.value)
                       : Finding{.reason = outcome.stop->what(), .limit = outcome.stop->limit()};
}

WellFormedness check_well_formedness(Workshop& workshop, Declaration game_or_definition, Budget& budget) {
  Session session(workshop, budget);
  const std::size_t id = game_or_definition.index;
  try {
    const Limited<ProofPtr> proof = within_limits([&] {
      const bool is_game = game_or_definition.kind == Declaration::Kind::Game;
      return is_game ? show_game_well_formed(session, id) : show_definition_well_formed(session, id);
    });
    if (proof.value) return {.is_proved = true, .proof = *proof.value};
    return {.reason = proof.stop->what()};
  } catch (const NoProof& failure) {
    return {.reason = failure.what()};
  }
}

}  // namespace gameproof::lists
