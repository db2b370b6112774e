#include <gtest/gtest.h>

#include "core/list.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

std::string ramp(int length) {
  Values members;
  for (int member = 0; member < length; ++member) members.emplace_back(member - 1);
  return List(members).to_string();
}

TEST(ListWording, OnlyLongListsOfNumbersAreShortened) {
  EXPECT_EQ(with_short_lists("h = " + ramp(21) + "!"), "h = [-1, 0, 1, 2, 3, 4, 5, 6, ..., 17, 18, 19] (length 21)!");
  const std::string whole = "`h[i]`, [] and [[" + ramp(20) + " [1, 2";
  EXPECT_EQ(with_short_lists(whole), whole);
}

TEST(ListWording, SaysWhichListsWereCovered) {
  const Claim claim = {{.variables = {{.name = "h", .is_list = true}}}};
  const CheckedClaim checked = {.finding = {.verdict = Verdict::Bounded,
                                            .method = Method::Exhaustion,
                                            .range = 5,
                                            .proved_length = 3,
                                            .list_ranges = {{2, 40}}},
                                .checked_up_to = 5};
  EXPECT_EQ(evidence_text(claim, checked), "checked only up to size 5, by evaluation");
  const std::vector<std::string> expected = {
      "proved for lists of length up to 3, with numbers of any size",
      "evaluated at length and numbers up to 5; at length up to 2 and numbers up to 40"};
  EXPECT_EQ(list_coverage(claim, checked), expected);
}

}  // namespace
}  // namespace gameproof::report
