// The prover that replays Z3's proofs, against a search through a box.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "lean/ground/prover.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr int radius = 2;

class NoBackground final : public Background {
  Facts definitions(Raw /*term*/) override { return {}; }
  Facts properties(Raw /*term*/) override { return {}; }
  Fact congruence(Raw /*a*/, Raw /*b*/) override { return {}; }
  Facts witness(Raw /*quantifier*/) override { return {}; }
  Facts instances(Raw /*quantifier*/, const Raws& /*witnessed*/) override { return {}; }
};

/// A symbol is named by its place in the point, and a truth value is 0 or 1.
std::int64_t value_at(Raw term, const std::vector<int>& point) {
  if (term->shape == Shape::Symbol) return point[std::stoul(term->text)];
  if (term->args.empty()) return term->value.small();
  const std::int64_t a = value_at(term->args[0], point);
  if (term->args.size() == 1) return term->is_truth ? 1 - a : -a;
  const std::int64_t b = value_at(term->args[1], point);
  if (term->shape == Shape::Add) return a + b;
  if (term->shape == Shape::Scale || term->shape == Shape::And) return a * b;
  if (term->shape == Shape::Or) return std::max(a, b);
  if (term->shape == Shape::Less) return a < b ? 1 : 0;
  if (term->shape == Shape::AtMost || term->shape == Shape::Implies) return a <= b ? 1 : 0;
  return a == b ? 1 : 0;
}

bool holds_somewhere(Raw formula, std::vector<int>& point, std::size_t variables) {
  if (point.size() == variables) return value_at(formula, point) == 1;
  for (int value = -radius; value <= radius; ++value) {
    point.push_back(value);
    const bool holds = holds_somewhere(formula, point, variables);
    point.pop_back();
    if (holds) return true;
  }
  return false;
}

class RandomProblem {
 public:
  RandomProblem(unsigned seed, std::size_t variables, std::size_t parts) : random_(seed), variables_(variables) {
    Raws all;
    while (all.size() < parts) all.push_back(formula(between(0, 1)));
    for (std::size_t i = 0; i < variables; ++i) {
      all.push_back(make(Shape::AtMost, {store_.number(-radius), store_.symbol(std::to_string(i))}));
      all.push_back(make(Shape::AtMost, {store_.symbol(std::to_string(i)), store_.number(radius)}));
    }
    whole_ = store_.all(all);
  }

  bool has_solution() const {
    std::vector<int> point;
    return holds_somewhere(whole_, point, variables_);
  }

  bool is_refuted() {
    NoBackground background;
    Budget budget;
    return derive(store_.truth(false), {steps_.given({whole_, "given"})}, background, steps_, budget).has_value();
  }

  /// The sums of inequalities hold at all integers, and so outside the box too.
  bool has_false_sum() {
    std::vector<int> point(variables_);
    for (StepId step = 0; step < steps_.size(); ++step) {
      if (steps_[step].rule != Step::Rule::Sum) continue;
      std::ranges::generate(point, [&] { return between(-2 * radius, 2 * radius); });
      const auto holds = [&](Literal literal) { return (value_at(literal.formula, point) == 1) == literal.holds; };
      if (std::ranges::none_of(steps_[step].clause, holds)) return true;
    }
    return false;
  }

 private:
  int between(int least, int greatest) { return least + static_cast<int>(random_() % (greatest - least + 1)); }

  Raw formula(int depth) {
    if (depth > 0) {
      const Shape connective = std::array{Shape::And, Shape::Or, Shape::Implies, Shape::Iff}[between(0, 3)];
      return make(connective, {formula(depth - 1), formula(depth - 1)});
    }
    Raw sum = store_.number(between(-9, 3));
    for (std::size_t i = 0; i < variables_; ++i) {
      const int coefficient = between(-5, 5);
      const Raw part = times(store_.number(std::abs(coefficient)), store_.symbol(std::to_string(i)));
      sum = make(Shape::Add, {sum, coefficient < 0 ? make(Shape::Negate, {part}) : part});
    }
    const int kind = between(0, 9);
    const Raw comparison = make(kind < 2   ? Shape::Equal
                                : kind < 6 ? Shape::Less
                                           : Shape::AtMost,
                                {sum, store_.number(0)});
    return kind == 0 ? negation(comparison) : comparison;
  }

  std::minstd_rand random_;
  std::size_t variables_;
  RawStore store_;
  Steps steps_;
  Raw whole_ = nullptr;
};

void compare(std::size_t variables, std::size_t parts, unsigned problems) {
  unsigned refuted = 0;
  for (unsigned seed = 1; seed <= problems; ++seed) {
    RandomProblem problem(seed * 7919, variables, parts);
    const bool is_refuted = problem.is_refuted();
    EXPECT_NE(is_refuted, problem.has_solution()) << "seed " << seed;
    EXPECT_FALSE(problem.has_false_sum()) << "seed " << seed;
    refuted += is_refuted ? 1 : 0;
  }
  EXPECT_GT(refuted, problems / 10);
  EXPECT_LT(refuted, problems - problems / 10);
}

TEST(GroundProver, DecidesProblemsThatItCanEliminate) { compare(2, 4, 400); }
TEST(GroundProver, DecidesDenseProblemsByTheSimplexMethod) { compare(4, 11, 150); }

}  // namespace
}  // namespace gameproof::lean::ground
