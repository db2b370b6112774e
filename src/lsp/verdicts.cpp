#include "lsp/verdicts.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"

namespace gameproof::lsp {
namespace {

enum class Loudness : std::uint8_t { Error = 1, Warning = 2, Information = 3, Hint = 4 };

Json diagnostic_json(const Reading& reading, Span span, Loudness loudness, const std::string& message) {
  return Json::object({{"range", reading.range_json(span)},
                       {"severity", static_cast<int>(loudness)},
                       {"source", "gameproof"},
                       {"message", message}});
}

const Claim& declared_claim(const Reading& reading, const live::ClaimState& claim) {
  return reading.document().module.claims[claim.id];
}

bool has_final_verdict(const live::ClaimState& claim) { return claim.progress == live::Progress::Final; }

Loudness loudness_of(const Reading& reading, const live::ClaimState& claim) {
  if (!has_final_verdict(claim)) return claim.result ? Loudness::Information : Loudness::Hint;
  const Verdict verdict = claim.result->claim.finding.verdict;
  if (is_as_declared(declared_claim(reading, claim).kind, verdict)) {
    return report::is_open(verdict) ? Loudness::Information : Loudness::Hint;
  }
  return report::is_open(verdict) ? Loudness::Warning : Loudness::Error;
}

std::string_view code_of(const live::ClaimState& claim) {
  return has_final_verdict(claim) ? to_string(claim.result->claim.finding.verdict) : "checking";
}

std::string headline_of(const Reading& reading, const live::Result& result) {
  const Module& module = result.file->document->module;
  const Verdict verdict = result.claim.finding.verdict;
  const std::string headline = fmt::format("{}{} {}", to_string(verdict), report::is_open(verdict) ? ":" : "",
                                           report::evidence_text(module, module.claims[result.claim.id], result.claim));
  // A claim that holds for one value of a given must not pass for proved in general.
  const std::string settings = reading.settings_text();
  return settings.empty() ? headline : fmt::format("with {}: {}", settings, headline);
}

std::vector<std::string> verdict_lines(const Reading& reading, const live::ClaimState& claim) {
  if (!claim.result) return {"being checked"};
  const live::Result& result = *claim.result;
  if (!has_final_verdict(claim)) return {"still being checked; so far " + headline_of(reading, result)};
  std::vector<std::string> lines = {headline_of(reading, result)};
  const Verdict verdict = result.claim.finding.verdict;
  if (const ClaimKind kind = declared_claim(reading, claim).kind; !is_as_declared(kind, verdict)) {
    lines.push_back(fmt::format("not as declared: the file calls it a {}", to_string(kind)));
  }
  for (std::string& line : report::claim_details(*result.file, result.claim)) lines.push_back(std::move(line));
  return lines;
}

}  // namespace

std::string verdict_text(const Reading& reading, const live::ClaimState& claim) {
  std::vector<std::string> lines = verdict_lines(reading, claim);
  for (std::string& line : lines) line = printable(report::with_short_lists(line));
  return joined(lines, "\n");
}

Json verdict_diagnostic(const Reading& reading, const live::ClaimState& claim) {
  const Span name = declared_claim(reading, claim).span;
  return diagnostic_json(reading, name, loudness_of(reading, claim), verdict_text(reading, claim))
      .with("code", code_of(claim));
}

std::vector<Json> diagnostics_of(const Reading& reading) {
  std::vector<Json> all;
  for (const Diagnostic& diagnostic : reading.snapshot->diagnostics) {
    const Loudness loudness = diagnostic.severity == Severity::Error ? Loudness::Error : Loudness::Warning;
    all.push_back(diagnostic_json(reading, diagnostic.span, loudness, printable(diagnostic.message())));
  }
  for (const std::string& fault : reading.snapshot->faults) {
    all.push_back(diagnostic_json(reading, {}, Loudness::Error, printable(report::fault_text(fault))));
  }
  for (const live::ClaimState& claim : reading.snapshot->claims) all.push_back(verdict_diagnostic(reading, claim));
  return all;
}

}  // namespace gameproof::lsp
