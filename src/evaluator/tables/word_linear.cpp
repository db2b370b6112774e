// Checked arithmetic on linear forms.
#include "evaluator/tables/word_linear.hpp"

#include <algorithm>

namespace gameproof::evaluator::tables {
namespace {

// With greatest_value and most_slots, these keep every sum of products below 2^62.
constexpr std::int64_t greatest_factor = std::int64_t{1} << 16;
constexpr std::int64_t greatest_constant = std::int64_t{1} << 56;
constexpr std::size_t most_slots = 128;

std::int64_t within(std::int64_t value, std::int64_t greatest) {
  require(value >= -greatest && value <= greatest);
  return value;
}

std::int64_t product(std::int64_t a, std::int64_t b, std::int64_t greatest) {
  std::int64_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result));
  return within(result, greatest);
}

void trim(WordLinear& term) {
  while (!term.factors.empty() && term.factors.back() == 0) term.factors.pop_back();
}

}  // namespace

WordLinear WordLinear::number(std::int64_t value) { return {.constant = within(value, greatest_constant)}; }

WordLinear WordLinear::slot(std::size_t slot) {
  require(slot < most_slots);
  WordLinear term{.factors = std::vector<std::int64_t>(slot + 1)};
  term.factors[slot] = 1;
  return term;
}

bool WordLinear::never_falls() const {
  return std::all_of(factors.begin(), factors.end(), [](std::int64_t each) { return each >= 0; });
}

WordLinear operator+(WordLinear a, const WordLinear& b) {
  a.factors.resize(std::max(a.factors.size(), b.factors.size()));
  for (std::size_t i = 0; i < b.factors.size(); ++i)
    a.factors[i] = within(a.factors[i] + b.factors[i], greatest_factor);
  a.constant = within(a.constant + b.constant, greatest_constant);
  trim(a);
  return a;
}

WordLinear operator+(WordLinear a, std::int64_t b) { return std::move(a) + WordLinear::number(b); }

WordLinear operator-(const WordLinear& a, const WordLinear& b) { return b * -1 + a; }

WordLinear operator*(WordLinear a, std::int64_t b) {
  for (std::int64_t& factor : a.factors) factor = product(factor, b, greatest_factor);
  a.constant = product(a.constant, b, greatest_constant);
  trim(a);
  return a;
}

WordLinear substitute(const WordLinear& term, const std::vector<WordLinear>& values) {
  WordLinear result = WordLinear::number(term.constant);
  for (std::size_t i = 0; i < term.factors.size(); ++i) {
    if (term.factors[i] != 0) result = std::move(result) + values[i] * term.factors[i];
  }
  return result;
}

}  // namespace gameproof::evaluator::tables
