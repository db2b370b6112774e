// Machine words and ranges of them, for the fast paths.
#pragma once

#include <cstdint>
#include <vector>

namespace gameproof::evaluator {

using Word = std::int64_t;
using Point = std::vector<Word>;

/// As the end of a range, -endless and endless stand for "no bound".
inline constexpr Word endless = Word{1} << 62;

/// Both ends belong to it, unless they are endless.
struct WordRange {
  bool is_empty() const { return low > high; }
  bool is_bounded() const { return low > -endless && high < endless; }
  bool has(Word value) const { return low <= value && value <= high; }

  Word low = -endless;
  Word high = endless;
};

/// These require divisor > 0.
template <typename Signed>
Signed round_down(Signed dividend, Signed divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}
template <typename Signed>
Signed round_up(Signed dividend, Signed divisor) {
  return -round_down<Signed>(-dividend, divisor);
}
inline Word residue(Word dividend, Word divisor) { return dividend % divisor + (dividend % divisor < 0 ? divisor : 0); }

}  // namespace gameproof::evaluator
