// Abduction from the table: the assumptions of the model are dropped one by one while the rest still never hold
// together.
#include "checker/missing_lemma.hpp"

#include <algorithm>
#include <array>

#include "checker/stages.hpp"
#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr Stage brief_sweep = {"some assumptions", 1.5};
constexpr Stage lemma_sweep = {"cross-check", 20};
constexpr Stage lemma_proof = {"proof of the lemma", 200};
constexpr Stage restatement = {"proof from the claim", 20};
constexpr Stage proof_with_lemma = {"proof with the lemma", 300};
constexpr std::size_t most_premises = 6;

ExprPtr opposite(const Module& module, const ExprPtr& literal) {
  constexpr std::array<std::pair<Op, Op>, 4> opposites = {
      {{Op::Equal, Op::NotEqual}, {Op::Less, Op::GreaterEqual}, {Op::LessEqual, Op::Greater}, {Op::Even, Op::Odd}}};
  for (const auto& [one, other] : opposites) {
    if (literal->op == one || literal->op == other) return make(literal->op == one ? other : one, literal->args);
  }
  const bool is_outcome = literal->op == Op::Win || literal->op == Op::Lose;
  if (!is_outcome || has_draws(module.games[literal->index])) return negation(literal);
  return make_game_query(literal->op == Op::Win ? Op::Lose : Op::Win, literal->index, literal->args);
}

/// That the last of the literals fails where the others hold. It has only the givens and the variables that they use.
Claim exclusion_of(const Module& module, const Claim& claim, const OpenGoal& goal, const Exprs& literals) {
  Claim lemma = {{.name = claim.name + "_step", .givens = claim.givens}, ClaimKind::Lemma};
  Exprs slots;
  for (std::size_t slot = 0; slot < goal.variables.size(); ++slot) {
    const auto uses = [&](const ExprPtr& literal) { return mentions_slot(*literal, slot); };
    slots.push_back(make_reference(lemma.variables.size(), goal.variables[slot]));
    if (slot < claim.givens.size() || std::ranges::any_of(literals, uses)) {
      lemma.variables.push_back(goal.variables[slot]);
    }
  }
  Exprs premises =
      mapped(literals, [&](const ExprPtr& literal) { return substitute(literal, slots, lemma.variables.size()); });
  lemma.body = opposite(module, premises.back());
  premises.pop_back();
  lemma.where = all_of(premises);
  return lemma;
}

evaluator::Sweep sweep(Engines& engines, ClaimId lemma, const Stage& stage, Budget& budget) {
  Budget share = budget.share(work_for(stage, engines.options()));
  return engines.evaluator().sweep(lemma, std::nullopt, share);
}

bool has_passed(const evaluator::Sweep& found) {
  return found.finding.verdict == Verdict::Proved || (found.finding.verdict == Verdict::Bounded && found.checked_up_to);
}

}  // namespace

bool fits_table(Engines& engines, ClaimId lemma, Budget& budget) {
  return has_passed(sweep(engines, lemma, brief_sweep, budget));
}

std::optional<ClaimId> guess_missing_lemma(Engines& engines, ClaimId claim, const OpenGoal& goal, Budget& budget) {
  Module& module = engines.module();
  const auto is_really_true = [&](const ExprPtr& literal) {
    Budget share = budget.share(work_for(brief_sweep, engines.options()));
    const auto evaluate = [&] { return engines.evaluator().evaluate(literal, goal.values, share); };
    return within_limits(evaluate).value.value_or(std::nullopt) == Integer(1);
  };
  const Exprs doubtful = filtered(goal.assumptions, std::not_fn(is_really_true));
  if (doubtful.empty()) return std::nullopt;

  const auto add = [&](const Exprs& literals) {
    return module.add(exclusion_of(module, module.claims[claim], goal, literals));
  };
  const auto is_doubtful = [&](const ExprPtr& literal) { return is_among(literal, doubtful); };
  Exprs kept = goal.assumptions;
  if (!fits_table(engines, add(kept), budget)) return std::nullopt;
  // The most intricate go first, so that the lemma is about arithmetic if it can be.
  for (std::size_t i = kept.size(); i-- > 0;) {
    Exprs fewer = kept;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (std::ranges::none_of(fewer, is_doubtful)) continue;
    if (fits_table(engines, add(fewer), budget)) kept = std::move(fewer);
  }
  if (kept.size() > most_premises + 1) return std::nullopt;
  // The conclusion is what the model had wrong.
  const auto wrong = std::find_if(kept.rbegin(), kept.rend(), is_doubtful);
  const ExprPtr conclusion = *wrong;
  std::erase(kept, conclusion);
  return add(concatenated(kept, {conclusion}));
}

std::optional<LemmaTrial> try_lemma(Engines& engines, ClaimId claim, ClaimId lemma, Budget& budget) {
  const evaluator::Sweep swept = sweep(engines, lemma, lemma_sweep, budget);
  if (!has_passed(swept) || !swept.has_instance) return std::nullopt;
  LemmaTrial trial = {swept.checked_up_to};
  const std::vector<ClaimId> facts = engines.integer_facts_for(claim);
  const auto verdict_on = [&](ClaimId subject, const std::vector<ClaimId>& assumed, const Stage& stage) {
    StageRun run(stage, engines.options(), budget);
    return engines.prover().prove_step(subject, assumed, run.budget).verdict;
  };
  const Verdict verdict = verdict_on(lemma, facts, lemma_proof);
  if (has_counterexample(verdict)) return std::nullopt;
  trial.is_proved = verdict == Verdict::Proved;
  const bool only_restates =
      !trial.is_proved && verdict_on(lemma, concatenated(facts, {claim}), restatement) == Verdict::Proved;
  if (only_restates) return std::nullopt;
  trial.suffices = verdict_on(claim, concatenated(facts, {lemma}), proof_with_lemma) == Verdict::Proved;
  return trial;
}

}  // namespace gameproof::checker
