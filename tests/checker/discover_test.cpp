#include "checker/discover.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "checker/support.hpp"
#include "language/printer.hpp"
#include "support/read.hpp"

namespace gameproof::checker {
namespace {

constexpr const char* subtraction = "game g(n) { move take(k) where k in {2, 5, 7}: n - k }";
constexpr const char* squares = "game g(n) { move take(k) where k >= 1: n - k * k }";
constexpr const char* kayles = "game g(n) { move knock(i, k) where k in 1..2: i & n - k - i }";
const std::string wythoff_moves =
    "move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (a, b - k)  move both(k) where k >= 1: (a - k, b - k)";

DiscoveredFile discover_text(const std::string& text, ValueKind kind = ValueKind::Outcome, GameId game = 0) {
  language::Document document = language::read_text(text);
  EXPECT_FALSE(document.has_errors()) << text;
  return discover_file(std::move(document), game, kind, untimed(), false);
}

std::string guess_text(const DiscoveredFile& file) {
  if (!file.discovery.solution) return "nothing";
  const Module& module = file.document.module;
  return language::print(module, *guess_of(module.claims[file.discovery.solution->id]));
}

/// The verdict that `check` gives to the text that `discover` prints.
Verdict verdict_on_source(const DiscoveredFile& file) {
  const std::string source = source_of(file.document.module, *file.game, *file.discovery.solution);
  CheckOptions options = untimed();
  options.up_to = 10;
  const CheckedFile checked = check(language::read_text(source), options);
  EXPECT_EQ(checked.claims.size(), 1U) << source;
  return checked.claims.empty() ? Verdict::Unknown : checked.claims[0].finding.verdict;
}

TEST(Discover, FindsAndProvesShortFormulas) {
  const std::pair<std::string, std::string> cases[] = {
      {subtraction, "n % 22 in {0, 1, 4, 10, 13, 14}"},
      {"game g(n) where n >= 1 { ends when n == 1  move d: n - 1  move h: ceil(n / 2) }", "n == 1 or odd(ctz(n - 1))"},
      {"game g(n) { ends when n == 0  move d: n - 1  move h: floor(n / 2) }", "n == 0 or odd(ctz(n))"},
      {"game g(n) { ends when n == 0  move d(k) where k in 1..2: n - k  move t: floor(n / 3) }",
       "n == 0 or odd(ctz(n, 3))"},
      {"game g(a, b) { " + wythoff_moves + " }", "min(a, b) == floor(phi * abs(a - b))"},
      {"game g(a, b) where b <= 2 { " + wythoff_moves + " }", "(a, b) in {(0, 0), (1, 2), (2, 1)}"},
      {"game g(n, most) { move take(k) where 1 <= k <= most: (n - k, 2 * k) }", "n == 0 or least_fib(n) > most"},
      {"game g(a, b, c) { move x(k) where k < a: (k, b, c)  move y(k) where k < b: (a, k, c)"
       "  move z(k) where k < c: (a, b, k) }",
       "a xor b xor c == 0"},
      {"game g(n) where n <= 100 { move take(k) where k in 1..3: n - k }", "n % 4 == 0"},
      {kayles, "n == 0"},
      {"game g(a, b) where min(a, b) >= 1 { move x(k) where k in 1..a and ctz(k) < ctz(a): (k, b)"
       "  move y(k) where k in 1..b and ctz(k) < ctz(b): (a, k) }",
       "ctz(a) == ctz(b)"},
      {"game g(a, b, c) where min(a, b, c) >= 1 { move ab(i): (i, a - i, b)  move ac(i): (i, a - i, c)"
       "  move ba(i): (i, b - i, a)  move bc(i): (i, b - i, c)  move ca(i): (i, c - i, a)  move cb(i): (i, c - i, b) }",
       "ctz(a) == ctz(b) and ctz(b) == ctz(c)"},
  };
  for (const auto& [rules, formula] : cases) {
    const DiscoveredFile file = discover_text(rules);
    ASSERT_EQ(file.verdict(), Verdict::Proved) << rules;
    EXPECT_EQ(guess_text(file), formula);
    EXPECT_EQ(verdict_on_source(file), Verdict::Proved) << rules;
  }
}

TEST(Discover, ProvesEuclidsGame) {
  const std::string rules = R"(game g(a, b) where a >= 1 and b >= 1 {
    move left(k) where k >= 1: (a - k * b, b)
    move right(k) where k >= 1: (a, b - k * a)
  })";
  const DiscoveredFile outcomes = discover_text(rules);
  EXPECT_EQ(outcomes.verdict(), Verdict::Proved);
  EXPECT_EQ(guess_text(outcomes), "max(a, b) <= floor(phi * min(a, b))");
  const DiscoveredFile values = discover_text(rules, ValueKind::Grundy);
  EXPECT_EQ(values.verdict(), Verdict::Proved);
  EXPECT_EQ(guess_text(values), "floor((max(a, b) ^ 2 - min(a, b) ^ 2) / (a * b))");
}

