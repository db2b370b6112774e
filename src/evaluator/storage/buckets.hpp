// What the hash tables with linear probing share.
#pragma once

#include <cstddef>
#include <vector>

namespace gameproof::evaluator {

/// The same entries in twice as many buckets. A bucket has a `hash`, and a `successor` that is 0 if it is empty.
template <typename Bucket>
std::vector<Bucket> doubled(const std::vector<Bucket>& buckets) {
  std::vector<Bucket> larger(2 * buckets.size());
  const std::size_t mask = larger.size() - 1;
  for (const Bucket bucket : buckets) {
    if (bucket.successor == 0) continue;
    std::size_t place = bucket.hash & mask;
    while (larger[place].successor != 0) place = (place + 1) & mask;
    larger[place] = bucket;
  }
  return larger;
}

}  // namespace gameproof::evaluator
