#include <gtest/gtest.h>

#include "checker/generalise.hpp"
#include "checker/support.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

/// What the generaliser prints for the first game, without the work of a failed discovery; empty for no solution.
std::string solved_source(const std::string& rules, ValueKind kind = ValueKind::Outcome) {
  DiscoveredFile file = {.document = language::read_text(rules), .game = 0};
  EXPECT_FALSE(file.document.has_errors()) << rules;
  Engines engines(file.document.module, untimed());
  Budget budget(work_for(stage::generalisation, engines.options()));
  std::vector<CheckedClaim> lemmas;
  std::optional<Discovery> found = Generaliser(engines, lemmas).solve(0, kind, budget);
  if (!found) return "";
  file.discovery = std::move(*found);
  file.discovery.lemmas = std::move(lemmas);
  return source_of(file);
}

void expect_all_proved(const std::string& source) {
  const CheckedFile checked = check(language::read_text(source), untimed());
  EXPECT_FALSE(checked.claims.empty()) << source;
  for (const CheckedClaim& claim : checked.claims) EXPECT_EQ(claim.finding.verdict, Verdict::Proved) << source;
}

TEST(Generalise, SolvesAGameThatOneTermDecides) {
  const std::string source = solved_source(
      "game g(p, goal) where p >= 1 { ends when p > goal  move times(k) where k in {3, 5}: (p * k, goal) }");
  EXPECT_NE(source.find("loses(floor(goal / p))"), std::string::npos) << source;
  EXPECT_NE(source.find("loses(floor(t / 15))"), std::string::npos) << source;
  expect_all_proved(source);
}

TEST(Generalise, SolvesASelfSimilarGame) {
  const std::string source =
      solved_source("game g(n, goal) where 1 <= n <= goal { move step: (n + 1, goal)  move jump: (3 * n, goal) }");
  EXPECT_NE(source.find("lose(n, floor(goal / 3) - 2)"), std::string::npos) << source;
  expect_all_proved(source);
}

TEST(Generalise, ProvesNothingOfRulesThatChangeBeyondTheTables) {
  const std::string stop = "ends when n >= goal or n == 10 ^ 9 + 8";
  EXPECT_EQ(
      solved_source("game g(n, goal) where n >= 1 { " + stop + "  move a: (2 * n, goal)  move b: (3 * n, goal) }"), "");
  EXPECT_EQ(
      solved_source("game g(n, goal) where n >= 1 { " + stop + "  move a: (2 * n, goal)  move b: (n + 1, goal) }"), "");
}

}  // namespace
}  // namespace gameproof::checker
