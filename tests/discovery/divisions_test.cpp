// Guesses that divide by the givens, which are the first of the variables a, b and c.
#include <gtest/gtest.h>

#include "discovery/guess.hpp"
#include "discovery/samples.hpp"
#include "language/printer.hpp"

namespace gameproof::discovery {
namespace {

const std::vector<Axis> plane = {{35}, {35}};
const std::vector<Axis> space = {{14}, {14}, {14}};

std::string best_guess(std::size_t givens, const std::vector<Axis>& axes, ValueKind kind, const Labelling& label) {
  Sample sample = sample_from(axes, label, kind);
  sample.givens = givens;
  Budget budget;
  const Exprs guesses = guess_expressions(sample, budget);
  return guesses.empty() ? "nothing" : language::print(Module(), *guesses[0]);
}

TEST(Divisions, Remainders) {
  const ValueKind kind = ValueKind::Outcome;
  EXPECT_EQ(best_guess(1, plane, kind, [](int a, int b, int) { return b % (2 * a + 3) == 1; }), "b % (2 * a + 3) == 1");
  EXPECT_EQ(
      best_guess(2, space, kind, [](int a, int b, int c) { return a < 1 || b < a ? no_position : c % (a + b) < a; }),
      "c % (a + b) < a");
  EXPECT_EQ(best_guess(1, space, kind, [](int a, int b, int c) { return b % (a + 1) == c % (a + 1); }),
            "b % (a + 1) == c % (a + 1)");
  EXPECT_EQ(
      best_guess(2, space, kind, [](int a, int b, int c) { return c > b ? no_position : (b - c) % (a + 2) == 0; }),
      "(b - c) % (a + 2) == 0");
}

TEST(Divisions, Values) {
  const ValueKind kind = ValueKind::Grundy;
  EXPECT_EQ(best_guess(1, plane, kind, [](int a, int b, int) { return b / (a + 1); }), "floor(b / (a + 1))");
  EXPECT_EQ(best_guess(1, plane, kind, [](int a, int b, int) { return b < 1 ? no_position : (b - 1) % (a + 1); }),
            "(b - 1) % (a + 1)");
  EXPECT_EQ(
      best_guess(2, space, kind, [](int a, int b, int c) { return a < 1 || b < a ? no_position : c % (a + b) / a; }),
      "floor(c % (a + b) / a)");
}

TEST(Divisions, AreNotUsedWhereNoneIsNeededOrNoneFits) {
  const ValueKind kind = ValueKind::Outcome;
  EXPECT_EQ(best_guess(1, plane, kind, [](int, int b, int) { return b % 2 == 0; }), "even(b)");
  EXPECT_EQ(best_guess(1, plane, kind, [](int a, int b, int) { return (b * b * b + a * a * b + a) % 101 < 50; }),
            "nothing");
}

}  // namespace
}  // namespace gameproof::discovery
