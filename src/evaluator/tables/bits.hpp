// Rows of bits in 64-bit words, lowest bit first.
#pragma once

#include <cstdint>

namespace gameproof::evaluator::tables {

using Word = std::uint64_t;
inline constexpr Word all_bits = ~Word{0};

/// The lowest `count` bits; all of them from 64 on.
inline Word low_bits(std::uint64_t count) { return count >= 64 ? all_bits : (Word{1} << count) - 1; }

inline bool test_bit(const Word* words, std::uint64_t place) { return (words[place / 64] >> (place % 64) & 1U) != 0; }
inline void set_bit(Word* words, std::uint64_t place) { words[place / 64] |= Word{1} << (place % 64); }

/// The 64 bits from `place` on. Always reads two words.
inline Word read_bits(const Word* words, std::uint64_t place) {
  const Word* pair = words + place / 64;
  return pair[0] >> (place % 64) | pair[1] << 1 << (63 - place % 64);
}

/// Adds `bits` to the 64 bits from `place` on. Always writes two words.
inline void add_bits(Word* words, std::uint64_t place, Word bits) {
  Word* pair = words + place / 64;
  pair[0] |= bits << (place % 64);
  pair[1] |= bits >> 1 >> (63 - place % 64);
}

/// Sets the bits from `first` up to, but without, `end`.
inline void fill_bits(Word* words, std::uint64_t first, std::uint64_t end) {
  for (; first < end; first = (first | 63) + 1) words[first / 64] |= low_bits(end - first) << (first % 64);
}

}  // namespace gameproof::evaluator::tables
