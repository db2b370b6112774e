// A user's program, written for release 0.1.0, that uses the whole public header. It must go on compiling and passing.
#include <cstdlib>
#include <gameproof/gameproof.hpp>
#include <iostream>
#include <stdexcept>
#include <type_traits>

namespace {

using gameproof::CheckSettings;
using gameproof::ClaimReport;
using gameproof::FileReport;
using Verdict = ClaimReport::Verdict;
using Message = FileReport::Message;
using Assignment = std::vector<std::pair<std::string, std::string>>;

static_assert(std::is_same_v<decltype(CheckSettings::timeout), double>);
static_assert(std::is_same_v<decltype(CheckSettings::effort), double>);
static_assert(std::is_same_v<decltype(ClaimReport::name), std::string>);
static_assert(std::is_same_v<decltype(ClaimReport::line), unsigned>);
static_assert(std::is_same_v<decltype(ClaimReport::verdict), Verdict>);
static_assert(std::is_same_v<decltype(ClaimReport::is_as_declared), bool>);
static_assert(std::is_same_v<decltype(ClaimReport::counterexample), Assignment>);
static_assert(std::is_same_v<decltype(ClaimReport::checked_up_to), std::optional<std::string>>);
static_assert(std::is_same_v<decltype(ClaimReport::text), std::string>);
static_assert(std::is_same_v<decltype(Message::line), unsigned>);
static_assert(std::is_same_v<decltype(Message::column), unsigned>);
static_assert(std::is_same_v<decltype(Message::text), std::string>);
static_assert(std::is_same_v<decltype(FileReport::claims), std::vector<ClaimReport>>);
static_assert(std::is_same_v<decltype(FileReport::errors), std::vector<Message>>);
static_assert(std::is_same_v<decltype(FileReport::warnings), std::vector<Message>>);

static_assert(static_cast<int>(Verdict::Proved) == 0 && static_cast<int>(Verdict::Refuted) == 1 &&
              static_cast<int>(Verdict::Bounded) == 2 && static_cast<int>(Verdict::Undefined) == 3 &&
              static_cast<int>(Verdict::Unknown) == 4);

void expect(bool holds, const char* promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::exit(EXIT_FAILURE);
}

void use_plain_types() {
  const CheckSettings defaults;
  expect(defaults.timeout == 30 && defaults.effort == 1, "the default settings");
  const CheckSettings settings = {5, 2};
  expect(settings.timeout == 5 && settings.effort == 2, "the order of the settings");
  const Message message = {1, 2, "text"};
  expect(message.line == 1 && message.column == 2, "the order of a message's fields");
  const ClaimReport claim = {"name", 3, Verdict::Bounded, true, {{"n", "1"}}, "7", "text"};
  expect(FileReport{{claim}, {}, {message}}.passed(), "warnings do not fail a file");
  expect(!FileReport{{claim}, {message}, {}}.passed(), "errors fail a file");
  expect(ClaimReport().verdict == Verdict::Unknown, "the default verdict");
}

void check_files() {
  const CheckSettings quick = {.timeout = 600, .effort = 0.02};
  const FileReport report = gameproof::check_file("files/verdicts.game", quick);
  expect(report.claims.size() == 5 && report.errors.empty() && !report.passed(), "a report for each claim");
  const ClaimReport& proved = report.claims[0];
  expect(proved.name == "sum_commutes" && proved.line == 1 && proved.verdict == Verdict::Proved, "a proof");
  expect(proved.is_as_declared && proved.checked_up_to && proved.counterexample.empty(), "a proof's details");
  expect(proved.text.find("sum_commutes") != std::string::npos, "the text names the claim");
  const ClaimReport& refuted = report.claims[1];
  expect(refuted.verdict == Verdict::Refuted && !refuted.is_as_declared, "a refutation");
  expect(refuted.counterexample == Assignment{{"a", "-1"}, {"b", "0"}}, "the smallest counterexample");
  expect(report.claims[2].verdict == Verdict::Undefined, "an undefined claim");
  expect(report.warnings.size() == 1 && report.warnings[0].line == 5, "a warning");

  const FileReport open = gameproof::check_file("files/open.game", quick);
  expect(open.claims.size() == 2 && open.claims[0].verdict == Verdict::Bounded, "a bounded conjecture");
  expect(open.claims[0].is_as_declared && open.claims[1].verdict == Verdict::Unknown, "a claim out of reach");

  const FileReport missing = gameproof::check_file("files/missing.game");
  expect(missing.errors.size() == 1 && missing.errors[0].line == 0, "a missing file is reported, not thrown");
}

void check_texts() {
  expect(gameproof::check_text(std::string_view("lemma two: 1 + 1 == 2")).passed(), "a text that passes");
  const FileReport slip = gameproof::check_text("\nlemma slip: nowhere == 1", {});
  expect(slip.errors.size() == 1 && slip.errors[0].line == 2 && slip.errors[0].column == 13, "an error's place");
  expect(!slip.errors[0].text.empty(), "an error's text");
  try {
    gameproof::check_text("lemma fine: true", {.effort = 0});
  } catch (const std::invalid_argument&) {
    return;
  }
  expect(false, "settings that are not positive are refused");
}

void evaluate_terms() {
  using State = gameproof::TermReport::State;
  const gameproof::TermReport known = gameproof::evaluate_file("files/halving.game", {.term = "[1, 2 + 3]"});
  expect(known.state == State::Known && known.value == "[1, 5]" && known.method == "evaluation", "a term's value");
  const gameproof::TermReport undefined = gameproof::evaluate_text("const k = 0", {.term = "ctz(k)"}, {});
  expect(undefined.state == State::Undefined && !undefined.reason.empty(), "a term without a value");
  const gameproof::TermReport slip = gameproof::evaluate_text("const k = 0", {"nowhere", "", {}});
  expect(slip.state == State::Unknown && slip.errors.size() == 1 && slip.errors[0].line == 0, "a mistake in a term");
}

}  // namespace

int main() {
  use_plain_types();
  check_files();
  check_texts();
  evaluate_terms();
}
