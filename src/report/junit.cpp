#include "report/junit.hpp"

#include <fmt/core.h>

#include "report/markup.hpp"

namespace gameproof::report {
namespace {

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

std::string summary(const Claim& claim, const Finding& finding) {
  std::string text = fmt::format("{} {}: {}", to_string(claim.kind), claim.name, to_string(finding.verdict));
  if (finding.verdict == Verdict::Proved) text += fmt::format(" by {}", to_string(finding.method));
  if (!finding.counterexample.empty()) text += " at " + describe(claim.variables, finding.counterexample);
  return text;
}

std::string details(const Claim& claim, const checker::CheckedClaim& checked) {
  std::string text = summary(claim, checked.finding);
  if (checked.checked_up_to) text += "\nchecked up to " + checked.checked_up_to->to_string();
  if (!checked.finding.reason.empty()) text += "\n" + checked.finding.reason;
  for (const std::string& line : checked.explanation) text += "\n" + line;
  for (const std::string& note : checked.notes) text += "\n" + note;
  return text;
}

class Suite {
 public:
  explicit Suite(const checker::CheckedFile& file) : path_(escape_markup(file.document->path)) {
    const language::Document& document = *file.document;
    for (const Diagnostic& diagnostic : document.diagnostics) {
      if (diagnostic.severity != Severity::Error) continue;
      add_error("input", diagnostic.span.line, diagnostic.message(),
                language::render(diagnostic, document.path, document.text));
    }
    for (const std::string& fault : file.faults) add_error("fault", 0, "a fault in gameproof", fault);
    for (const checker::CheckedClaim& checked : file.claims) add_claim(document.module.claims[checked.id], checked);
  }

  const Totals& totals() const { return totals_; }
  std::string xml() const {
    return fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", path_, totals_.attributes(), cases_);
  }

 private:
  void add_case(const std::string& name, std::uint32_t line, double seconds, const std::string& content) {
    ++totals_.tests;
    totals_.seconds += seconds;
    cases_ += fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}" time="{3:.3f}">)",
                          escape_markup(name), path_, line, seconds);
    cases_ += "\n      " + content + "\n    </testcase>\n";
  }

  void add_error(std::string_view type, std::uint32_t line, const std::string& message, const std::string& text) {
    add_case(
        fmt::format("error {}", ++totals_.errors), line, 0,
        fmt::format(R"(<error type="{}" message="{}">{}</error>)", type, escape_markup(message), escape_markup(text)));
  }

  void add_claim(const Claim& claim, const checker::CheckedClaim& checked) {
    const std::string text = escape_markup(details(claim, checked));
    std::string content = "<system-out>" + text + "</system-out>";
    if (!is_as_declared(claim.kind, checked.finding.verdict)) {
      ++totals_.failures;
      content = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", to_string(checked.finding.verdict),
                            escape_markup(summary(claim, checked.finding)), text);
    }
    add_case(claim.name, claim.span.line, checked.seconds, content);
  }

  std::string path_;
  std::string cases_;
  Totals totals_;
};

}  // namespace

std::string junit_report(const std::vector<checker::CheckedFile>& files) {
  Totals totals;
  std::string suites;
  for (const checker::CheckedFile& file : files) {
    const Suite suite(file);
    totals.add(suite.totals());
    suites += suite.xml();
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gameproof\" {}>\n{}</testsuites>\n",
      totals.attributes(), suites);
}

}  // namespace gameproof::report
