// The simplex method with Bland's rule, in whole numbers. Each row becomes an equation with a slack variable that is
// not negative, so the slacks in a combination of equations tell which multiples of the rows it is made of.
#include "lean/ground/simplex.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr int widest_range = 16;
constexpr Work work_per_coefficient = 80;

struct Fraction {
  Integer numerator;
  Integer denominator = 1;
};

/// Over the rationals: a contradiction, or else a point.
struct Relaxation {
  Parts contradiction;
  std::vector<Fraction> point;
};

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

/// The nearest whole numbers, if they meet the rows.
std::optional<Parts> rounded(const std::vector<Fraction>& point, const std::vector<Form>& rows) {
  Parts values;
  for (const Form& row : rows) {
    Integer total = row.constant;
    for (const auto& [variable, coefficient] : row.parts) {
      const Fraction& exact = point[variable];
      values.emplace_back(variable, floor_divide(exact.numerator * 2 + exact.denominator, exact.denominator * 2));
      total += coefficient * values.back().second;
    }
    if (total > 0) return std::nullopt;
  }
  return values;
}

/// Wherever this holds, the row holds after rounding: Bromberger and Weidenbach's unit cube test.
Form with_margin(const Form& row) {
  Form doubled = combined(2, row, 1, {{}, -1});
  for (const auto& part : row.parts) doubled.constant += abs(part.second);
  return doubled;
}

/// These multiples of the rows add up to a number, so none of them can fall far below 0. The narrowest either is an
/// equation, which takes a variable away, or holds with room to spare. Nothing if each has much room.
std::optional<Form> with_room_to_spare(const Parts& multiples, const std::vector<Form>& rows) {
  Integer room;
  for (const auto& [place, factor] : multiples) room -= factor * rows[place].constant;
  const auto narrowest = std::ranges::max_element(multiples, {}, &Parts::value_type::second);
  if (room > narrowest->second * widest_range) return std::nullopt;
  const Form& row = rows[narrowest->first];
  return Form{row.parts, row.constant + 1};
}

/// That the first variable whose value is not whole lies below that value.
Form below_fraction(const std::vector<Fraction>& point) {
  const auto is_whole = [](const Fraction& at) { return floor_remainder(at.numerator, at.denominator) == 0; };
  const auto found = std::ranges::find_if_not(point, is_whole);
  return {{{found - point.begin(), 1}}, -floor_divide(found->numerator, found->denominator)};
}

}  // namespace

Search search_by_simplex(const std::vector<Form>& rows, std::size_t variables, Budget& budget) {
  Relaxation plain = relax(rows, variables, budget);
  if (!plain.contradiction.empty()) return {std::move(plain.contradiction)};
  if (std::optional<Parts> values = rounded(plain.point, rows)) return {{}, std::move(*values)};
  const Relaxation roomy = relax(mapped(rows, with_margin), variables, budget);
  if (roomy.contradiction.empty()) return {{}, rounded(roomy.point, rows).value_or(Parts())};
  // Short ranges run out, whereas cases of a variable without bounds may not.
  return {.split = with_room_to_spare(roomy.contradiction, rows).value_or(below_fraction(plain.point))};
}

}  // namespace gameproof::lean::ground
