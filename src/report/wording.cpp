#include "report/wording.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t longest_whole_list = 20;
constexpr std::size_t first_members_shown = 8;
constexpr std::size_t last_members_shown = 3;

/// "up to 5"; a list is measured by its size.
std::string up_to(const Claim& claim, const Integer& last) {
  return (has_list(claim.variables) ? "up to size " : "up to ") + last.to_string();
}

std::string shortened(std::string_view members) {
  std::vector<std::size_t> commas;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (members[i] == ',') commas.push_back(i);
  }
  if (commas.size() < longest_whole_list) return fmt::format("[{}]", members);
  return fmt::format("[{}, ...{}] (length {})", members.substr(0, commas[first_members_shown - 1]),
                     members.substr(commas[commas.size() - last_members_shown]), commas.size() + 1);
}

}  // namespace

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
    text = fmt::format("checked only {}, {}", finding.range ? up_to(claim, *finding.range) : "in part", text);
  }
  if (met_no_value(checked)) return fmt::format("{}; {}", text, no_value_met);
  if (finding.method == Method::Exhaustion || claim.variables.empty()) return text;
  if (!checked.checked_up_to) return text + "; beyond the evaluator's reach";
  return text + "; evaluated " + up_to(claim, *checked.checked_up_to);
}

std::vector<std::string> list_coverage(const Claim& claim, const CheckedClaim& checked) {
  const Finding& finding = checked.finding;
  std::vector<std::string> clauses;
  if (finding.proved_length) {
    clauses.push_back(
        fmt::format("proved for lists of length up to {}, with numbers of any size", *finding.proved_length));
  }
  const bool is_exhausted = finding.verdict == Verdict::Proved && finding.method == Method::Exhaustion;
  if (!has_list(claim.variables) || !checked.checked_up_to || is_exhausted || met_no_value(checked)) return clauses;
  std::vector<std::string> ranges = {fmt::format("length and numbers up to {}", checked.checked_up_to->to_string())};
  for (const ListRange& range : finding.list_ranges) {
    ranges.push_back(fmt::format("length up to {} and numbers up to {}", range.length, range.member.to_string()));
  }
  clauses.push_back("evaluated at " + joined(ranges, "; at "));
  return clauses;
}

std::string with_short_lists(std::string_view text) {
  std::string result;
  for (std::size_t open = text.find('['); open != std::string_view::npos; open = text.find('[')) {
    const std::size_t end = text.find_first_not_of("0123456789-, ", open + 1);
    const bool is_list = end != std::string_view::npos && text[end] == ']';
    result += text.substr(0, open);
    result += is_list ? shortened(text.substr(open + 1, end - open - 1)) : "[";
    text.remove_prefix((is_list ? end : open) + 1);
  }
  return result.append(text);
}

}  // namespace gameproof::report
