// The automaton of floor(r * n), and the equation that it is held to.
#include "automata/machine/slope.hpp"

#include <gtest/gtest.h>

#include "automata/verdicts.hpp"

namespace gameproof::automata {
namespace {

struct Bench {
  explicit Bench(Numeration numeration) : algebra(numeration) {}

  Budget budget;
  Algebra algebra;
  BudgetLoan loan = algebra.borrow(budget);
  Atoms atoms{algebra};
};

/// Small numbers, and those near each place and near its fractions, where r * n comes closest to a whole number.
Values arguments(Numeration numeration) {
  Values all;
  for (int n = 0; n < 200; ++n) all.emplace_back(n);
  for (const Integer& place : place_values(numeration, 60)) {
    const Integer part = floor_divide(place, numeration.p + 1 - numeration.q);
    all.insert(all.end(), {place - 1, place, place + 1, part, part + 1});
  }
  return all;
}

TEST(Slope, TheAutomatonGivesTheFloor) {
  for (const Numeration numeration :
       {fibonacci, recurrence(2, 1), recurrence(3, 1), recurrence(4, 1), recurrence(3, -1), recurrence(4, -1)}) {
    Bench bench(numeration);
    const Dfa graph = bench.atoms.floor_slope();
    const int discriminant = numeration.p * numeration.p + 4 * numeration.q;
    for (const Integer& n : arguments(numeration)) {
      const Integer floor = floor_divide(numeration.p * n + isqrt(discriminant * n * n), 2);
      for (const Integer& tried : {abs(floor - 1), floor, floor + 1}) {
        ASSERT_EQ(bench.algebra.run(graph, {n, tried}) == yes, tried == floor)
            << describe(numeration) << " at " << n.to_string();
      }
    }
  }
}

TEST(Slope, TheEquationRefusesASetThatIsWrongAtOnePair) {
  for (const Numeration numeration : {recurrence(2, 1), recurrence(3, -1)}) {
    Bench bench(numeration);
    Algebra& algebra = bench.algebra;
    const Dfa above =
        algebra.exists(2, algebra.both(algebra.place(bench.atoms.floor_slope(), {1, 2}), bench.atoms.is_less(2, 0)));
    EXPECT_TRUE(is_above_slope(above, algebra, bench.atoms));
    const Integer far = power(10, 12);
    for (const Values& pair : {Values{0, 0}, {far, 0}, {far, far}, {5 * far, 2 * far}, {9 * far, far}}) {
      const Dfa changed = algebra.combine(above, bench.atoms.finite_set(2, {pair}), std::bit_xor<>());
      EXPECT_FALSE(is_above_slope(changed, algebra, bench.atoms)) << to_string(pair);
    }
  }
}

TEST(Slope, ClaimsWithRoots) {
  testing::expect_verdicts({
      {"lemma a(n): floor((1 + sqrt(5)) * n / 2) == floor(phi * n)", "proved"},
      {"lemma a(n): floor(sqrt(2) * n) != 1414213562373", "refuted 1000000000000"},
      {"lemma a(x: int): floor(sqrt(3) * x) != -1732051", "refuted -1000000"},
      {"lemma a(n): floor(sqrt(19) * (n % 5)) <= 17", "proved"},
  });
}

}  // namespace
}  // namespace gameproof::automata