TEST(Discover, ProvesGrundyValuesWithMinAndMax) {
  const std::pair<std::string, std::string> cases[] = {
      {"game g(a, b) { move both(i, j) where i >= 1 and j >= 2: (a - i, b - j) }", "min(a, floor(b / 2))"},
      {"game g(a, b) { move down(k) where k >= 1 and a - k >= b: (a - k, b) }", "max(a - b, 0)"},
      {"game g(a, b, c) { move both(k) where k >= 1: (a - k, b - k, c)  move third(k) where k < c: (a, b, k) }",
       "min(a, b) xor c"},
  };
  for (const auto& [rules, term] : cases) {
    const DiscoveredFile file = discover_text(rules, ValueKind::Grundy);
    ASSERT_EQ(file.verdict(), Verdict::Proved) << rules;
    EXPECT_EQ(guess_text(file), term);
    EXPECT_EQ(verdict_on_source(file), Verdict::Proved) << rules;
  }
}

TEST(Discover, ProvesTheValuesOfKayles) {
  const DiscoveredFile file = discover_text(kayles, ValueKind::Grundy);
  ASSERT_EQ(file.verdict(), Verdict::Proved);
  EXPECT_NE(guess_text(file).find("n % 12"), std::string::npos);
  EXPECT_EQ(verdict_on_source(file), Verdict::Proved);
}

TEST(Discover, LearnsAnAutomatonWhereNoFormulaFits) {
  const DiscoveredFile file = discover_text("game g(a, b) { ends when a + b <= 2  " + wythoff_moves + " }");
  ASSERT_EQ(file.verdict(), Verdict::Proved);
  EXPECT_EQ(guess_text(file), "loser(a, b)");
  EXPECT_TRUE(file.document.module.definitions.back().automaton->numeration.is_recurrence());
  EXPECT_EQ(verdict_on_source(file), Verdict::Proved);
}

TEST(Discover, WidensTheTableWhenAGuessBreaksFarOut) {
  const DiscoveredFile file = discover_text("game g(n) { ends when n == 1001  move take(k) where k in 1..3: n - k }");
  ASSERT_EQ(file.verdict(), Verdict::Proved);
  evaluator::Evaluator evaluator(file.document.module);
  Budget budget;
  const ExprPtr& guess = file.document.module.claims[file.discovery.solution->id].body->args[1];
  EXPECT_EQ(evaluator.evaluate(guess, {1004}, budget), Integer(0));
  EXPECT_EQ(evaluator.evaluate(guess, {1005}, budget), Integer(1));
  EXPECT_LT(guess_text(file).size(), 100U) << guess_text(file);
}

TEST(Discover, AGuessThatBreaksBeyondEveryTableIsNotProved) {
  const DiscoveredFile file = discover_text("game g(n) { ends when n == 10 ^ 12 + 1  move take: n - 1 }");
  EXPECT_EQ(file.verdict(), Verdict::Unknown);
}

TEST(Discover, ClaimsNothingWhereThereIsNoPattern) {
  for (const char* rules : {squares,
                            "game g(n) { ends when n == 0  move d: n - 1  move h where n % 2 == 0: floor(n / 2)"
                            "  move t where n % 3 == 0: floor(n / 3) }"}) {
    const DiscoveredFile file = discover_text(rules);
    EXPECT_EQ(guess_text(file), "nothing");
    EXPECT_NE(file.discovery.reason.find("no formula or automaton"), std::string::npos);
    EXPECT_EQ(exit_code(file), exit_not_as_declared);
  }
}

/// Provers that give the same answer to every question.
class FixedEngines : public Engines {
 public:
  FixedEngines(Module& module, Verdict verdict) : Engines(module, untimed()), verdict_(verdict) {}
  Finding ask(Engine /*prover*/, ClaimId /*claim*/, Budget& /*budget*/) override { return {.verdict = verdict_}; }

