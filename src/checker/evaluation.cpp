// The evaluator tries the term briefly. Then it walks the term again with an oracle, which it asks about each position
// and each quantifier that it meets. So guards, defs and lists keep the evaluator's meaning, whatever settles a part.
#include "checker/evaluation.hpp"

#include <utility>

#include "checker/evaluation_oracle.hpp"
#include "core/connectives.hpp"

namespace gameproof::checker {
namespace {

/// The least values at which the body of a `forall` is false, or that of an `exists` true.
std::optional<std::string> witness_of(Engines& engines, const Expr& quantifier, Budget& budget) {
  // With the body among the conditions, the sweep skips to where it can decide, as the evaluation did.
  Claim none = claim_without_witness(quantifier);
  none.where = all_of({none.where, negation(std::exchange(none.body, make_truth(false)))});
  const ClaimId claim = engines.module().add(std::move(none));
  StageRun run(stage::first_evaluation, engines.options(), budget);
  const Finding found = engines.evaluator().sweep(claim, std::nullopt, run.budget).finding;
  if (found.verdict != Verdict::Refuted) return std::nullopt;
  return describe(quantifier.bound, found.counterexample);
}

class TermEvaluation {
 public:
  TermEvaluation(Module& module, const ExprPtr& term, std::optional<GameId> nearest, const CheckOptions& options)
      : engines_(module, options), term_(term), nearest_(nearest), budget_(options.budget()), walker_(module) {}

  Evaluation run() {
    TraceStep step(budget_, "the term");
    examine_rules();
    const auto briefly = [&](Budget& share) { return walk(share, nullptr); };
    if (auto found = run_stage(stage::first_evaluation, engines_.options(), budget_, briefly))
      return with_witness(*found);

    const auto [found, stop] = within_limits([&] { return walk(budget_, &oracle_); });
    if (!found) {
      step.set_result(stop->what());
      return {.type = term_->type, .reason = oracle_.explain(*stop)};
    }
    Evaluation result = *found;
    result.means = oracle_.means();
    return with_witness(std::move(result));
  }

 private:
  void examine_rules() {
    // An evaluation can do without these proofs, so they leave it some of the time.
    const CheckOptions& options = engines_.options();
    Budget half(unlimited_work, options.timeout / 2, options.memory, options.run);
    for (const Declaration used : dependencies(engines_.module(), {term_})) {
      if (engines_.well_formedness(used, half).is_proved) walker_.assume_well_formed(used);
    }
  }

  Evaluation walk(Budget& budget, Oracle* oracle) {
    if (const std::optional<Integer> value = walker_.evaluate(term_, {}, budget, oracle)) {
      return {.state = Evaluation::State::Known, .type = term_->type, .value = *value};
    }
    return {
        .state = Evaluation::State::Undefined, .type = term_->type, .reason = walker_.describe_gap(nearest_, budget)};
  }

  Evaluation with_witness(Evaluation result) {
    const bool is_quantified = term_->op == Op::Forall || term_->op == Op::Exists;
    if (!is_quantified || result.state != Evaluation::State::Known) return result;
    if ((result.value != 0) != (term_->op == Op::Exists)) return result;
    const std::optional<Values> known = oracle_.witness_of(term_);
    result.witness = known ? describe(term_->bound, *known) : witness_of(engines_, *term_, budget_);
    return result;
  }

  Engines engines_;
  const ExprPtr& term_;
  std::optional<GameId> nearest_;
  Budget budget_;
  evaluator::Evaluator walker_;  // The engines' own serves the oracle, which is asked in the middle of a walk.
  EvaluationOracle oracle_{engines_, budget_};
};

}  // namespace

Evaluation evaluate_term(Module& module, const ExprPtr& term, std::optional<GameId> nearest,
                         const CheckOptions& options) {
  return TermEvaluation(module, term, nearest, options).run();
}

}  // namespace gameproof::checker
