#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "discovery/guess.hpp"
#include "discovery/polynomials.hpp"
#include "discovery/quadrics.hpp"
#include "discovery/samples.hpp"
#include "language/printer.hpp"

namespace gameproof::discovery {
namespace {

const std::vector<Axis> line = {{511}};
const std::vector<Axis> plane = {{71}, {71}};
const std::vector<Axis> space = {{23}, {23}, {23}};

int zeros(int n) { return std::countr_zero(static_cast<unsigned>(n)); }

bool is_in_golden_cone(int a, int b) { return std::max(a, b) <= std::min(a, b) * (1 + std::sqrt(5.0)) / 2; }

/// Whether n lies in first(j)..last(j) for some j.
template <typename First, typename Last>
bool is_in_band(int n, const First& first, const Last& last) {
  for (int j = 0; first(j) <= n; ++j) {
    if (n <= last(j)) return true;
  }
  return false;
}

/// The best guess, which must also fit a box that is twice as wide.
std::string guess(std::vector<Axis> axes, const Labelling& label, ValueKind kind = ValueKind::Outcome) {
  Budget budget;
  const Exprs guesses = guess_expressions(sample_from(axes, label, kind), budget);
  if (guesses.empty()) return "nothing";
  for (Axis& axis : axes) axis.last *= 2;
  EXPECT_EQ(fits(*guesses[0], sample_from(axes, label, kind), budget), true);
  return language::print(Module(), *guesses[0]);
}

std::string guess_grundy(const std::vector<Axis>& axes, const Labelling& label) {
  return guess(axes, label, ValueKind::Grundy);
}

TEST(Quadric, IsNeverAPairOfLines) {
  const auto has_quadric = [](int factor) {
    const Labelling on_conic = [&](int a, int b, int) { return (b - 2 * a - 2) * (b - 2 * a - 3) == factor * a; };
    Budget budget;
    const std::vector<Axis> axes = {{300}, {600}};
    return guess_quadric(dataset_of(sample_from(axes, on_conic, ValueKind::Outcome), axes, budget), budget) != nullptr;
  };
  EXPECT_TRUE(has_quadric(2));
  EXPECT_FALSE(has_quadric(0));
}

TEST(NullVector, NeedsSpareRowsAndAllowsLateExceptions) {
  Budget budget;
  std::vector<Row> rows = {{1, 0, 1}, {1, 2, 4}, {1, 4, 7}};
  EXPECT_EQ(null_vector(rows, 3, budget), std::nullopt);
  rows.insert(rows.end(), {{1, 6, 10}, {1, 1, 1}});
  EXPECT_EQ(null_vector(rows, 4, budget), LinearForm({-2, -3, 2}));
  EXPECT_EQ(null_vector(rows, 5, budget), std::nullopt);
}

TEST(RareFamilies, SidesOfQuadrics) {
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return a * b == 0 ? no_position : is_in_golden_cone(a, b); }),
            "max(a, b) <= floor(phi * min(a, b))");
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return a * b == 0 || (a != b && is_in_golden_cone(a, b)); }),
            "min(a, b) == 0 or (max(a, b) <= floor(phi * min(a, b)) and a != b)");
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return b * b <= 2 * a * a + a; }), "b ^ 2 <= 2 * a ^ 2 + a");
}

