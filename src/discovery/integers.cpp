// A sequence is tried as arithmetic periodic, as quadratic, and as a sum of counts of digits. Several coordinates are
// tried as a sum of sequences, and as linear pieces. The families for Grundy values serve for both.
#include "discovery/integers.hpp"

#include <functional>

#include "core/limited.hpp"
#include "discovery/pieces.hpp"
#include "discovery/sequences.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/values.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

/// Further families are not worth a look once a guess is as short as this.
constexpr std::size_t short_enough = 12;
constexpr std::int64_t greatest_base = 10;
constexpr std::int64_t greatest_shift = 2;
constexpr Work term_work = 1500;

/// The number of digits of `x`, and their sum.
std::pair<ExprPtr, ExprPtr> digit_counts(const ExprPtr& x, std::int64_t base) {
  if (base == 2) return {make(Op::BitLength, {x}), make(Op::Popcount, {x})};
  return {make(Op::DigitCount, {x, make_number(base)}), make(Op::DigitSum, {x, make_number(base)})};
}

/// Sums of small multiples of a number's length, digit sum and trailing zeros, as in games that divide a heap.
Exprs logarithmic_terms(const ExprPtr& x, std::int64_t base) {
  const auto [length, sum] = digit_counts(x, base);
  const ExprPtr zeros = make(Op::Ctz, {x, make_number(base)});
  Exprs terms = {minus(x, length), minus(x, sum)};
  for (const std::int64_t of_zeros : {0, 1, -1}) {
    for (const std::int64_t of_sum : {0, 1, -1, 2, -2}) {
      for (const std::int64_t of_length : {0, 1, 2, 3}) {
        terms.push_back(combination({{of_length, length}, {of_sum, sum}, {of_zeros, zeros}}, 0));
      }
    }
  }
  return terms;
}

ExprPtr guess_logarithmic(const Dataset& data, Budget& budget) {
  Exprs guesses;
  const auto try_term = [&](const ExprPtr& term) {
    budget.spend(term_work);
    const std::int64_t last = value_of(*term, data.point(data.size() - 1));
    if (last != undefined) guesses.push_back(with_exceptions(plus(term, data.labels.back() - last), data, budget));
  };
  const ExprPtr& n = data.variables[0];
  for (std::int64_t base = 2; base <= greatest_base; ++base) {
    for (std::int64_t shift = -greatest_shift; shift <= greatest_shift; ++shift) {
      for (const ExprPtr& term : logarithmic_terms(plus(n, shift), base)) try_term(term);
      // The steps may lie at multiples of the powers.
      for (std::int64_t factor = 2; factor <= greatest_base; ++factor) {
        const ExprPtr quotient_length = digit_counts(divided(plus(n, shift), factor), base).first;
        try_term(quotient_length);
        try_term(make(Op::Add, {digit_counts(plus(n, shift), base).first, quotient_length}));
        try_term(digit_counts(plus(times(factor, n), shift), base).first);
      }
    }
    if (ExprPtr guess = shortest(guesses)) return guess;
  }
  // Each step may be taken in two, at neighbouring places.
  for (std::int64_t base = 2; base <= greatest_base; ++base) {
    for (std::int64_t shift = -greatest_shift; shift < greatest_shift; ++shift) {
      try_term(make(Op::Add, {digit_counts(plus(n, shift), base).first, digit_counts(plus(n, shift + 1), base).first}));
    }
  }
  return shortest(guesses);
}

}  // namespace

Exprs guess_integers(const Dataset& data, Budget& budget) {
  if (data.size() == 0) return {};
  Exprs guesses;
  const auto try_family = [&](const char* name, const std::function<ExprPtr(const Dataset&, Budget&)>& guess) {
    const std::size_t enough = data.dimension() == 1 ? any_number : short_enough;
    if (!guesses.empty() && size_of(*guesses[0]) <= enough) return;
    Budget share = budget.share(budget.remaining() / 2);
    within_limit(Limit::Work, [&] { guesses.push_back(traced(name, share, [&] { return guess(data, share); })); });
    put_shortest_first(guesses);
  };
  if (data.dimension() == 1) {
    try_family("an arithmetic periodic sequence", guess_arithmetic_periodic);
    try_family("a quadratic", guess_quadratic);
    try_family("counts of digits", guess_logarithmic);
  } else {
    try_family("a sum of sequences", [](const Dataset& points, Budget& share) {
      return sum_of_heaps(Op::Add, points, guess_integers, share);
    });
  }
  try_family("linear pieces", guess_pieces);
  try_family("the families of Grundy values",
             [](const Dataset& points, Budget& share) { return shortest(guess_values(points, share)); });
  return guesses;
}

}  // namespace gameproof::discovery
