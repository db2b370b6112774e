// The examples are labelled by a formula, so that the guesser is tested apart from any game.
#include <gtest/gtest.h>

#include <set>

#include "core/list.hpp"
#include "discovery/lists/guess_folds.hpp"
#include "discovery/lists/heap_values.hpp"
#include "language/printer.hpp"
#include "support/read.hpp"

namespace gameproof::discovery {
namespace {

constexpr Work draw_work = 40 * work_per_millisecond;

/// The question that the module's last def asks.
Question question_of(const Module& module) {
  const Definition& asked = module.definitions.back();
  return {static_cast<const Head&>(asked), asked.type == Type::Truth ? ValueKind::Outcome : ValueKind::Grundy,
          asked.body};
}

struct Surveyed {
  explicit Surveyed(const std::string& text) : module(testing::read_module(text)) { survey.widen(draw_work, budget); }

  std::string guess() {
    survey.widen(draw_work, budget);
    const Exprs guesses = guess_folds(question, survey.examples(), {}, budget);
    for (const ExprPtr& one : guesses) EXPECT_TRUE(survey.fits(one, 0, budget)) << language::print(module, *one);
    return guesses.empty() ? "nothing" : language::print(module, *guesses[0]);
  }

  Module module;
  Question question = question_of(module);
  evaluator::Evaluator evaluator{module};
  Budget budget;
  ListSurvey survey{evaluator, question};
};

Values point(Values heaps) { return {List(std::move(heaps)).boxed()}; }

TEST(ListGuess, FindsFormulasAsTheyAreWritten) {
  for (const std::string formula : {
           "xor(h) == 0",
           "sum(h) % 5 == 2",
           "sum(h) % 7 in {0, 2}",
           "xor([x % 3 for x in h]) == 0",
           "xor([floor(x / 2) for x in h]) == 1",
           "forall x in h: even(x)",
           "even(count x in h: x == max(h))",
           "xor([h[i] for i where i < len(h) and odd(i)]) == 0",
           "xor([h[i] for i where i < len(h) and odd(len(h) - i)]) == 0",
           "if (exists x in h: x >= 2) then xor(h) == 0 else odd(sum(h))",
       }) {
    EXPECT_EQ(Surveyed("def f(h: list): " + formula).guess(), formula);
  }
}

TEST(ListGuess, FindsValues) {
  for (const std::string term : {"xor(h)", "sum(h) % 3", "xor([x % 3 for x in h])", "count x in h: odd(x)"}) {
    EXPECT_EQ(Surveyed("def f(h: list): " + term).guess(), term);
  }
}

TEST(ListGuess, UsesIntegerVariables) {
  for (const std::string formula : {"xor([x % (k + 1) for x in h]) == 0", "sum(h) % (k + 1) == 1", "k == xor(h)"}) {
    EXPECT_EQ(Surveyed("def f(k, h: list): " + formula).guess(), formula);
  }
}

// guess() holds each guess against the evaluator, at the empty list too.
TEST(ListGuess, GuardsWhatAnEmptyListLacks) {
  EXPECT_EQ(Surveyed("def f(h: list): len(h) == 0 or even(min(h))").guess(), "len(h) == 0 or even(min(h))");
  EXPECT_EQ(Surveyed("def f(h: list) where len(h) >= 1: even(min(h))").guess(), "even(min(h))");
}

TEST(ListGuess, FindsThreeCases) {
  const char* text = "def f(h: list): if len(h) <= 1 then true else if h[0] == 0 then odd(sum(h)) else xor(h) == 0";
  EXPECT_NE(Surveyed(text).guess(), "nothing");
}

TEST(ListGuess, NegativeMembersHaveNoXor) {
  EXPECT_EQ(Surveyed("def f(h: int list): even(sum(h))").guess(), "even(sum(h))");
}

TEST(ListGuess, FindsNothingInNoise) {
  EXPECT_EQ(Surveyed("def f(h: list): (sum x in h: x * x * x + 5) % 101 < 50").guess(), "nothing");
}

TEST(ListSurvey, DrawsAllSmallListsAndSomeLongOrLargeOnes) {
  const Surveyed surveyed("def f(h: list): xor(h) == 0");
  const std::vector<Values>& points = surveyed.survey.examples().points;
  const std::set<Values> drawn(points.begin(), points.end());
  EXPECT_EQ(drawn.size(), points.size());
  for (int i = 0; i < 64; ++i) EXPECT_TRUE(drawn.contains(point({i / 16, i / 4 % 4, i % 4})));
  EXPECT_TRUE(drawn.contains(point({})));
  EXPECT_TRUE(drawn.contains(point({1, 1, 1, 1, 1, 1})));
  EXPECT_TRUE(std::ranges::any_of(points, [](const Values& values) { return magnitude(values) >= 16; }));
  EXPECT_EQ(Surveyed("def f(h: list): xor(h) == 0").survey.examples().points, points);
}

TEST(ListSurvey, ReachesTheLengthsThatTheWhereAllows) {
  EXPECT_EQ(Surveyed("def f(h: list) where len(h) >= 15: odd(sum(h))").guess(), "odd(sum(h))");
}

TEST(ListSurvey, ACounterexampleRefutesTheGuessFromThenOn) {
  Surveyed surveyed("def f(h: list): even(sum(h)) or sum(h) == 901");
  EXPECT_EQ(surveyed.guess(), "even(sum(h))");
  EXPECT_TRUE(surveyed.survey.include(point({901}), surveyed.budget));
  EXPECT_FALSE(surveyed.survey.include(point({901}), surveyed.budget));
  EXPECT_FALSE(surveyed.survey.include(point({largest_example + 1}), surveyed.budget));
  EXPECT_NE(surveyed.guess(), "even(sum(h))");
}

TEST(HeapValues, AreThoseOfNormalPlay) {
  const Module module = testing::read_module(R"(
    game g(h: list) { misere  move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k in 1..4: l ++ [x - k] ++ r }
    def f(h: list): lose(h))");
  Budget budget;
  const ExprPtr value = guess_heap_value(module, question_of(module), budget);
  ASSERT_NE(value, nullptr);
  EXPECT_EQ(language::print(module, *value), "x % 5");
}

}  // namespace
}  // namespace gameproof::discovery
