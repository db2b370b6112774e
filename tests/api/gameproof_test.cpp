// The public header, used as a user would.
#include "gameproof/gameproof.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace gameproof {
namespace {

TEST(Api, GivesVerdictsAndCounterexamples) {
  const FileReport report = check_text(
      "game take(n) { move one: n - 1 }\n"
      "theorem parity(n): lose(n) iff even(n)\n"
      "theorem wrong(n): lose(n)\n");
  ASSERT_EQ(report.claims.size(), 2U);
  EXPECT_EQ(report.claims[0].verdict, ClaimReport::Verdict::Proved);
  EXPECT_TRUE(report.claims[0].is_as_declared);
  EXPECT_TRUE(report.claims[0].checked_up_to);
  EXPECT_EQ(report.claims[1].verdict, ClaimReport::Verdict::Refuted);
  EXPECT_EQ(report.claims[1].line, 3U);
  EXPECT_EQ(report.claims[1].counterexample, (decltype(ClaimReport::counterexample){{"n", "1"}}));
  EXPECT_FALSE(report.passed());
  EXPECT_TRUE(check_text("lemma sum_of_two: 1 + 1 == 2").passed());
}

TEST(Api, ReportsBadInputAndRefusesBadSettings) {
  const FileReport report = check_text("\nlemma slip: nowhere == 1");
  ASSERT_EQ(report.errors.size(), 1U);
  EXPECT_EQ(report.errors[0].line, 2U);
  EXPECT_EQ(report.errors[0].column, 13U);
  EXPECT_FALSE(report.passed());
  EXPECT_FALSE(check_text("").passed());
  EXPECT_FALSE(check_file("no such file.game").passed());
  EXPECT_THROW(check_text("lemma fine: true", {.timeout = 0}), std::invalid_argument);
}

}  // namespace
}  // namespace gameproof
