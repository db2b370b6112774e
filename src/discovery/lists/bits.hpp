// A set of examples.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace gameproof::discovery {

/// Sets that meet in an operation have the same size.
class Bits {
 public:
  Bits() = default;
  template <typename Test>
  Bits(std::size_t size, const Test& has) : words_((size + 63) / 64) {
    for (std::size_t start = 0; start < size; start += 64) {
      std::uint64_t word = 0;
      const std::size_t count = std::min<std::size_t>(64, size - start);
      for (std::size_t i = 0; i < count; ++i) word |= static_cast<std::uint64_t>(has(start + i)) << i;
      words_[start / 64] = word;
    }
  }

  const std::vector<std::uint64_t>& words() const { return words_; }
  std::size_t count() const {
    std::size_t members = 0;
    for (const std::uint64_t word : words_) members += std::popcount(word);
    return members;
  }
  bool is_empty() const {
    return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
  }
  bool is_within(const Bits& other) const {
    return std::ranges::equal(words_, other.words_, [](std::uint64_t a, std::uint64_t b) { return (a & ~b) == 0; });
  }

  friend Bits operator&(Bits a, const Bits& b) {
    for (std::size_t i = 0; i < a.words_.size(); ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  friend Bits operator|(Bits a, const Bits& b) {
    for (std::size_t i = 0; i < a.words_.size(); ++i) a.words_[i] |= b.words_[i];
    return a;
  }
  friend Bits operator-(Bits a, const Bits& b) {
    for (std::size_t i = 0; i < a.words_.size(); ++i) a.words_[i] &= ~b.words_[i];
    return a;
  }
  friend auto operator<=>(const Bits&, const Bits&) = default;

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace gameproof::discovery
