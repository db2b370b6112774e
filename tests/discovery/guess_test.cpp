#include "discovery/guess.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "discovery/samples.hpp"
#include "discovery/word_evaluation.hpp"
#include "language/printer.hpp"

namespace gameproof::discovery {
namespace {

struct Case {
  std::vector<Axis> axes;
  Labelling label;
  std::string expected;
};

const std::vector<Axis> line = {{511}};
const std::vector<Axis> plane = {{71}, {71}};
const std::vector<Axis> space = {{14}, {14}, {14}};

int zeros(int n, int base = 2) { return n % base == 0 ? 1 + zeros(n / base, base) : 0; }

bool is_golden_pair(int a, int b) {
  return a >= 0 && b >= 0 && std::min(a, b) == static_cast<int>(std::abs(a - b) * (1 + std::sqrt(5.0)) / 2);
}

std::string best_guess(const Sample& sample) {
  Budget budget;
  const Exprs guesses = guess_expressions(sample, budget);
  for (const ExprPtr& guess : guesses) EXPECT_TRUE(agrees(*guess, dataset_of(sample, sample.axes, budget), budget));
  return guesses.empty() ? "nothing" : language::print(Module(), *guesses[0]);
}

void expect_guesses(const std::vector<Case>& cases, ValueKind kind = ValueKind::Outcome) {
  for (const Case& one : cases) EXPECT_EQ(best_guess(sample_from(one.axes, one.label, kind)), one.expected);
}

TEST(Guess, PeriodicSets) {
  expect_guesses({
      {line, [](int a, int, int) { return a % 7 == 0 || a % 7 == 2; }, "a % 7 in {0, 2}"},
      {line, [](int a, int, int) { return a % 10 < 4; }, "a % 10 <= 3"},
      {line, [](int a, int, int) { return a == 0 || a == 2 || (a >= 5 && a % 2 == 1); },
       "a in {0, 2} or (a >= 5 and odd(a))"},
      {line, [](int a, int, int) { return a == 3 || a == 40; }, "a in {3, 40}"},
      {line, [](int, int, int) { return 0; }, "false"},
      {line, [](int a, int, int) { return a <= 100 ? a % 2 == 0 : a % 5 == 1; },
       "(a >= 101 and a % 5 == 1) or (a <= 100 and even(a))"},
      {{{100, false}}, [](int a, int, int) { return a % 4 == 0; }, "a % 4 == 0"},
  });
}

TEST(Guess, SlicesOfABoundedCoordinate) {
  const std::vector<Axis> strip = {{127}, {5, false}};
  expect_guesses({
      {strip, [](int a, int b, int) { return a % 2 == 0 && b % 2 == 0; }, "even(a) and even(b)"},
      {strip, [](int a, int b, int) { return (a + b) % 3 == 0; }, "(a + b) % 3 == 0"},
      {strip, [](int a, int b, int) { return a == b; }, "a == b"},
      {strip, [](int a, int b, int) { return b <= 2 ? a % 5 == 1 : b == 4 && a % 7 == 3; },
       "(b <= 2 and a % 5 == 1) or (b == 4 and a % 7 == 3)"},
  });
}

TEST(Guess, InequalitiesAndRemainders) {
  expect_guesses({
      {plane, [](int a, int b, int) { return a % 4 == b % 4; }, "(a - b) % 4 == 0"},
      {plane, [](int a, int b, int) { return a >= b ? a % 2 == 0 : b % 3 == 1; },
       "(a < b and b % 3 == 1) or (a >= b and even(a))"},
      {plane, [](int a, int b, int) { return 2 * a == 3 * b + 1 && b % 3 == 0; }, "2 * a == 3 * b + 1 and b % 3 == 0"},
      {plane, [](int a, int b, int) { return a / 3 == b / 3 && (a + b) % 3 == 0; },
       "a - b in -1..1 and (a + b) % 3 == 0"},
      {plane, [](int a, int b, int) { return std::min(a, b) == 0 ? (a + b) % 3 == 0 : (a + b) % 2 == 0; },
       "(min(a, b) == 0 and max(a, b) % 3 == 0) or (min(a, b) >= 1 and even(a + b))"},
      {space, [](int a, int b, int c) { return a == b && b == c; }, "a == b and a == c"},
      {space, [](int a, int b, int c) { return a + b > c && (a + b + c) % 2 == 0; }, "a + b > c and even(a + b + c)"},
  });
}

TEST(Guess, DigitPatterns) {
  expect_guesses({
      {line, [](int a, int, int) { return a == 0 ? no_position : a == 1 || zeros(a - 1) % 2 == 1; },
       "a == 1 or odd(ctz(a - 1))"},
      {line, [](int a, int, int) { return a == 0 || zeros(a, 3) % 2 == 1; }, "a == 0 or odd(ctz(a, 3))"},
      {line,
       [](int a, int, int) { return a > 0 && (zeros(a) % 2 == 1) != std::has_single_bit(static_cast<unsigned>(a)); },
       "a >= 1 and (odd(ctz(a)) iff not is_power(a, 2))"},
      {space, [](int a, int b, int c) { return (a ^ b ^ c) == 0; }, "a xor b xor c == 0"},
      {space,
       [](int a, int b, int c) {
         return (a ^ b ^ c) == (std::max({a, b, c}) <= 1 ? 1 : 0);
       },
       "(a, b, c) in {(0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 1, 1)} or (a xor b xor c == 0 and a + b + c >= 4)"},
      {{{35}, {35}, {5, false}},
       [](int a, int b, int c) { return (a % 7 ^ b % 7 ^ c) == 0; },
       "a % 7 xor b % 7 xor c == 0"},
      {plane, [](int a, int b, int) { return is_golden_pair(a, b); }, "min(a, b) == floor(phi * abs(a - b))"},
      {plane, [](int a, int b, int) { return is_golden_pair(a - 1, b - 1) || a + b == 0; },
       "(a == 0 and b == 0) or min(a, b) == floor(phi * abs(a - b)) + 1"},
      {plane, [](int a, int b, int) { return is_golden_pair(a / 2, b / 2); },
       "min(floor(a / 2), floor(b / 2)) == floor(phi * abs(floor(a / 2) - floor(b / 2)))"},
      {plane, [](int a, int b, int) { return a == 0 || (a & -a) > b; }, "a == 0 or 2 ^ ctz(a) > b"},
  });
}

TEST(Guess, GrundyValues) {
  expect_guesses(
      {
          {line, [](int a, int, int) { return a % 29; }, "a % 29"},
          {line, [](int a, int, int) { return a == 2 ? 7 : a % 2; }, "if a == 2 then 7 else a % 2"},
          {line, [](int a, int, int) { return a % 5 == 0 ? 2 : a % 5 == 3; },
           "if a % 5 in {1, 2, 4} then 0 else if a % 5 == 3 then 1 else 2"},
          {line, [](int a, int, int) { return a + (a % 3 == 1 ? 1 : 0); }, "a + (if a % 3 != 1 then 0 else 1)"},
          {line,
           [](int a, int, int) {
             return a == 0 || zeros(a) % 2 == 1 ? 0 : 2 - std::popcount(static_cast<unsigned>(a)) % 2;
           },
           "if a == 0 or odd(ctz(a)) then 0 else if odd(popcount(a)) then 1 else 2"},
          {space, [](int a, int b, int c) { return a ^ b ^ c; }, "a xor b xor c"},
          {plane, [](int a, int b, int) { return a % 3 ^ b; }, "a % 3 xor b"},
      },
      ValueKind::Grundy);
}

TEST(Guess, FindsNothingInNoiseOrInPatternsOfOtherKinds) {
  std::mt19937 random(1);
  const auto is_cube = [](int n) { return std::lround(std::pow(std::lround(std::cbrt(n)), 3)) == n; };
  expect_guesses({
      {line, [&](int, int, int) { return random() % 4 == 0; }, "nothing"},
      {plane, [&](int, int, int) { return random() % 16 == 0; }, "nothing"},
      {line, [&](int a, int, int) { return is_cube(a); }, "nothing"},
      {plane, [&](int a, int b, int) { return std::max(a, b) <= std::min(a, b) * std::cbrt(5.0); }, "nothing"},
      {plane, [&](int a, int b, int) { return b == static_cast<int>(a * std::sqrt(2.0)); }, "nothing"},
  });
}

TEST(Guess, AnExceptionFarOutIsNotListed) {
  expect_guesses({{line, [](int a, int, int) { return a % 3 == 0 || a == 400; }, "nothing"}});
}

TEST(Guess, AnEarlierGuessIsTriedOnALargerTable) {
  const auto label = [](int a, int b, int) { return b == 0 ? no_position : a % (b + 1) == 0 && a != 9000; };
  Budget budget;
  const ExprPtr guess = guess_expressions(sample_from({{255}, {3, false}}, label), budget).at(0);
  EXPECT_EQ(fits(*guess, sample_from({{8999}, {3, false}}, label), budget), true);
  EXPECT_EQ(fits(*guess, sample_from({{9000}, {3, false}}, label), budget), false);
}

TEST(Guess, AnOperatorThatGuessesDoNotUseIsDeclined) {
  const Sample sample = sample_from(plane, [](int, int, int) { return 0; });
  Budget budget;
  for (const ExprPtr& guess : {make_call(0, Type::Truth, {}), make_call(0, Type::Truth, sample.variables),
                               make(Op::Fib, {sample.variables[0]}), make(Op::Gcd, sample.variables)}) {
    EXPECT_EQ(fits(*guess, sample, budget), std::nullopt);
  }
}

TEST(Guess, StopsWhenTheWorkIsUsedUp) {
  Budget budget(100'000);
  EXPECT_THROW(guess_expressions(sample_from(plane, [](int a, int b, int) { return a * b % 7 == a % 5; }), budget),
               LimitReached);
}

/// The digits of n, most significant first.
std::vector<std::uint32_t> digits(int n, Numeration numeration) {
  std::vector<int> places = {1, static_cast<int>(numeration.base)};
  while (places.back() < 100'000) {
    places.push_back(numeration.is_recurrence() ? places.back() + places[places.size() - 2]
                                                : places.back() * places[1]);
  }
  std::vector<std::uint32_t> result;
  for (auto place = places.rbegin(); place != places.rend(); n %= *place++) result.push_back(n / *place);
  return result;
}

std::int64_t output(const DigitAutomaton& automaton, const std::vector<int>& arguments) {
  std::vector<std::vector<std::uint32_t>> columns;
  for (const int argument : arguments) {
    const std::vector<std::uint32_t> track = digits(argument, automaton.numeration);
    columns.resize(track.size());
    for (std::size_t i = 0; i < track.size(); ++i) columns[i].push_back(track[i]);
  }
  std::size_t state = 0;
  for (const std::vector<std::uint32_t>& column : columns) {
    const auto& edges = automaton.states[state].edges;
    const auto edge = std::ranges::find(edges, column, &DigitAutomaton::Edge::digits);
    if (edge == edges.end()) return 0;
    state = edge->target;
  }
  return automaton.states[state].output;
}

TEST(Learner, ValuesInBaseThreeHoldFarBeyondTheTable) {
  const auto label = [](int a, int, int) { return zeros(a + 1, 3) % 3 + a % 2; };
  Budget budget;
  const auto automaton = learn_automaton(sample_from({{2047}}, label), {.base = 3}, budget);
  ASSERT_TRUE(automaton);
  for (int a = 0; a < 60'000; a += 7) ASSERT_EQ(output(*automaton, {a}), label(a, 0, 0)) << a;
}

TEST(Learner, GoldenPairsInFibonacciNumeration) {
  Budget budget;
  const Sample sample = sample_from({{287}, {287}}, [](int a, int b, int) { return is_golden_pair(a, b); });
  const auto automaton = learn_automaton(sample, {.p = 1, .q = 1}, budget);
  ASSERT_TRUE(automaton);
  for (int gap = 0; gap < 3000; gap += 7) {
    const int a = static_cast<int>(gap * (1 + std::sqrt(5.0)) / 2);
    EXPECT_EQ(output(*automaton, {a, a + gap}), 1) << gap;
    EXPECT_EQ(output(*automaton, {a + 1, a + 1 + gap}), 0) << gap;
  }
  EXPECT_FALSE(learn_automaton(sample, {.base = 2}, budget));
}

TEST(Learner, ABoundedCoordinateEndsWhereItsBoxDoes) {
  const auto label = [](int a, int b, int) { return (zeros(a + 1) + b) % 2; };
  Budget budget;
  const auto automaton = learn_automaton(sample_from({{511}, {2, false}}, label), {.base = 2}, budget);
  ASSERT_TRUE(automaton);
  for (int a = 0; a < 5000; a += 3) ASSERT_EQ(output(*automaton, {a, a % 5}), a % 5 <= 2 ? label(a, a % 5, 0) : 0) << a;
}

TEST(Learner, GivesUpOnNoise) {
  std::mt19937 random(1);
  Budget budget;
  EXPECT_FALSE(learn_automaton(sample_from({{8191}}, [&](int, int, int) { return random() % 3 == 0; }), {}, budget));
}

}  // namespace
}  // namespace gameproof::discovery
