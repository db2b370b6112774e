// Numbers tuples of one length in the order of their arrival: the hash table behind every memo.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "evaluator/arithmetic/operators.hpp"
#include "evaluator/storage/list_hasher.hpp"

namespace gameproof::evaluator {

class TupleIndex {
 public:
  explicit TupleIndex(std::size_t width) : width_(width), buckets_(16) {}

  /// The tuple's number; a new tuple gets size(). Throws LimitReached rather than outgrow the budget's memory.
  std::uint32_t insert(Arguments tuple, Budget& budget);
  std::optional<std::uint32_t> find(Arguments tuple, Budget& budget) const;
  /// Valid until the next insert().
  Arguments at(std::uint32_t number) const { return {keys_.data() + number * width_, width_}; }
  std::size_t size() const { return size_; }
  /// With an allowance for what its user keeps about each tuple.
  std::size_t bytes() const { return bytes_; }

 private:
  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t successor = 0;  // The tuple's number plus one; 0 in a free bucket.
  };

  /// Adds the memory that its lists hold to `list_bytes`.
  std::uint32_t hash(Arguments tuple, std::size_t& list_bytes, Budget& budget) const;
  std::size_t locate(Arguments tuple, std::uint32_t code) const;
  void grow();

  std::size_t width_;
  std::size_t size_ = 0;
  std::size_t bytes_ = 0;
  Values keys_;
  std::vector<Bucket> buckets_;  // A power of two, at most half in use.
  mutable ListHasher lists_;
};

}  // namespace gameproof::evaluator
