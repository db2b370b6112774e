#include "report/pages/comparison.hpp"

#include <gtest/gtest.h>

#include <string>

namespace gameproof::report {
namespace {

TEST(PageComparison, PassesOverRangesReasonsAndNotes) {
  EXPECT_TRUE(differ_only_by_work("a\n* **Checked:** only up to 5\n* **Not proved:** one\nb\n",
                                  "a\n* **Checked:** only up to 9\n* **Not proved:** two\n* **Note:** more\nb\n"));
  EXPECT_TRUE(differ_only_by_work("<dl>\n<dt>Cross-check</dt><dd>5</dd>\n</dl>", "<dl>\n</dl>"));
  EXPECT_FALSE(differ_only_by_work("* **Method:** induction\n", "* **Method:** automata\n"));
  EXPECT_FALSE(differ_only_by_work("a\n", "a\nb\n"));
  EXPECT_FALSE(differ_only_by_work("Note: mine\n", "Note: yours\n"));
}

TEST(PageComparison, PassesOverAnotherProofByTheSameMethod) {
  const std::string outline = "\n<details open><summary>Outline of the proof</summary>\n\n- By `x`.\n\n</details>\n";
  EXPECT_TRUE(differ_only_by_work("a\n* **Uses:** x\n" + outline + "\nb\n", "a\n\nb\n"));
  EXPECT_FALSE(differ_only_by_work("a\n" + outline + "\nb\n", "a\n" + outline + "\nc\n"));
  EXPECT_FALSE(differ_only_by_work("<details><summary>All</summary>\nx\n</details>\n", ""));
}

TEST(PageComparison, FurtherCounterexamplesMayStopEarlierButNotDiffer) {
  EXPECT_TRUE(differ_only_by_work("a\n* **Also at:** n = 1, 17\n", "a\n* **Also at:** n = 1\n"));
  EXPECT_TRUE(differ_only_by_work("a\n<dt>Also at</dt><dd>n = 1</dd>\n", "a\n<dt>Also at</dt><dd>n = 1, 2</dd>\n"));
  EXPECT_TRUE(differ_only_by_work("a\n* **Also at:** n = 1\n", "a\n"));
  EXPECT_FALSE(differ_only_by_work("a\n* **Also at:** n = 1, 17\n", "a\n* **Also at:** n = 1, 1\n"));
}

}  // namespace
}  // namespace gameproof::report
