#include "lean/ground/forms.hpp"

#include <algorithm>

namespace gameproof::lean::ground {

Integer coefficient_of(const Parts& parts, std::size_t variable) {
  const auto found = std::ranges::find(parts, variable, &Parts::value_type::first);
  return found == parts.end() ? Integer() : found->second;
}

Form combined(const Integer& p, const Form& a, const Integer& q, const Form& b) {
  Form sum = {{}, p * a.constant + q * b.constant};
  auto left = a.parts.begin();
  auto right = b.parts.begin();
  while (left != a.parts.end() || right != b.parts.end()) {
    const bool has_left = left != a.parts.end() && (right == b.parts.end() || left->first <= right->first);
    const std::size_t variable = has_left ? left->first : right->first;
    Integer coefficient = has_left ? p * (left++)->second : Integer();
    if (right != b.parts.end() && right->first == variable) coefficient += q * (right++)->second;
    if (coefficient != 0) sum.parts.emplace_back(variable, std::move(coefficient));
  }
  return sum;
}

Integer tighten(Form& row) {
  Integer factor;
  for (const auto& part : row.parts) {
    if (factor != 1) factor = gcd(factor, part.second);
  }
  if (factor <= 1) return 1;
  for (auto& part : row.parts) part.second = floor_divide(part.second, factor);
  row.constant = ceil_divide(row.constant, factor);
  return factor;
}

}  // namespace gameproof::lean::ground
