// Rows of bits in 64-bit words, lowest bit first.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gameproof::evaluator {

using Bits = std::uint64_t;
inline constexpr Bits all_bits = ~Bits{0};

/// The lowest `count` bits; all of them from 64 on.
inline Bits low_bits(std::uint64_t count) { return count >= 64 ? all_bits : (Bits{1} << count) - 1; }

inline bool test_bit(const Bits* words, std::uint64_t place) { return (words[place / 64] >> (place % 64) & 1U) != 0; }
inline void set_bit(Bits* words, std::uint64_t place) { words[place / 64] |= Bits{1} << (place % 64); }

/// The 64 bits from `place` on. Always reads two words.
inline Bits read_bits(const Bits* words, std::uint64_t place) {
  const Bits* pair = words + place / 64;
  return pair[0] >> (place % 64) | pair[1] << 1 << (63 - place % 64);
}

/// Adds `bits` to the 64 bits from `place` on. Always writes two words.
inline void add_bits(Bits* words, std::uint64_t place, Bits bits) {
  Bits* pair = words + place / 64;
  pair[0] |= bits << (place % 64);
  pair[1] |= bits >> 1 >> (63 - place % 64);
}

/// Sets the bits from `first` up to, but without, `end`.
inline void fill_bits(Bits* words, std::uint64_t first, std::uint64_t end) {
  for (; first < end; first = (first | 63) + 1) words[first / 64] |= low_bits(end - first) << (first % 64);
}

// These three take two words at a step, which the compiler turns into one vector instruction even at -O2.
inline void unite(Bits* __restrict bits, const Bits* __restrict other, std::size_t words) {
  for (std::size_t i = 0; i + 2 <= words; i += 2) {
    bits[i] |= other[i];
    bits[i + 1] |= other[i + 1];
  }
  if (words % 2 != 0) bits[words - 1] |= other[words - 1];
}
inline void intersect(Bits* __restrict bits, const Bits* __restrict other, std::size_t words) {
  for (std::size_t i = 0; i + 2 <= words; i += 2) {
    bits[i] &= other[i];
    bits[i + 1] &= other[i + 1];
  }
  if (words % 2 != 0) bits[words - 1] &= other[words - 1];
}
inline void invert(Bits* bits, std::size_t words) {
  for (std::size_t i = 0; i + 2 <= words; i += 2) {
    bits[i] = ~bits[i];
    bits[i + 1] = ~bits[i + 1];
  }
  if (words % 2 != 0) bits[words - 1] = ~bits[words - 1];
}

/// Each bit again `period` places higher, and so on to the end of the word. A period of 0 changes nothing.
inline Bits repeat_in_word(Bits bits, std::uint64_t period) {
  for (; period != 0 && period < 64; period *= 2) bits |= bits << period;
  return bits;
}

}  // namespace gameproof::evaluator
