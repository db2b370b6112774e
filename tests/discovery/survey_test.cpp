// The sizes of the tables that discovery asks for.
#include "discovery/survey.hpp"

#include <gtest/gtest.h>

#include "support/read.hpp"

namespace gameproof::discovery {
namespace {

/// The first boxes of a survey of Grundy values, and the work that they took.
struct Surveyed {
  Surveyed(const std::string& text, Work work, std::size_t most) {
    const Module module = testing::read_module(text);
    evaluator::Evaluator evaluator(module);
    Survey survey(evaluator, module, 0, ValueKind::Grundy);
    Budget budget(work);
    while (boxes.size() < most && survey.next(last, budget)) boxes.push_back(survey.describe());
    spent = budget.spent();
  }

  std::vector<std::string> boxes;
  Sample last;
  Work spent = 0;
};

/// The table to n has some n ^ 5 moves.
const std::string five_parts = R"(game split(n) {
  move five(a, b, c, d) where 1 <= a <= n and 1 <= b <= n and 1 <= c <= n and d >= 1 and a + b + c + d < n:
    a & b & c & d & n - a - b - c - d
})";

TEST(Survey, ACheapGameStartsLargeAndGrowsFourfold) {
  EXPECT_EQ(Surveyed("game g(n) { move take(k) where k in {1, 3}: n - k }", unlimited_work, 2).boxes,
            (std::vector<std::string>{"n <= 127", "n <= 511"}));
  EXPECT_EQ(Surveyed("game g(n, k) where k <= 2 { move take: (n - 1, k) }", unlimited_work, 2).boxes,
            (std::vector<std::string>{"n <= 127, k <= 2", "n <= 511, k <= 2"}));
}

TEST(Survey, FallsBackToATableThatItCanAfford) {
  const Surveyed surveyed(five_parts, 100 * work_per_millisecond, 1);
  ASSERT_EQ(surveyed.boxes.size(), 1U);
  EXPECT_LT(surveyed.last.axes[0].last, 127);
  ASSERT_GE(surveyed.last.axes[0].last, 7);
  EXPECT_EQ(surveyed.last.labels[4], 0);
  EXPECT_EQ(surveyed.last.labels[5], 1);
}

TEST(Survey, SpendsLittleOnTheFirstTableHoweverMuchItMay) {
  EXPECT_LT(Surveyed(five_parts, unlimited_work, 1).spent, 1000 * work_per_millisecond);
}

}  // namespace
}  // namespace gameproof::discovery
