#include <gtest/gtest.h>

#include "checker/discover.hpp"
#include "checker/support.hpp"

namespace gameproof::checker {
namespace {

const std::string one_heap = "game g(n) { move take(k) where k >= 1: n - k }";
const std::string misere_heap = "game g(n) { misere  move take(k) where k >= 1: n - k }";

/// A move that takes `k` from a heap `x`, where `condition` allows.
std::string take(const std::string& condition) {
  return "move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and " + condition + ": l ++ [x - k] ++ r";
}

std::string list_game(const std::string& rules) { return "game g(h: list) { " + rules + " }"; }

DiscoveredFile discovered(const std::string& text, ValueKind kind = ValueKind::Outcome, Scope scope = Scope::Position,
                          const CheckOptions& options = {}, const language::Settings& settings = {}) {
  language::Document document = language::read_text(text, "test.game", settings);
  EXPECT_FALSE(document.has_errors()) << text;
  return discover_file(std::move(document), 0, kind, untimed(options), true, scope);
}

/// The formula is proved, and so is all of the printed source when it is read back.
void expect_solution(const DiscoveredFile& file, const std::string& formula) {
  ASSERT_EQ(file.verdict(), Verdict::Proved) << file.document.text;
  EXPECT_EQ(formula_of(file), formula);
  const std::string source = source_of(file);
  const CheckedFile checked = check_text(source);
  EXPECT_FALSE(checked.claims.empty()) << source;
  for (const CheckedClaim& claim : checked.claims) EXPECT_EQ(claim.finding.verdict, Verdict::Proved) << source;
}

TEST(DiscoverLists, Nim) {
  expect_solution(discovered(list_game(take("k >= 1"))), "xor(h) == 0");
  expect_solution(discovered(list_game(take("k >= 1")), ValueKind::Grundy), "xor(h)");
}

TEST(DiscoverLists, MisereNim) {
  expect_solution(discovered(list_game("misere " + take("k >= 1"))),
                  "if (exists x in h: x >= 2) then xor(h) == 0 else odd(sum(h))");
}

TEST(DiscoverLists, GreedyNim) {
  expect_solution(discovered(list_game(take("x == max(h) and k >= 1"))),
                  "sum(h) == 0 or even(count x in h: x == max(h))");
}

TEST(DiscoverLists, FoldsTheValueOfOneHeap) {
  expect_solution(discovered(list_game(take("k in 1..2"))), "xor([x % 3 for x in h]) == 0");
}

TEST(DiscoverLists, AnUnprovedGuessIsAConjectureWithItsRange) {
  const DiscoveredFile file =
      discovered(list_game(take("k >= 1")), ValueKind::Outcome, Scope::Position, {.engine = Engine::Evaluator});
  ASSERT_EQ(file.verdict(), Verdict::Bounded);
  EXPECT_GE(file.discovery.solution->checked_up_to, Integer(3));
  EXPECT_NE(source_of(file).find("conjecture losing_positions(h: list): lose(h) iff xor(h) == 0"), std::string::npos);
}

TEST(DiscoverLists, APatternThatBreaksFarOutIsNeverProved) {
  const std::string leap = " move leap where len(h) == 2 and h[0] == 10 ^ 6 and h[1] == 10 ^ 6: []";
  EXPECT_NE(discovered(list_game(take("k >= 1") + leap)).verdict(), Verdict::Proved);
}

TEST(DiscoverLists, SaysWhatWasTriedWhenNothingFits) {
  const DiscoveredFile file = discovered(list_game(take("k >= 1 and isqrt(k) * isqrt(k) == k")));
  EXPECT_EQ(file.verdict(), Verdict::Unknown);
  EXPECT_TRUE(file.discovery.reason.starts_with("no formula was found for ")) << file.discovery.reason;
}

TEST(DiscoverLists, HasNoAutomatonToExport) {
  const DiscoveredFile file = discovered(list_game(take("k >= 1")));
  EXPECT_FALSE(file.automaton);
  EXPECT_NE(file.no_automaton.find("lists"), std::string::npos);
}

TEST(DiscoverHeaps, NormalPlayIsTheXorOfTheValues) {
  expect_solution(discovered(one_heap, ValueKind::Outcome, Scope::Heaps), "xor(h) == 0");
  const DiscoveredFile file =
      discovered("game g(n) where n >= 1 { move take(k) where k in 1..2: n - k }", ValueKind::Grundy, Scope::Heaps);
  expect_solution(file, "xor([(x + 2) % 3 for x in h])");
  EXPECT_EQ(variables_of(file), std::vector<std::string>{"h"});
}

TEST(DiscoverHeaps, MiserePlayIsGuessed) {
  expect_solution(discovered(misere_heap, ValueKind::Outcome, Scope::Heaps),
                  "if (exists x in h: x >= 2) then xor(h) == 0 else odd(sum(h))");
}

TEST(DiscoverHeaps, NeedOneIntegerCoordinate) {
  const DiscoveredFile file = discovered(list_game(take("k >= 1")), ValueKind::Outcome, Scope::Heaps);
  EXPECT_EQ(exit_code(file), exit_bad_input);
}

TEST(DiscoverGivens, TheSourceKeepsThemOpenOrFixed) {
  const std::string text = "given a, b where 1 <= a <= b  game g(n) { move take(k) where 1 <= k <= b: n - k }";
  const DiscoveredFile open = discovered(text);
  expect_solution(open, "n % (b + 1) == 0");
  EXPECT_EQ(variables_of(open), std::vector<std::string>{"n"});
  expect_solution(discovered(text, ValueKind::Outcome, Scope::Position, {}, {{"a", 2}}), "n % (b + 1) == 0");
  expect_solution(discovered(text, ValueKind::Outcome, Scope::Position, {}, {{"b", 3}}), "n % 4 == 0");
}

TEST(DiscoverFixedLength, SpeaksOfTheMembers) {
  const std::string both = " move both(k) where k >= 1: [x - k for x in h]";
  expect_solution(discovered("game g(h: list) where len(h) == 2 { " + take("k >= 1") + both + " }"),
                  "min(h[0], h[1]) == floor(phi * abs(h[0] - h[1]))");
}

TEST(DiscoverFixedLength, PrefersFolds) {
  expect_solution(discovered("game g(h: list) where len(h) == 3 { " + take("k >= 1") + " }"), "xor(h) == 0");
}

TEST(Check, ADiscoveredSolutionProvesAWeakClaimAboutLists) {
  const CheckedFile file =
      check_text(list_game(take("k >= 1")) + "theorem odd_total(h: list) where odd(sum(h)): win(h)");
  ASSERT_EQ(file.claims.size(), 1U);
  EXPECT_EQ(file.claims[0].finding.verdict, Verdict::Proved);
}

}  // namespace
}  // namespace gameproof::checker
