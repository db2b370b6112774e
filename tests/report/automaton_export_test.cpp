#include "report/automaton_export.hpp"

#include <gtest/gtest.h>

#include "core/numeration.hpp"

namespace gameproof::report {
namespace {

/// Pairs of equal powers of two, with the output 2.
DigitAutomaton equal_powers(Numeration numeration) {
  return {numeration, {{0, {{{0, 0}, 0}, {{1, 1}, 1}}}, {2, {{{0, 0}, 1}}}}};
}

TEST(AutomatonExport, WalnutNamesANumerationForEachArgument) {
  EXPECT_EQ(walnut_text(equal_powers(recurrence(1, 1)), false),
            "msd_fib msd_fib\n\n0 0\n0 0 -> 0\n1 1 -> 1\n\n1 2\n0 0 -> 1\n");
}

TEST(AutomatonExport, WalnutsOwnNamesAreUsedOnlyForTheSameDigits) {
  Budget budget;
  EXPECT_EQ(walnut_name(recurrence(2, 2)), "msd_kim");
  EXPECT_EQ(walnut_name(recurrence(2, 1)), "msd_p2q1");
  EXPECT_TRUE(walnut_base_files(recurrence(1, 1), budget).empty());
  EXPECT_EQ(walnut_base_files(recurrence(3, -1), budget).at("msd_p3qm1.txt"),
            "{0,1,2,3}\n\n0 1\n0 -> 0\n1 -> 0\n2 -> 1\n3 -> 2\n\n1 1\n0 -> 0\n1 -> 1\n2 -> 2\n\n2 1\n");
}

TEST(AutomatonExport, WalnutWordsHaveEveryEdge) {
  const DigitAutomaton powers = {{.base = 2}, {{0, {{{0}, 0}, {{1}, 1}}}, {2, {{{0}, 1}}}}};
  EXPECT_EQ(walnut_text(powers, true), "msd_2\n\n0 0\n0 -> 0\n1 -> 1\n\n1 2\n0 -> 1\n1 -> 2\n\n2 0\n0 -> 2\n1 -> 2\n");
}

TEST(AutomatonExport, GraphvizMarksAcceptanceOrValues) {
  const std::string set = graphviz_text(equal_powers({}), false);
  EXPECT_NE(set.find("1 [shape=doublecircle];"), std::string::npos);
  EXPECT_EQ(set.find("0 [shape=doublecircle];"), std::string::npos);
  EXPECT_NE(set.find("0 -> 1 [label=\"(1,1)\"];"), std::string::npos);
  EXPECT_NE(graphviz_text(equal_powers({}), true).find("1 [label=\"1/2\"];"), std::string::npos);
}

}  // namespace
}  // namespace gameproof::report
