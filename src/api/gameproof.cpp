// Translates the checker's results into the public header's plain types.
#include "gameproof/gameproof.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "checker/check.hpp"
#include "checker/settings.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "language/reporter.hpp"
#include "report/terminal.hpp"
#include "smt/solver/backend.hpp"

namespace gameproof {
namespace {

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

std::optional<Diagnostic> misfit(const Module& module, const Parameters& parameters, Budget budget) {
  const std::vector<std::string> names = checker::settable_names(module);
  for (const auto& [name, value] : parameters) {
    if (is_among(name, names)) continue;
    return Diagnostic{.cause = "there is no const or given " + language::quote(name),
                      .mend = language::suggest(name, names, "declare it, or leave it out of the parameters")};
  }
  try {
    const std::optional<checker::BrokenCondition> broken = checker::broken_condition(module, budget);
    if (!broken) return std::nullopt;
    return Diagnostic{.span = broken->rule.condition->span,
                      .cause = "the parameters do not meet this condition",
                      .mend = "give values where " + language::print(module, *broken->rule.condition)};
  } catch (const RuleFault& fault) {
    return fault.diagnostic();
  } catch (const LimitReached& stop) {
    return Diagnostic{
        .cause = fmt::format("the parameters could not be held to the `where` of each given: {}", stop.what()),
        .mend = "give smaller values"};
  }
}

using Reader = std::function<language::Document(const language::Settings&)>;

language::Document read_document(const Reader& read, const Parameters& parameters,
                                 const checker::CheckOptions& options) {
  language::Settings values;
  for (const auto& [name, text] : parameters) {
    try {
      values[name] = language::read_constant(text);
    } catch (const UsageError& error) {
      return {.diagnostics = {{.cause = fmt::format("the parameter {}: {}", language::quote(name), error.what())}}};
    }
  }
  language::Document document = read(values);
  if (parameters.empty() || document.has_errors()) return document;
  if (const auto error = misfit(document.module, parameters, options.budget())) document.diagnostics.push_back(*error);
  return document;
}

FileReport check_document(const Reader& read, const Parameters& parameters, const CheckSettings& settings) {
  const auto is_positive = [](double amount) { return std::isfinite(amount) && amount > 0; };
  if (!is_positive(settings.timeout) || !is_positive(settings.effort)) {
    throw std::invalid_argument("gameproof: the timeout and the effort must be positive numbers");
  }
  const smt::Z3ProcessScope z3_process;  // The host is left with no child of ours.
  const checker::CheckOptions options = {.timeout = settings.timeout, .effort = settings.effort};
  const checker::CheckedFile file = checker::check(read_document(read, parameters, options), options);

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
