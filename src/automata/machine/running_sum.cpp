// Why a recurrence needs only finitely many pairs. Let b > 1 and c be the roots of t ^ 2 = p * t + q, so |c| < 1. A
// column takes x - b * y to c * (x - b * y) + s, which therefore stays within max |s| / (1 - |c|) of 0. So all pairs
// lie in a strip along the line x = b * y, and all but a bounded part of that strip lies in the escape or its mirror
// image.
#include "automata/machine/running_sum.hpp"

#include <algorithm>
#include <cstdlib>

#include "automata/machine/atoms.hpp"

namespace gameproof::automata {
namespace {

constexpr Key pair_scale = Key{1} << 31;
constexpr Key pack(Key x, Key y) { return x * pair_scale + y; }
constexpr Key first_of(Key key) { return (key + pair_scale / 2) >> 31; }
constexpr Key second_of(Key key) { return key - first_of(key) * pair_scale; }

/// One more column cannot take a pair of such numbers out of its key.
constexpr Key greatest_held = Key{1} << 22;
static_assert((2 * greatest_recurrence_p + 1) * greatest_held < pair_scale / 2);

constexpr const char* too_large = "a factor or divisor is too large: its automaton needs a state for each carry";

}  // namespace

/// Digits are at most p, so s >= -p * pull. The next x is x' below, and the sum grows by x' - y.
///
/// For q >= 1: x >= pull and x + y >= 2 * pull. Then x' = (p - q) * x + q * (x + y) + s >= q * pull, and
/// x' - y = (p - q + 1) * x + (q - 1) * (x + y) + s >= (q - 1) * pull.
///
/// For q = -1: x >= y and (p - 2) * x >= p * pull. Then x' - x = (p - 2) * x + (x - y) + s >= 0.
Escape escape_of(Numeration numeration) {
  if (numeration.q > 0) return {{{0, 0, 1}, {1, 0, -1}, {1, 1, -2}}};
  return {{{0, 0, 1}, {1, -1, 0}, {numeration.p - 2, 0, -numeration.p}}};
}

RunningSum::RunningSum(const Values& coefficients, Numeration numeration) : numeration_(numeration) {
  if (numeration.is_recurrence()) escape_ = escape_of(numeration);
  for (const Integer& coefficient : coefficients) {
    if (abs(coefficient) + positive_ + negative_ > greatest_carry(numeration)) throw Unsupported(too_large);
    coefficients_.push_back(coefficient.small());
    (coefficient > 0 ? positive_ : negative_) += abs(coefficient).small();
  }
}

Key RunningSum::read(Key key, std::size_t track, std::uint32_t digit) const {
  const Key added = coefficients_[track] * digit;
  if (!numeration_.is_recurrence()) return (track == 0 ? key * numeration_.base : key) + added;
  if (track > 0) return key + pack(added, 0);
  const Key x = first_of(key);
  const Key y = second_of(key);
  if (std::max(std::abs(x), std::abs(y)) > greatest_held) throw Unsupported(too_large);
  return pack(numeration_.p * x + numeration_.q * y + added, x);
}

Key RunningSum::value(Key key) const {
  return numeration_.is_recurrence() && !is_sink(key) ? first_of(key) + second_of(key) : key;
}

Key RunningSum::settle(Key key, Key first, Key last) const {
  if (stays_above(key, last, negative_)) return above;
  return stays_above(-key, -first, positive_) ? below : key;
}

Key RunningSum::reduced(Key key, Key modulus) const {
  const auto reduce = [&](Key n) { return (n % modulus + modulus) % modulus; };
  return numeration_.is_recurrence() ? pack(reduce(first_of(key)), reduce(second_of(key))) : reduce(key);
}

bool RunningSum::stays_above(Key key, Key bound, Key pull) const {
  if (value(key) <= bound) return false;
  if (!numeration_.is_recurrence()) return key >= pull;
  return std::ranges::all_of(escape_, [&](const PairForm& form) {
    return form[0] * first_of(key) + form[1] * second_of(key) + form[2] * pull >= 0;
  });
}

}  // namespace gameproof::automata
