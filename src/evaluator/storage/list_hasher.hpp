// Hashes and weighs lists so that a walk down the tails of a long one takes linear time and memory.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "core/list.hpp"

namespace gameproof::evaluator {

/// Remembers the last few long lists, with the hash of each of their tails.
class ListHasher {
 public:
  struct Digest {
    std::uint64_t hash = 0;  // It depends on the members alone.
    std::size_t bytes = 0;   // The memory that the list holds and does not share with a remembered one.
  };

  Digest digest(const List& list, Budget& budget);

 private:
  struct Known {
    Integer list;                      // Keeps its members where they are.
    const Integer* end = nullptr;      // Of the members.
    std::vector<std::uint64_t> tails;  // The hashes, by length.
  };

  std::array<Known, 4> known_;
  std::size_t oldest_ = 0;
};

}  // namespace gameproof::evaluator
