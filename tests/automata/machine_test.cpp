// The automata themselves, against exact arithmetic.
#include <gtest/gtest.h>

#include <random>

#include "automata/machine/atoms.hpp"
#include "automata/machine/tuples.hpp"
#include "automata/machine/verification.hpp"

namespace gameproof::automata {
namespace {

struct Workbench {
  explicit Workbench(Numeration numeration) : algebra(numeration) {}

  Budget budget;
  Algebra algebra;
  BudgetLoan loan = algebra.borrow(budget);
  Atoms atoms{algebra};
};

const std::vector<Numeration> recurrences = {fibonacci,        recurrence(2, 1),  recurrence(3, 1), recurrence(2, 2),
                                             recurrence(3, 2), recurrence(3, -1), recurrence(4, -1)};
const std::vector<Numeration> numerations = concatenated({binary, {.base = 3}, {.base = 10}}, recurrences);

Integer random_number(std::mt19937_64& random, int words) {
  Integer n = 0;
  for (int i = 0; i < words; ++i) n = n * power(2, 32) + (random() >> 32);
  return n;
}

TEST(Machine, DigitsReadBack) {
  Budget budget;
  EXPECT_EQ(digits_of(12, fibonacci, budget), (Digits{1, 0, 1, 0, 1}));
  for (const Numeration numeration : numerations) {
    for (const Integer& n : {Integer(0), Integer(1), Integer(2), Integer(89), power(7, 90)}) {
      EXPECT_EQ(value_of(digits_of(n, numeration, budget), numeration, budget), n);
    }
  }
}

/// One digit at a time, from the greatest weight that fits.
Digits greedy_digits(Integer n, Numeration numeration) {
  Values weights = {1, numeration.base};
  while (weights.back() <= n)
    weights.push_back(numeration.is_recurrence()
                          ? numeration.p * weights.back() + numeration.q * weights[weights.size() - 2]
                          : weights.back() * weights[1]);
  Digits digits;
  for (auto weight = weights.rbegin(); weight != weights.rend(); n = floor_remainder(n, *weight++)) {
    if (!digits.empty() || n >= *weight) digits.push_back(static_cast<std::uint32_t>(floor_divide(n, *weight).small()));
  }
  return digits;
}

TEST(Machine, DigitsAreTheGreedyOnes) {
  std::mt19937_64 random(3);
  Budget budget;
  for (const Numeration numeration : concatenated(
           {binary, Numeration{3}, Numeration{10}, Numeration{1023}, recurrence(100, 100), recurrence(100, -1)},
           recurrences)) {
    const Values weights = place_values(numeration, 400);
    for (int length = 0; length < 400; length += length < 100 ? 1 : 23) {
      const Integer& weight = weights[length];
      for (const Integer& n : {weight - 1, weight, weight + 1, random_number(random, length / 10)}) {
        const Digits digits = digits_of(n, numeration, budget);
        ASSERT_EQ(digits, greedy_digits(n, numeration)) << n.to_string();
        ASSERT_EQ(value_of(digits, numeration, budget), n);
      }
    }
  }
}

/// Counting through all words, those that the automata take for numbers are 0, 1, 2, ... in that order.
TEST(Machine, TheValidWordsAreTheGreedyOnes) {
  constexpr std::size_t length = 5;
  for (const Numeration numeration : recurrences) {
    Workbench bench(numeration);
    const Dfa valid = bench.atoms.sum_at_most({1, -1}, 0);
    Integer next = 0;
    for (Integer code = 0; code < power(numeration.base, length); code += 1) {
      const Digits word = digits_of(code, {numeration.base}, bench.budget);
      StateId state = 0;
      for (const std::uint32_t digit : word) state = valid->successor(state, [&](Track /*track*/) { return digit; });
      if (valid->outputs[state] == no) continue;
      ASSERT_EQ(word, greedy_digits(next, numeration)) << describe(numeration);
      next += 1;
    }
    EXPECT_EQ(next, place_values(numeration, length + 1).back());
  }
}

TEST(Machine, TheShiftAppendsAZero) {
  for (const Numeration numeration : recurrences) {
    Workbench bench(numeration);
    const Values places = place_values(numeration, 20);
    for (int n = 0; n < 150; ++n) {
      const Digits digits = greedy_digits(n, numeration);
      Integer shifted = 0;
      for (std::size_t i = 0; i < digits.size(); ++i) shifted += digits[i] * places[digits.size() - i];
      TupleEnumerator results(bench.atoms.shift(), {{0, n}}, {{1}}, 3, bench.algebra);
      ASSERT_TRUE(results.next());
      ASSERT_EQ(results.values().at(1), shifted) << describe(numeration);
      ASSERT_FALSE(results.next());
    }
  }
}

TEST(Machine, ConversionIsNearLinear) {
  for (const Numeration numeration : {binary, Numeration{3}, Numeration{10}, fibonacci, recurrence(3, -1)}) {
    const auto work_for = [&](int decimal_digits) {
      Budget budget;
      const Integer n = power(10, decimal_digits) + 1;
      EXPECT_TRUE(value_of(digits_of(n, numeration, budget), numeration, budget) == n);
      return budget.spent();
    };
    EXPECT_LT(work_for(200'000), 8 * work_for(50'000)) << describe(numeration);
  }
}

TEST(Machine, AddersAgreeWithInteger) {
  std::mt19937_64 random(1);
  for (const Numeration numeration : numerations) {
    Workbench bench(numeration);
    const Dfa adder = bench.atoms.sum_equals({1, 1, -1}, 0);
    for (int round = 0; round < 300; ++round) {
      const Integer x = round < 100 ? Integer(round / 10) : random_number(random, 1 + round % 5);
      const Integer y = round < 100 ? Integer(round % 10) : random_number(random, 1 + round % 7);
      EXPECT_EQ(bench.algebra.run(adder, {x, y, x + y}), yes);
      EXPECT_EQ(bench.algebra.run(adder, {x, y, x + y + 1 + round % 13}), no);
      TupleEnumerator sums(adder, {{0, x}, {1, y}}, {{2}}, 3, bench.algebra);
      ASSERT_TRUE(sums.next());
      EXPECT_EQ(sums.values().at(2), x + y);
      EXPECT_FALSE(sums.next());
    }
  }
}

/// What a check says against its subject; empty if it passes.
std::string fault_of(const std::function<void()>& check) {
  try {
    check();
  } catch (const InternalFault& fault) {
    return std::string(fault.what()).substr(std::string_view(fault.what()).rfind(", ") + 2);
  }
  return "";
}

TEST(Machine, AWrongAdderIsRefused) {
  for (const Numeration numeration : {fibonacci, recurrence(2, 1), recurrence(3, -1)}) {
    Workbench bench(numeration);
    Algebra& algebra = bench.algebra;
    const auto fault = [&](const Dfa& planted) { return fault_of([&] { verify_adder(planted, algebra); }); };
    const Dfa adder = bench.atoms.sum_equals({1, 1, -1}, 0);
    const Dfa right = bench.atoms.finite_set(3, {{100'000, 200'000, 300'000}});
    const Dfa wrong = bench.atoms.finite_set(3, {{100'000, 200'000, 300'001}});
    EXPECT_EQ(fault(adder), "");
    EXPECT_EQ(fault(algebra.minus(adder, right)), "the adder lacks a sum");
    EXPECT_EQ(fault(algebra.either(adder, wrong)), "the adder gives two sums");
    EXPECT_EQ(fault(bench.atoms.sum_equals({1, 1, -1}, -1)), "the adder breaks x + 0 = x");
    EXPECT_EQ(fault(algebra.either(algebra.minus(adder, right), wrong)), "the adder breaks x + (y + 1) = (x + y) + 1");
  }
}

TEST(Machine, OnlyATrueEscapePasses) {
  const auto passes = [](const Escape& escape, Numeration numeration) {
    return fault_of([&] { verify_escape(escape, numeration); }).empty();
  };
  for (int p = 1; p <= greatest_recurrence_p; ++p) {
    for (int q = -1; q <= p; ++q) {
      ASSERT_TRUE(!is_admissible_recurrence(p, q) || passes(escape_of(recurrence(p, q)), recurrence(p, q)));
    }
  }
  EXPECT_FALSE(passes({{{0, 0, 1}, {1, 0, -1}, {1, 1, -1}}}, fibonacci));
  EXPECT_FALSE(passes({{{0, 0, 1}, {1, 0, -1}, {1, 0, -2}}}, fibonacci));
  EXPECT_FALSE(passes(escape_of(fibonacci), recurrence(3, -1)));
  EXPECT_FALSE(passes(escape_of(recurrence(4, -1)), recurrence(3, -1)));
}

TEST(Machine, SumsAgreeWithInteger) {
  std::mt19937_64 random(2);
  const auto between = [&](int least, int most) { return least + static_cast<int>(random() % (most - least + 1)); };
  for (const Numeration numeration : numerations) {
    Workbench bench(numeration);
    for (int round = 0; round < 40; ++round) {
      const Values coefficients =
          round % 4 == 0 ? Values{between(0, 1) * 2 - 1} : Values{between(-4, 4), between(-4, 4)};
      const int bound = round % 3 == 0 ? between(-900, 900) : between(-12, 12);
      const int modulus = between(1, 12);
      const Dfa equals = bench.atoms.sum_equals(coefficients, bound);
      const Dfa at_most = bench.atoms.sum_at_most(coefficients, bound);
      const Dfa remainder = bench.atoms.sum_remainder(coefficients, modulus);
      for (int point = 0; point < 200; ++point) {
        const Values values = {between(0, std::abs(bound) + 5), between(0, std::abs(bound) + 5)};
        const Integer sum = coefficients[0] * values[0] + (coefficients.size() > 1 ? coefficients[1] * values[1] : 0);
        ASSERT_EQ(bench.algebra.run(equals, values) == yes, sum == bound);
        ASSERT_EQ(bench.algebra.run(at_most, values) == yes, sum <= bound);
        ASSERT_EQ(bench.algebra.run(remainder, values), floor_remainder(sum, modulus));
      }
    }
  }
}

TEST(Machine, EqualSetsAreEqualAutomata) {
  Workbench bench({.base = 3});
  const Dfa doubles = bench.algebra.exists(1, bench.atoms.sum_equals({1, -2}, 0));
  EXPECT_EQ(*doubles, *bench.algebra.where(bench.atoms.sum_remainder({1}, 2), 0));
  const Dfa swapped = bench.algebra.place(bench.atoms.sum_at_most({2, -1}, 3), {1, 0});
  EXPECT_EQ(*swapped, *bench.atoms.sum_at_most({-1, 2}, 3));
  EXPECT_EQ(*bench.algebra.place(bench.atoms.sum_at_most({2, -1}, 3), {0, 0}), *bench.atoms.sum_at_most({1}, 3));
}

TEST(Machine, ManyTracksDoNotMeanManyTransitions) {
  Workbench bench(binary);
  EXPECT_LT(bench.atoms.bit_xor(60)->nodes.size(), 130U);
}

TEST(Machine, TheEnumeratorListsAFiniteSetInOrder) {
  for (const Numeration numeration : numerations) {
    Workbench bench(numeration);
    std::string listed;
    for (TupleEnumerator tuples(bench.atoms.sum_equals({2, 3}, 20), {}, {{0}, {1}}, 5, bench.algebra); tuples.next();) {
      listed += to_string({tuples.values().at(0), tuples.values().at(1)});
    }
    EXPECT_EQ(listed, "(1, 6)(4, 4)(7, 2)(10, 0)");
  }
}

}  // namespace
}  // namespace gameproof::automata
