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

const char* const family =
    "given b where b >= 2\n"
    "const s = [1]\n"
    "lemma last_digit: digit(7, 0, b) == sum(s)\n";

TEST(Api, FixesGivensAndConsts) {
  EXPECT_FALSE(check_text(family).errors.empty());  // A base must be fixed.
  EXPECT_TRUE(check_text_with(family, {{"b", "3"}}).passed());
  EXPECT_TRUE(check_text_with(family, {{"b", "2^2"}, {"s", "[1, 2]"}}).passed());
  EXPECT_EQ(check_text_with(family, {{"b", "4"}}).claims.at(0).verdict, ClaimReport::Verdict::Refuted);
}

TEST(Api, ReportsParametersThatDoNotFit) {
  const std::vector<std::pair<Parameters, std::string>> cases = {{{{"k", "0"}}, "give values where k >= 1"},
                                                                 {{{"kk", "1"}}, "no const or given `kk`"},
                                                                 {{{"k", "1 +"}}, "the parameter `k`: cannot read"},
                                                                 {{{"k", "[1]"}}, "`k` is an integer"}};
  for (const auto& [parameters, message] : cases) {
    const FileReport report = check_text_with("given k where k >= 1  lemma positive: k > 0", parameters);
    ASSERT_EQ(report.errors.size(), 1U) << message;
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, message, report.errors[0].text);
    EXPECT_TRUE(report.claims.empty());
  }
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
