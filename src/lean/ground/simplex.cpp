// The simplex method with Bland's rule, in whole numbers. Each row becomes an equation with a slack variable that is
// not negative, so the slacks in a combination of equations tell which multiples of the rows it is made of.
#include "lean/ground/simplex.hpp"

#include <algorithm>
#include <optional>

namespace gameproof::lean::ground {
namespace {

constexpr Work work_per_coefficient = 80;

struct Equation {
  Form form;
  std::size_t basic = 0;  // Its coefficient is positive, and no other equation has it.
};

void divide_by_common_factor(Form& form) {
  Integer factor = abs(form.constant);
  for (const auto& part : form.parts) {
    if (factor != 1) factor = gcd(factor, part.second);
  }
  if (factor <= 1) return;
  for (auto& part : form.parts) part.second = floor_divide(part.second, factor);
  form.constant = floor_divide(form.constant, factor);
}

void pivot(std::vector<Equation>& equations, Equation& chosen, std::size_t variable, Budget& budget) {
  if (coefficient_of(chosen.form.parts, variable) < 0) chosen.form = combined(-1, chosen.form, 0, {});
  chosen.basic = variable;
  const Integer own = coefficient_of(chosen.form.parts, variable);
  for (Equation& other : equations) {
    const Integer theirs = coefficient_of(other.form.parts, variable);
    if (&other == &chosen || theirs == 0) continue;
    other.form = combined(own, other.form, -theirs, chosen.form);
    divide_by_common_factor(other.form);
    budget.spend(work_per_coefficient * other.form.parts.size());
  }
}

}  // namespace

Relaxation relax(const std::vector<Form>& rows, std::size_t variables, Budget& budget) {
  std::vector<Equation> equations;
  for (Form row : rows) {
    row.parts.emplace_back(variables + equations.size(), 1);
    equations.push_back({std::move(row), variables + equations.size()});
  }
  for (Equation& equation : equations) {
    const std::size_t first = equation.form.parts[0].first;
    if (first < variables) pivot(equations, equation, first, budget);
  }
  for (;;) {
    Equation* broken = nullptr;
    for (Equation& equation : equations) {
      const bool has_negative_slack = equation.basic >= variables && equation.form.constant > 0;
      if (has_negative_slack && (broken == nullptr || equation.basic < broken->basic)) broken = &equation;
    }
    if (broken == nullptr) break;
    Parts parts = broken->form.parts;
    const auto entering = std::ranges::find_if(parts, [](const auto& part) { return part.second < 0; });
    if (entering == parts.end()) {
      for (auto& part : parts) part.first -= variables;
      return {std::move(parts)};
    }
    pivot(equations, *broken, entering->first, budget);
  }
  std::vector<Fraction> point(variables);
  for (const Equation& equation : equations) {
    if (equation.basic >= variables) continue;
    point[equation.basic] = {-equation.form.constant, coefficient_of(equation.form.parts, equation.basic)};
  }
  return {{}, std::move(point)};
}

}  // namespace gameproof::lean::ground
