#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "core/text.hpp"
#include "language/printer.hpp"
#include "report/files.hpp"
#include "report/lean_text.hpp"
#include "report/markup.hpp"
#include "report/player_names.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

constexpr std::string_view opening = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gameproof\" ";

struct Totals {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;

  void add(const Totals& other) {
    tests += other.tests;
    failures += other.failures;
    errors += other.errors;
    seconds += other.seconds;
  }
  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests, failures, errors, seconds);
  }
};

std::string summary(const Module& module, const Claim& claim, const Finding& finding) {
  std::string text = fmt::format("{} {}: {}", to_string(claim.kind), claim.name, to_string(finding.verdict));
  if (finding.verdict == Verdict::Proved) text += fmt::format(" by {}", to_string(finding.method));
  if (is_open(finding.verdict)) text += ", not proved";
  if (has_counterexample(finding.verdict) && !claim.variables.empty())
    text += " at " + assignment_text(module, claim, finding.counterexample);
  return text;
}

std::string details(const Module& module, const Claim& claim, const CheckedClaim& checked) {
  std::string text = summary(module, claim, checked.finding);
  if (!has_counterexample(checked.finding.verdict)) text += "\n" + evidence_text(module, claim, checked);
  for (const std::string& clause : list_coverage(claim, checked)) text += "\n" + clause;
  if (!checked.finding.reason.empty()) text += "\n" + checked.finding.reason;
  for (const std::string& line : checked.explanation) text += "\n" + line;
  for (const std::string& note : notes_to_read(checked)) text += "\n" + note;
  return text;
}

/// CI services read this as Java's package.Class, so folders become packages and no other dot is left.
std::string class_name(const std::string& path) {
  if (path == "-") return "stdin";
  std::filesystem::path name = std::filesystem::path(path).lexically_normal().relative_path();
  if (name.extension() == ".game") name.replace_extension();
  std::vector<std::string> parts;
  for (std::string part : name) {
    if (part.empty() || part == "." || part == "..") continue;
    std::ranges::replace(part, '.', '_');
    parts.push_back(std::move(part));
  }
  return parts.empty() ? "gameproof" : joined(parts, ".");
}

/// "[k=3]". Without it, a case would pass for a proof at all values.
std::string label_of_fixed_givens(const Module& module) {
  std::vector<std::string> parts;
  for (const Definition& definition : module.definitions) {
    if (!definition.given || definition.is_open_given()) continue;
    parts.push_back(fmt::format("{}={}", definition.name, with_short_lists(language::print(module, *definition.body))));
  }
  std::ranges::sort(parts);
  return parts.empty() ? "" : "[" + joined(parts, " ") + "]";
}

class Suite {
 public:
  Suite(const CheckedFile& file, const std::vector<std::string>& only, const lean::Statuses& in_lean)
      : path_(escape_markup(printable(file.document->path))),
        class_name_(escape_markup(printable(class_name(file.document->path)))),
        label_(label_of_fixed_givens(file.document->module)) {
    const language::Document& document = *file.document;
    const language::DiagnosticRenderer renderer(document.path, document.text);
    for (const Diagnostic& diagnostic : document.diagnostics) {
      if (diagnostic.severity != Severity::Error) continue;
      add_error("input", diagnostic.span.line, printable(diagnostic.message()), renderer.render(diagnostic));
    }
    for (const std::string& fault : file.faults) add_error("fault", 0, "a fault in gameproof", fault);
    for (const CheckedClaim& checked : file.claims) add_claim(document.module, checked, in_lean.find(file, checked.id));
    if (file.is_interrupted) add_unchecked(file, only);
  }

  const Totals& totals() const { return totals_; }
  std::string xml() const {
    return fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", path_, totals_.attributes(), cases_);
  }

 private:
  std::string case_name(const Claim& claim) const {
    return claim.name.ends_with(']') ? claim.name : claim.name + label_;
  }

  void add_case(const std::string& name, std::uint32_t line, double seconds, const std::string& content) {
    ++totals_.tests;
    totals_.seconds += seconds;
    cases_ += fmt::format(R"(    <testcase name="{0}" classname="{4}" file="{1}" line="{2}" time="{3:.3f}">)",
                          escape_markup(name), path_, line, seconds, class_name_);
    cases_ += "\n      " + content + "\n    </testcase>\n";
  }

  void add_error(std::string_view type, std::uint32_t line, const std::string& message, const std::string& text) {
    add_case(
        fmt::format("error {}", ++totals_.errors), line, 0,
        fmt::format(R"(<error type="{}" message="{}">{}</error>)", type, escape_markup(message), escape_markup(text)));
  }

  /// These are errors, since a skipped case would leave the report green.
  void add_unchecked(const CheckedFile& file, const std::vector<std::string>& only) {
    const std::size_t errors_before = totals_.errors;
    for (ClaimId id = file.claims.empty() ? 0 : file.claims.back().id + 1; id < file.declared_claims; ++id) {
      const Claim& claim = file.document->module.claims[id];
      if (!only.empty() && std::ranges::find(only, claim.name) == only.end()) continue;
      ++totals_.errors;
      add_case(case_name(claim), claim.span.line, 0,
               R"(<error type="interrupted" message="not checked: the run was interrupted"/>)");
    }
    if (totals_.errors == errors_before) add_error("interrupted", 0, "the run was interrupted in this file", "");
  }

  void add_claim(const Module& module, const CheckedClaim& checked, const lean::ClaimStatus* in_lean) {
    const Claim& claim = module.claims[checked.id];
    const std::string lean_line = in_lean == nullptr ? "" : "\nin Lean: " + status_text(*in_lean);
    const std::string text = escape_markup(details(module, claim, checked) + lean_line);
    std::string content = "<system-out>" + text + "</system-out>";
    if (!is_as_declared(claim.kind, checked.finding.verdict)) {
      ++totals_.failures;
      content = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", to_string(checked.finding.verdict),
                            escape_markup(with_short_lists(summary(module, claim, checked.finding))), text);
    } else if (in_lean != nullptr && in_lean->status == lean::Status::Failed) {
      ++totals_.failures;
      content = fmt::format(R"(<failure type="lean" message="{}">{}</failure>)", escape_markup(in_lean->reason), text);
    }
    add_case(case_name(claim), claim.span.line, checked.seconds, content);
  }

  std::string path_;
  std::string class_name_;
  std::string label_;
  std::string cases_;
  Totals totals_;
};

}  // namespace

std::string junit_report(const std::vector<CheckedFile>& files, const std::vector<std::string>& only,
                         const lean::Statuses& in_lean) {
  Totals totals;
  std::string suites;
  for (const CheckedFile& file : files) {
    const Suite suite(file, only, in_lean);
    totals.add(suite.totals());
    suites += suite.xml();
  }
  return fmt::format("{}{}>\n{}</testsuites>\n", opening, totals.attributes(), suites);
}

std::string junit_error_report(const std::string& message) {
  const auto document = std::make_shared<language::Document>();
  document->path = "gameproof";
  document->diagnostics.push_back({.cause = message});
  return junit_report({{.document = document}}, {});
}

bool is_junit_report(const std::string& path) { return read_start(path, opening.size()) == opening; }

}  // namespace gameproof::report
