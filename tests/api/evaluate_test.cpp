// Terms evaluated through the public header.
#include <gtest/gtest.h>

#include "gameproof/gameproof.hpp"

namespace gameproof {
namespace {

const char* const family = "given most where most >= 1\ngame take(n) { move take(k) where 1 <= k <= most: n - k }";

TEST(ApiEvaluate, GivesTheValueAndTheMethod) {
  const TermReport report = evaluate_text(family, {"count n where n < 10 ^ 18: lose(n)", "take", {{"most", "3"}}});
  EXPECT_TRUE(report.errors.empty());
  EXPECT_EQ(report.state, TermReport::State::Known);
  EXPECT_EQ(report.value, "250000000000000000");
  EXPECT_EQ(report.method, "automata");
  EXPECT_EQ(evaluate_text(family, {.term = "[1, 2] ++ [3]"}).value, "[1, 2, 3]");
}

TEST(ApiEvaluate, ExplainsWhyThereIsNoValue) {
  const TermReport undefined = evaluate_text(family, {.term = "ctz(0)"});
  EXPECT_EQ(undefined.state, TermReport::State::Undefined);
  EXPECT_TRUE(undefined.reason.starts_with("`ctz(0)` is undefined"));

  const TermReport open = evaluate_text(family, {.term = "1 + grundy(5)"});
  EXPECT_EQ(open.state, TermReport::State::Unknown);
  EXPECT_TRUE(open.errors.at(0).text.starts_with("the expression, column 1: it depends on the given `most`"));
  EXPECT_EQ(evaluate_text("game", {.term = "1"}).errors.at(0).line, 1U);
}

}  // namespace
}  // namespace gameproof
