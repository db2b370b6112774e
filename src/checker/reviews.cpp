#include "checker/reviews.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "checker/hint_warnings.hpp"
#include "language/written.hpp"

namespace gameproof::checker {
namespace {

std::string place_in_trace(const Head& head, const std::string& path) {
  return fmt::format("{}:{} {}", path, head.span.line, head.name);
}

ClaimReview review_within(Engines& engines, Scheduler& scheduler, ClaimId claim, Effort effort, Budget& budget) {
  ClaimReview failed;
  failed.result.id = claim;
  try {
    const Hints written = engines.module().claims[claim].hints;  // The check may add guessed ones.
    ClaimReview review = {scheduler.attempt(claim, effort, budget)};
    if (review.is_conclusive || effort == Effort::Full)
      review.warnings = hint_warnings(engines, review.result, written, budget);
    return review;
  } catch (const InternalFault& fault) {
    failed.fault = fault.what();
    failed.result.finding.reason = std::string("a fault in gameproof: ") + fault.what();
  } catch (const std::bad_alloc&) {
    failed.result.finding.reason = "the machine ran out of memory";
  } catch (const LimitReached& stop) {
    failed.result.finding.reason = stop.what();
  }
  return failed;
}

}  // namespace

std::vector<Diagnostic> examine_rule(Engines& engines, Declaration rule, const std::string& path) {
  const Head& head = engines.module().head(rule);
  Budget budget = engines.options().budget();
  const TraceStep step(budget, place_in_trace(head, path));
  try {
    return engines.well_formedness(rule, budget).diagnostics;
  } catch (const RuleFault& fault) {
    return {fault.diagnostic()};
  } catch (const std::bad_alloc&) {
    return {{.severity = Severity::Warning,
             .span = head.span,
             .cause = fmt::format("the machine ran out of memory while `{}` was examined", head.name),
             .mend = "free some, or lower --memory so that the work stops in time"}};
  }
}

ClaimReview review_claim(Engines& engines, Scheduler& scheduler, ClaimId claim, Effort effort,
                         const std::string& path) {
  Budget budget = engines.options().budget();
  TraceStep step(budget, place_in_trace(engines.module().claims[claim], path));
  ClaimReview review = review_within(engines, scheduler, claim, effort, budget);
  step.set_result(to_string(review.result.finding.verdict));
  return review;
}

/// Lowering has put the conditions of the claim's givens into its `where`, and they may be the ones at fault.
Diagnostic vacuity_warning(const Module& module, ClaimId id) {
  const Claim& claim = module.claims[id];
  Diagnostic warning = {
      .severity = Severity::Warning,
      .span = claim.span,
      .cause = fmt::format("no values meet the `where` of `{}`, so it is true for an empty reason", claim.name),
      .mend = "check the condition"};
  const Module& written = language::as_written(module);
  const auto given = std::ranges::find_if(claim.givens, [&](DefinitionId used) {
    return !is_true(*written.definitions[language::group_of(module, used).back()].where);
  });
  if (given == claim.givens.end()) return warning;
  if (!is_true(*written.claims[id].where)) {
    warning.mend = "check the condition, together with those of its givens";
    return warning;
  }
  warning.span = written.definitions[*given].span;
  warning.cause = fmt::format(
      "no values meet the `where` of the givens that `{}` uses, so it is true for an empty reason", claim.name);
  return warning;
}

}  // namespace gameproof::checker
