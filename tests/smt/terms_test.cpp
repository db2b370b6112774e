// A trusted part that Z3 cannot check: that simplification keeps values.
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "smt/terms/builtins.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

/// A term in x and y, beside its meaning in plain integers. Truth values are 0 and 1.
struct Pair {
  Term term;
  std::function<Integer(const Integer&, const Integer&)> value;
};

class Generator {
 public:
  Generator(Term x, Term y) : x_(x), y_(y) {}

  Pair integer(int depth) {
    const int c = pick(2, 6);
    const int kind = pick(0, depth == 0 ? 2 : 10);
    if (kind == 0) return {x_, [](auto& x, auto&) { return x; }};
    if (kind == 1) return {y_, [](auto&, auto& y) { return y; }};
    if (kind == 2) return {x_->store->number(c - 4), [=](auto&, auto&) { return Integer(c - 4); }};
    const Pair a = integer(depth - 1);
    if (kind == 3) return {divide(a.term, c), [=](auto& x, auto& y) { return floor_divide(a.value(x, y), c); }};
    if (kind == 4) return {modulo(a.term, c), [=](auto& x, auto& y) { return floor_remainder(a.value(x, y), c); }};
    if (kind == 5) return {a.term * c + 1, [=](auto& x, auto& y) { return a.value(x, y) * c + 1; }};
    const Pair b = integer(depth - 1);
    if (kind == 6) return {a.term * b.term, [=](auto& x, auto& y) { return a.value(x, y) * b.value(x, y); }};
    if (kind == 8) {
      const Term modulus = y_ + 5;  // Positive throughout the test.
      return {builtin(Symbol::Remainder, {a.term - builtin(Symbol::Remainder, {b.term, modulus}), modulus}),
              [=](auto& x, auto& y) { return floor_remainder(a.value(x, y) - b.value(x, y), y + 5); }};
    }
    if (kind != 7) return {a.term - b.term, [=](auto& x, auto& y) { return a.value(x, y) - b.value(x, y); }};
    return {maximum(a.term, b.term), [=](auto& x, auto& y) { return std::max(a.value(x, y), b.value(x, y)); }};
  }

  Pair truth(int depth) {
    const int kind = depth == 0 ? pick(0, 1) : pick(0, 6);
    const Pair a = kind <= 1 ? integer(pick(0, 3)) : truth(depth - 1);
    const Pair b = kind <= 1 ? integer(pick(0, 1)) : truth(depth - 1);
    const Terms terms =
        kind <= 1 ? Terms{eq(a.term, b.term), le(a.term, b.term)}
                  : Terms{{}, {}, a.term && b.term, a.term && b.term, a.term || b.term, !a.term, iff(a.term, b.term)};
    return {terms[kind], [=](const Integer& x, const Integer& y) {
              const Integer p = a.value(x, y);
              const Integer q = b.value(x, y);
              const std::array<bool, 7> truths = {p == q, p <= q, p + q == 2, p + q == 2, p + q > 0, p == 0, p == q};
              return Integer(truths[kind] ? 1 : 0);
            }};
  }

 private:
  int pick(int low, int high) { return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1)); }

  Term x_;
  Term y_;
  std::mt19937 random_{2001};
};

TEST(SmtTerms, SimplificationAndQuantifiersKeepValues) {
  Budget budget;
  TermStore store(budget);
  const Term x = store.variable("x");
  const Term y = store.variable("y");
  Generator generator(x, y);
  for (int round = 0; round < 400; ++round) {
    const Pair formula = generator.truth(3);
    const Term is_in_range = ge(y, -4) && le(y, 4);
    const Term somewhere = exists({y}, is_in_range && formula.term);
    const Term count = total({y}, is_in_range && formula.term, store.number(1));
    for (int i = -4; i <= 4; ++i) {
      Integer expected = 0;
      for (int j = -4; j <= 4; ++j) {
        ASSERT_EQ(substitute(formula.term, {x, y}, store.numbers({i, j})), store.truth(formula.value(i, j) == 1))
            << round;
        expected += formula.value(i, j);
      }
      ASSERT_EQ(substitute(count, {x}, {store.number(i)}), store.number(expected)) << round;
      ASSERT_EQ(substitute(somewhere, {x}, {store.number(i)}), store.truth(expected > 0)) << round;
    }
  }
}

TEST(SmtTerms, SubstitutionDoesNotCapture) {
  Budget budget;
  TermStore store(budget);
  const Term x = store.variable("x");
  const Term y = store.variable("y");
  const Term is_square = exists({y}, eq(y * y, x));
  const Term at_y = substitute(is_square, {x}, {y});
  EXPECT_TRUE(is_true(substitute(at_y, {y}, {store.number(49)})));
  EXPECT_TRUE(is_false(substitute(at_y, {y}, {store.number(50)})));
}

}  // namespace
}  // namespace gameproof::smt
