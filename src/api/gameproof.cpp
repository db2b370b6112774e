// Translates the checker's results into the public header's plain types.
#include "gameproof/gameproof.hpp"

#include <algorithm>

#include "api/inputs.hpp"
#include "checker/check.hpp"
#include "report/terminal.hpp"
#include "smt/solver/backend.hpp"

namespace gameproof {
namespace {

using api::Reader;

ClaimReport::Verdict public_verdict(Verdict verdict) {
  switch (verdict) {
    case Verdict::Proved: return ClaimReport::Verdict::Proved;
    case Verdict::Refuted: return ClaimReport::Verdict::Refuted;
    case Verdict::Bounded: return ClaimReport::Verdict::Bounded;
    case Verdict::Undefined: return ClaimReport::Verdict::Undefined;
    case Verdict::Unknown: break;
  }
  return ClaimReport::Verdict::Unknown;
}

ClaimReport claim_report(const checker::CheckedFile& file, const checker::CheckedClaim& checked) {
  const Claim& claim = file.document->module.claims[checked.id];
  const Finding& finding = checked.finding;
  ClaimReport result = {.name = claim.name,
                        .line = claim.span.line,
                        .verdict = public_verdict(finding.verdict),
                        .is_as_declared = is_as_declared(claim.kind, finding.verdict),
                        .text = report::claim_text(file, checked, false),
                        .proved_length = finding.proved_length};
  for (std::size_t i = 0; i < finding.counterexample.size(); ++i) {
    result.counterexample.emplace_back(claim.variables[i].name, finding.counterexample[i].to_string());
  }
  if (checked.checked_up_to) result.checked_up_to = checked.checked_up_to->to_string();
  return result;
}

FileReport check_document(const Reader& read, const Parameters& parameters, const CheckSettings& settings) {
  const checker::CheckOptions options = api::options_of(settings);
  const smt::Z3ProcessScope z3_process;  // The host is left with no child of ours.
  const checker::CheckedFile file = checker::check(api::read_document(read, parameters, options), options);

  FileReport result;
  for (const checker::CheckedClaim& claim : file.claims) result.claims.push_back(claim_report(file, claim));
  for (const Diagnostic& diagnostic : file.document->diagnostics) {
    auto& messages = diagnostic.severity == Severity::Error ? result.errors : result.warnings;
    messages.push_back({diagnostic.span.line, diagnostic.span.column, diagnostic.message()});
  }
  for (const std::string& fault : file.faults) result.errors.push_back({.text = "a fault in gameproof: " + fault});
  return result;
}

}  // namespace

bool FileReport::passed() const { return errors.empty() && std::ranges::all_of(claims, &ClaimReport::is_as_declared); }

FileReport check_file(const std::string& path, const CheckSettings& settings) {
  return check_file_with(path, {}, settings);
}

FileReport check_text(std::string_view text, const CheckSettings& settings) {
  return check_text_with(text, {}, settings);
}

FileReport check_file_with(const std::string& path, const Parameters& parameters, const CheckSettings& settings) {
  const auto read = [&](const language::Settings& values) { return language::read_file(path, values); };
  return check_document(read, parameters, settings);
}

FileReport check_text_with(std::string_view text, const Parameters& parameters, const CheckSettings& settings) {
  const auto read = [&](const language::Settings& values) { return language::read_text(text, "<text>", values); };
  return check_document(read, parameters, settings);
}

}  // namespace gameproof
