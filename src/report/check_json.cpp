#include "report/check_json.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "report/advice.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

Json seconds_json(double seconds) { return std::round(seconds * 1e6) / 1e6; }

Json values_json(const Claim& claim, const Values& values) {
  Json::Members members;
  for (std::size_t i = 0; i < values.size(); ++i) members.emplace_back(claim.variables[i].name, values[i]);
  return Json::object(members);
}

Json opinion_json(const checker::OpinionTally& opinion) {
  const char* result = opinion.unconfirmed.empty() ? "confirmed" : "not confirmed";
  if (!opinion.contradicted.empty()) result = "contradicted";
  return Json::object({{"result", result},
                       {"confirmed", opinion.confirmed},
                       {"not_confirmed", opinion.unconfirmed},
                       {"contradicted", opinion.contradicted}});
}

Json claim_json(const CheckedFile& file, const CheckedClaim& checked, const lean::ClaimStatus* in_lean) {
  const Module& module = file.document->module;
  const Claim& claim = module.claims[checked.id];
  const Finding& finding = checked.finding;
  const bool fails = has_counterexample(finding.verdict);

  std::vector<Json> next;
  for (const Values& values : checked.next_counterexamples) next.push_back(values_json(claim, values));
  std::vector<Json> lemmas;
  for (const ClaimId lemma : finding.lemmas) lemmas.emplace_back(module.claims[lemma].name);
  std::vector<std::string> notes = checked.notes;
  if (met_no_value(checked)) notes.emplace_back(no_value_met);
  std::vector<Json> list_ranges;
  for (const ListRange& range : finding.list_ranges) {
    list_ranges.push_back(Json::object({{"length", range.length}, {"up_to", range.member}}));
  }
  Json::Members engine_seconds;
  for (const auto& [engine, seconds] : checked.engine_seconds) {
    engine_seconds.emplace_back(to_string(engine), seconds_json(seconds));
  }
  const bool has_lean_status = in_lean != nullptr && in_lean->status != lean::Status::Written;
  return Json::object({
      {"file", file.document->path},
      {"line", claim.span.line},
      {"kind", to_string(claim.kind)},
      {"name", claim.name},
      {"verdict", to_string(finding.verdict)},
      {"as_declared", is_as_declared(claim.kind, finding.verdict)},
      {"method", finding.method == Method::None ? Json() : Json(to_string(finding.method))},
      {"counterexample", fails ? values_json(claim, finding.counterexample) : Json()},
      {"checked_up_to", checked.checked_up_to},
      {"has_met_where", checked.has_met_where},
      {"seconds", seconds_json(checked.seconds)},
      {"smallest", fails ? Json(finding.is_smallest) : Json()},
      {"next_counterexamples", next},
      {"explanation", checked.explanation},
      {"bounded_up_to", finding.verdict == Verdict::Bounded ? Json(finding.range) : Json()},
      {"reason", is_open(finding.verdict) ? Json(finding.reason) : Json()},
      {"lemmas", lemmas},
      {"notes", notes},
      {"has_certificate", finding.proof->has_certificate()},
      {"second_solver", checked.second_opinion ? opinion_json(*checked.second_opinion) : Json()},
      {"engine_seconds", Json::object(engine_seconds)},
      {"proved_length", finding.proved_length},
      {"list_ranges", list_ranges},
      {"advice", advice_json(checked)},
      {"lean", has_lean_status ? Json(to_string(in_lean->status)) : Json()},
      {"lean_reason", has_lean_status && !in_lean->reason.empty() ? Json(in_lean->reason) : Json()},
      {"lean_seconds", has_lean_status ? seconds_json(in_lean->seconds) : Json()},
  });
}

}  // namespace

Json check_json(const std::vector<CheckedFile>& files, const lean::Statuses& in_lean) {
  std::vector<Json> claims;
  std::vector<Json> errors;
  std::vector<Json> warnings;
  for (const CheckedFile& file : files) {
    const language::Document& document = *file.document;
    for (const CheckedClaim& claim : file.claims) {
      claims.push_back(claim_json(file, claim, in_lean.find(file, claim.id)));
    }
    std::ranges::move(to_json(document, Severity::Error), std::back_inserter(errors));
    std::ranges::move(to_json(document, Severity::Warning), std::back_inserter(warnings));
    for (const std::string& fault : file.faults) errors.push_back(to_json({.cause = fault_text(fault)}, document.path));
  }
  return Json::object({{"schema", json_schema},
                       {"claims", claims},
                       {"errors", errors},
                       {"warnings", warnings},
                       {"interrupted", std::ranges::any_of(files, &CheckedFile::is_interrupted)}});
}

}  // namespace gameproof::report
