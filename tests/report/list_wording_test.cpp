#include <gtest/gtest.h>

#include "core/list.hpp"
#include "report/position_text.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

std::string ramp(int length) {
  Values members;
  for (int member = 0; member < length; ++member) members.emplace_back(member - 1);
  return List(members).to_string();
}

TEST(ListWording, OnlyLongListsOfNumbersAreShortened) {
  EXPECT_EQ(with_short_lists("h = " + ramp(41) + "!"), "h = [-1, 0, ... 37 more ..., 38, 39]!");
  const std::string whole = "`h[i]`, [] and [[" + ramp(40) + " [1, 2";
  EXPECT_EQ(with_short_lists(whole), whole);
}

TEST(ListWording, RunsKeepTheOddMemberInSight) {
  Values members(45, 0);
  members[20] = members[21] = 1;
  const std::string expected = "[0 (20 times), 1, 1, 0 (23 times)]";
  EXPECT_EQ(with_short_lists(List(members).to_string()), expected);
  EXPECT_EQ(value_text(List(members).boxed()), expected);
  EXPECT_EQ(with_short_lists(expected), expected);
  EXPECT_EQ(board_text(checker::Board(50, Values{7})), "7 (50 times)");
}

TEST(ListWording, SaysOnceThatTheWorkWasUsedUp) {
  const std::string lack = "the allowed work was used up (raise it with --effort)";
  const CheckedClaim checked = {
      .finding = {.verdict = Verdict::Bounded, .reason = "where `len(h) == 3`, " + lack},
      .notes = {lack, "automata: " + lack, "where `len(h) == 3`, " + lack + "; it got stuck"}};
  EXPECT_EQ(notes_to_read(checked), std::vector{"automata: " + lack});
}

TEST(ListWording, SaysWhichListsWereCovered) {
  const Claim claim = {{.variables = {{.name = "h", .is_list = true}}}};
  const CheckedClaim checked = {.finding = {.verdict = Verdict::Bounded,
                                            .method = Method::Exhaustion,
                                            .range = 5,
                                            .proved_length = 3,
                                            .list_ranges = {{2, 40}, {9, 1}}},
                                .checked_up_to = 5};
  EXPECT_EQ(evidence_text(Module(), claim, checked), "checked only up to size 5, by evaluation");
  const std::vector<std::string> expected = {
      "proved for lists of length up to 3, with numbers of any size",
      "also evaluated at lengths up to 2 and 9, with numbers up to 40 and 1 respectively"};
  EXPECT_EQ(list_coverage(claim, checked), expected);
  EXPECT_TRUE(list_coverage(claim, {.finding = {.verdict = Verdict::Bounded}, .checked_up_to = 5}).empty());
}

}  // namespace
}  // namespace gameproof::report