TEST(RareFamilies, Quadrics) {
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return (a - b) * (a - b) == a + b; }), "(a - b) ^ 2 == a + b");
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return b == 0 || (a - b) * (a - b) == a + b; }),
            "b == 0 or (b - a) ^ 2 == a + b");
  const auto is_pentagonal_pair = [](int a, int b, int) {
    return (a - b) * (a - b) == 3 * (a + b) - 2 && std::abs(a - b) % 3 == 1;
  };
  EXPECT_EQ(guess({{143}, {143}}, is_pentagonal_pair), "(a - b) ^ 2 == 3 * a + 3 * b - 2 and abs(a - b) % 3 == 1");
  const auto is_triangular = [](int a, int b, int c) {
    const int excess = a + b + c - 3 * std::min({a, b, c});
    return excess * (excess + 1) == 2 * std::min({a, b, c});
  };
  EXPECT_EQ(guess(space, is_triangular),
            "(a + b + c - 3 * min(a, b, c)) * (a + b + c - 3 * min(a, b, c) + 1) == 2 * min(a, b, c)");
  EXPECT_EQ(guess(space, [](int a, int b, int c) { return a * b == c + 1; }), "a * b == c + 1");
}

TEST(RareFamilies, Bands) {
  const auto square = [](int j) { return j * j; };
  EXPECT_EQ(guess(line, [&](int a, int, int) { return is_in_band(a, square, [](int j) { return j * j + j; }); }),
            "a <= isqrt(a) * (isqrt(a) + 1)");
  const auto is_in_growing_band = [](int a, int b, int) -> Label {
    if (b == 0) return no_position;
    return is_in_band(
        a, [&](int j) { return j * (j + b); }, [&](int j) { return j * (j + b + 1); });
  };
  EXPECT_EQ(guess(plane, is_in_growing_band),
            "a <= floor((isqrt(b ^ 2 + 4 * a) - b) / 2) * (floor((isqrt(b ^ 2 + 4 * a) - b) / 2) + b + 1)");
}

TEST(RareFamilies, Quotients) {
  EXPECT_EQ(guess_grundy(
                plane, [](int a, int b, int) { return a * b == 0 ? no_position : std::abs(a * a - b * b) / (a * b); }),
            "floor((max(a, b) ^ 2 - min(a, b) ^ 2) / (a * b))");
  EXPECT_EQ(guess_grundy(plane, [](int a, int b, int) { return b == 0 ? 0 : a / b; }),
            "if b == 0 then 0 else floor(a / b)");
}

TEST(RareFamilies, EqualMeasures) {
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return zeros(a + 1) == zeros(b + 1); }), "ctz(a + 1) == ctz(b + 1)");
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return a == 0 ? no_position : zeros(a) < zeros(b + 1); }),
            "ctz(a) < ctz(b + 1)");
  EXPECT_EQ(
      guess(space, [](int a, int b,
                      int c) { return a * b * c == 0 ? no_position : zeros(a) == zeros(b) && zeros(b) == zeros(c); }),
      "ctz(a) == ctz(b) and ctz(b) == ctz(c)");
  EXPECT_EQ(guess(plane, [](int a, int b, int) { return a * b == 0 ? no_position : a >> zeros(a) == b >> zeros(b); }),
            "floor(a / 2 ^ ctz(a)) == floor(b / 2 ^ ctz(b))");
}

TEST(RareFamilies, ExtremesInGrundyValues) {
  EXPECT_EQ(guess_grundy(plane, [](int a, int b, int) { return std::max(a - 3, b); }), "max(a - 3, b)");
  EXPECT_EQ(guess_grundy(plane, [](int a, int b, int) { return std::min(a + 1, b / 2); }), "min(a + 1, floor(b / 2))");
  EXPECT_EQ(guess_grundy(plane, [](int a, int b, int) { return std::max(a - b, 0); }), "max(a - b, 0)");
  EXPECT_EQ(guess_grundy(plane, [](int a, int b, int) { return std::min(zeros(a + 1), zeros(b + 1)); }),
            "min(ctz(a + 1), ctz(b + 1))");
  EXPECT_EQ(guess_grundy(plane, [](int a, int b, int) { return zeros((a | b) + 1); }), "ctz(bit_or(a, b) + 1)");
  EXPECT_EQ(guess_grundy(space, [](int a, int b, int c) { return std::min(a, b) ^ c; }), "min(a, b) xor c");
}

}  // namespace
}  // namespace gameproof::discovery