 private:
  Verdict verdict_;
};

TEST(Discover, AnUnprovedGuessIsAConjectureAndNoFact) {
  Module module = testing::read_module(subtraction);
  FixedEngines engines(module, Verdict::Unknown);
  Budget budget(1000 * work_per_millisecond);
  const Discovery found = discover(engines, 0, ValueKind::Outcome, budget);
  ASSERT_TRUE(found.solution);
  EXPECT_EQ(found.solution->finding.verdict, Verdict::Bounded);
  EXPECT_GE(found.solution->finding.range, Integer(1000));
  EXPECT_TRUE(engines.facts().empty());
  const std::string source = source_of(module, 0, *found.solution);
  EXPECT_NE(source.find("conjecture losing_positions"), std::string::npos);
  EXPECT_EQ(source.find("theorem"), std::string::npos);
}

TEST(Discover, AProverThatLiesIsCaughtByTheEvaluator) {
  Module module = testing::read_module("game g(n) { ends when n == 301  move take: n - 1 }");
  FixedEngines engines(module, Verdict::Proved);
  Budget budget;
  EXPECT_THROW(discover(engines, 0, ValueKind::Outcome, budget), InternalFault);
}

TEST(Discover, KeepsAGuessWhenTheTablesOutgrowTheGuessers) {
  Module module = testing::read_module(
      "game takes(h, n, m) where n in 2..9 and m in 2..9 and n != m { move take(k) where k in {1, n, m}: (h - k, n, m) "
      "}");
  FixedEngines engines(module, Verdict::Unknown);
  Budget budget(6000 * work_per_millisecond);
  const Discovery found = discover(engines, 0, ValueKind::Outcome, budget);
  ASSERT_TRUE(found.solution) << found.reason;
  EXPECT_EQ(found.solution->finding.verdict, Verdict::Bounded);
}

/// Provers that last until the time limit.
class EndlessEngines : public Engines {
 public:
  using Engines::Engines;
  Finding ask(Engine /*prover*/, ClaimId /*claim*/, Budget& budget) override {
    std::this_thread::sleep_until(budget.deadline());
    return {.reason = "out of time", .limit = Limit::Time};
  }
};

TEST(Discover, KeepsItsFirstGuessWhenTheGrundyValuesTakeAllTheTime) {
  Module module = testing::read_module(kayles);
  EndlessEngines engines(module, untimed());
  Budget rules;
  engines.well_formedness({Declaration::Kind::Game, 0}, rules);
  Budget budget(unlimited_work, 3);
  const Discovery found = discover(engines, 0, ValueKind::Outcome, budget);
  ASSERT_TRUE(found.solution) << found.reason;
  EXPECT_EQ(language::print(module, *guess_of(module.claims[found.solution->id])), "n == 0");
}

TEST(Discover, RefusesEndlessPlay) {
  const DiscoveredFile file = discover_text("game g(n) { move down: n - 1  move up where n == 2: n + 1 }");
  EXPECT_EQ(exit_code(file), exit_bad_input);
  EXPECT_FALSE(file.discovery.solution);
}

TEST(Discover, TheSourceOpensWithTheSolvedGameAndKeepsWhatItUses) {
  const DiscoveredFile file = discover_text(
      "const most = 3  const unused = 4  game g(n) { move take(k) where k in 1..most: n - k }"
      "  game h = g with { misere }  lemma losing_positions: win(0)",
      ValueKind::Outcome, 1);
  ASSERT_EQ(guess_text(file), "n % 4 == 1");
  const Module source = testing::read_module(source_of(file.document.module, 1, *file.discovery.solution));
  ASSERT_EQ(source.games.size(), 1U);
  EXPECT_TRUE(source.games[0].is_misere);
  EXPECT_EQ(source.definitions.size(), 1U);
  EXPECT_EQ(source.claims.size(), 1U);
}

TEST(Discover, LittleWorkGivesAReasonAndNoClaim) {
  Module module = testing::read_module(squares);
  Engines engines(module, untimed());
  Budget budget(10);
  const Discovery found = discover(engines, 0, ValueKind::Outcome, budget);
  EXPECT_FALSE(found.solution);
  EXPECT_NE(found.reason.find("--effort"), std::string::npos) << found.reason;
}

}  // namespace
}  // namespace gameproof::checker
