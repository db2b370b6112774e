// Guessed hints, from the evaluator's values to a proof.
#include <gtest/gtest.h>

#include "checker/discover.hpp"
#include "checker/support.hpp"

namespace gameproof::checker {
namespace {

const std::string triangular_nim = R"(
  game g(x, y) {
    move left(i, j) where 1 <= j < i: (x - i, y + j)
    move right(i, j) where 1 <= j < i: (x + j, y - i)
    move both(i) where i >= 1: (x - i, y - i)
  }
)";
const std::string three_heaps = R"(
  game g(a, b, c) {
    move spare_c(i, j) where i + j >= 1: (a - i, b - j, c)
    move spare_b(i, j) where i + j >= 1: (a - i, b, c - j)
    move spare_a(i, j) where i + j >= 1: (a, b - i, c - j)
    move all_three(k) where k >= 1: (a - k, b - k, c - k)
  }
)";
const std::string odd_modulus = R"(
  given m where m >= 1
  game g(a, b) {
    move left(k) where k >= 1: (a - k, b)
    move right(k) where k >= 1: (a, b - k)
    move spread(i, j) where i + j >= 1 and (i + j) % m == 0: (a - i, b - j)
  }
  theorem diagonal(a, b) where odd(m): lose(a, b) iff a == b and a < m
)";

/// Of the last claim.
Verdict verdict_on(const std::string& text, const CheckOptions& options = {}) {
  const CheckedFile checked = check_text(text, options);
  EXPECT_FALSE(checked.claims.empty()) << text;
  return checked.claims.empty() ? Verdict::Unknown : checked.claims.back().finding.verdict;
}

TEST(GuessedHints, DiscoverProvesTheTriangularNumbers) {
  const std::pair<std::string, std::string> cases[] = {
      {triangular_nim, "(x - y) ^ 2 == x + y"},
      {three_heaps, "(a + b + c - 3 * min(a, b, c)) * (a + b + c - 3 * min(a, b, c) + 1) == 2 * min(a, b, c)"}};
  for (const auto& [rules, formula] : cases) {
    const DiscoveredFile file = discover_file(language::read_text(rules), 0, ValueKind::Outcome, untimed(), false);
    ASSERT_EQ(file.verdict(), Verdict::Proved) << rules;
    EXPECT_EQ(formula_of(file), formula);
    EXPECT_EQ(verdict_on(source_of(file)), Verdict::Proved) << rules;
  }
}

TEST(GuessedHints, TheTraceShowsThemAsTheyCanBeWritten) {
  RecordedRun guessing;
  ASSERT_EQ(check(language::read_text(odd_modulus), untimed({.run = &guessing.run})).claims.size(), 1U);
  const TraceEvent* guess = guessing.find("guessing witnesses");
  ASSERT_NE(guess, nullptr);
  std::string hints = guess->result;
  EXPECT_TRUE(hints.starts_with("using diagonal(b, a); strategy: ")) << hints;
  std::ranges::replace(hints, ';', '\n');

  RecordedRun hinted;
  EXPECT_EQ(verdict_on(odd_modulus + hints, {.run = &hinted.run}), Verdict::Proved);
  EXPECT_EQ(hinted.find("guessing witnesses"), nullptr);
}

TEST(GuessedHints, AnExchangeHidesNoFaultAtUnsortedValues) {
  const std::string nim = "move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (a, b - k)";
  const std::string hints = "  using t(b, a)  strategy: r(b - a)";
  const CheckOptions by_z3 = {.engine = Engine::Smt, .effort = 0.2};
  const std::string lopsided_claim =
      "game g(a, b) { " + nim + " }  theorem t(a, b): lose(a, b) iff a == b or a > b + 10 ^ 9";
  EXPECT_NE(verdict_on(lopsided_claim + hints, by_z3), Verdict::Proved);
  const std::string lopsided_game =
      "game g(a, b) { ends when a > b + 10 ^ 9  " + nim + " }  theorem t(a, b): lose(a, b) iff a == b";
  EXPECT_NE(verdict_on(lopsided_game + hints, by_z3), Verdict::Proved);
}

}  // namespace
}  // namespace gameproof::checker
