#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "lean/polynomials/certificates.hpp"
#include "lean/polynomials/least_squares.hpp"
#include "smt/terms/polynomials.hpp"

namespace gameproof::lean::polynomials {
namespace {

using smt::Term;
using smt::Terms;

class Polynomials : public testing::Test {
 protected:
  /// How many cases it takes, each checked by multiplying out. 0 if there is no refutation.
  std::size_t cases(const Terms& naturals) {
    const std::vector<Certificate> found = refute(naturals, budget).value_or(std::vector<Certificate>{});
    for (const Certificate& certificate : found) {
      Term sum = store.number(0);
      for (const Product& product : certificate.products) {
        EXPECT_TRUE(product.weight > 0);
        Term value = store.number(product.weight);
        for (const Term factor : product.factors) value = multiplied_out(value, factor);
        sum = sum + value;
      }
      EXPECT_TRUE(certificate.total < 0 && sum == store.number(certificate.total));
    }
    return found.size();
  }

  Budget budget{unlimited_work, Budget::forever, std::numeric_limits<std::size_t>::max()};
  smt::TermStore store{budget};
  Term x = store.constant("x");
  Term y = store.constant("y");
  Term z = store.constant("z");
};

TEST_F(Polynomials, WeightsAreExact) {
  const std::vector<Column> columns = {{{1, 3}, {2, 1}}, {{0, -1}, {1, -2}}, {{2, -5}}, {{0, 1}}};
  EXPECT_TRUE(cancelling_weights(columns, 3, budget) == Values({10, 15, 2, 0}));
}

TEST_F(Polynomials, NoWeightIsNegative) { EXPECT_FALSE(cancelling_weights({{{1, 1}}, {{0, -1}, {1, 1}}}, 2, budget)); }

TEST_F(Polynomials, AProductOfThreeNeedsNoCases) { EXPECT_EQ(cases({x - 1, y - 1, z - 1, -(x * y * z)}), 1U); }

TEST_F(Polynomials, ASquareNeedsTheSignsOfItsRoot) { EXPECT_GT(cases({-((x - y) * (x - y)) - 1}), 1U); }

TEST_F(Polynomials, WhatHasASolutionIsNotRefuted) { EXPECT_EQ(cases({x - 1, y - x, x * y - 7, -(x * x) + 9}), 0U); }

}  // namespace
}  // namespace gameproof::lean::polynomials
