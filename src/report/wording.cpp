#include "report/wording.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "evaluator/list_text.hpp"
#include "report/markup.hpp"
#include "report/player_names.hpp"

namespace gameproof::report {
namespace {

std::string shortened(std::string_view members) {
  const std::vector<std::string_view> parts = split(members, ',');
  if (parts.size() <= evaluator::longest_whole_list) return fmt::format("[{}]", members);
  const auto member = [&](std::size_t place) { return std::string(trimmed(parts[place])); };
  return fmt::format("[{}]", evaluator::abridged_row(parts.size(), ", ", member));
}

/// One that names an engine or a rule before a colon says more than that.
bool only_lacks_work(std::string_view reason) {
  return reason.substr(0, reason.find(": ")).find("the allowed work was used up") != std::string_view::npos;
}

}  // namespace

std::string up_to(const Claim& claim, const Integer& last) {
  return (has_list(claim.variables) ? "up to size " : "up to ") + last.to_string();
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

std::string evidence_text(const Module& module, const Claim& claim, const CheckedClaim& checked) {
  const Finding& finding = checked.finding;
  if (finding.verdict == Verdict::Unknown) return "nothing was established";
  std::string text = fmt::format("by {}", method_name(finding));
  if (finding.method == Method::Rank) text += ", for endless play";
  if (has_counterexample(finding.verdict)) {
    if (claim.variables.empty()) return text;
    return fmt::format("at {}, {}", assignment_text(module, claim, finding.counterexample), text);
  }
  if (finding.verdict == Verdict::Bounded) {
    text = fmt::format("checked only {}, {}", finding.range ? up_to(claim, *finding.range) : "in part", text);
  }
  if (met_no_value(checked)) return fmt::format("{}; {}", text, no_value_met);
  if (finding.method == Method::Exhaustion || claim.variables.empty()) return text;
  if (!checked.checked_up_to) return text + "; beyond the evaluator's reach";
  return text + "; evaluated " + up_to(claim, *checked.checked_up_to);
}

std::string list_ranges_text(const std::vector<ListRange>& ranges) {
  std::vector<std::string> lengths;
  std::vector<std::string> numbers;
  for (const ListRange& range : ranges) {
    lengths.push_back(std::to_string(range.length));
    numbers.push_back(range.member.to_string());
  }
  return fmt::format("at lengths up to {}, with numbers up to {}{}", listed(lengths), listed(numbers),
                     ranges.size() > 1 ? " respectively" : "");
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
  if (!finding.list_ranges.empty()) clauses.push_back("also evaluated " + list_ranges_text(finding.list_ranges));
  return clauses;
}

std::vector<std::string> notes_to_read(const CheckedClaim& checked) {
  std::vector<std::string> notes = checked.notes;
  if (is_open(checked.finding.verdict) && only_lacks_work(checked.finding.reason))
    std::erase_if(notes, only_lacks_work);
  return notes;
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
