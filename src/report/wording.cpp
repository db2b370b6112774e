#include "report/wording.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gameproof::report {

std::string values_text(const std::vector<Variable>& variables, const std::vector<Values>& tuples) {
  std::vector<std::string> values;
  values.reserve(tuples.size());
  for (const Values& tuple : tuples) values.push_back(to_string(tuple));
  const std::string names = joined(names_of(variables));
  return fmt::format("{} = {}", variables.size() == 1 ? names : "(" + names + ")", joined(values));
}

std::string numeration_text(Numeration numeration) {
  return numeration.is_fibonacci ? "Fibonacci numeration" : fmt::format("base {}", numeration.base);
}

bool met_no_value(const CheckedClaim& checked) {
  const Finding& finding = checked.finding;
  const bool has_cross_check = finding.verdict == Verdict::Proved && finding.method != Method::Exhaustion;
  return !checked.has_met_where && checked.checked_up_to && (has_cross_check || finding.verdict == Verdict::Bounded);
}

Tally& Tally::add(const CheckedFile& file) {
  claims += file.claims.size();
  for (const CheckedClaim& claim : file.claims) {
    ++verdicts[claim.finding.verdict];
    if (!is_as_declared(file.document->module.claims[claim.id].kind, claim.finding.verdict)) ++not_as_declared;
  }
  return *this;
}

std::string Tally::text() const {
  std::vector<std::string> counts;
  counts.reserve(verdicts.size());
  for (const auto& [verdict, count] : verdicts) counts.push_back(fmt::format("{} {}", count, to_string(verdict)));
  return joined(counts);
}

bool is_open(Verdict verdict) { return verdict == Verdict::Bounded || verdict == Verdict::Unknown; }

std::string_view method_name(const Finding& finding) {
  return is_open(finding.verdict) && finding.method == Method::Exhaustion ? "evaluation" : to_string(finding.method);
}

std::string evidence_text(const Claim& claim, const CheckedClaim& checked) {
  const Finding& finding = checked.finding;
  if (finding.verdict == Verdict::Unknown) return "nothing was established";
  std::string text = fmt::format("by {}", method_name(finding));
  if (has_counterexample(finding.verdict)) {
    return claim.variables.empty() ? text
                                   : fmt::format("at {}, {}", describe(claim.variables, finding.counterexample), text);
  }
  if (finding.verdict == Verdict::Bounded) {
    text = fmt::format("checked only {}, {}", finding.range ? "up to " + finding.range->to_string() : "in part", text);
  }
  if (met_no_value(checked)) return fmt::format("{}; {}", text, no_value_met);
  if (finding.method == Method::Exhaustion || claim.variables.empty()) return text;
  if (!checked.checked_up_to) return text + "; beyond the evaluator's reach";
  return text + "; evaluated up to " + checked.checked_up_to->to_string();
}

}  // namespace gameproof::report
