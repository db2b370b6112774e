#include "evaluator/storage/tuple_index.hpp"

#include <algorithm>

namespace gameproof::evaluator {

std::uint32_t TupleIndex::hash(Arguments tuple, Budget& budget) const {
  std::uint64_t mixed = 0;
  Work work = size_ < 30'000 ? 10 : 50;  // A large table misses the cache.
  for (const Integer& value : tuple) {
    mixed = (mixed ^ mixed >> 29 ^ value.hash()) * 0xBF58476D1CE4E5B9U;
    work += 2 * words(value);
  }
  budget.spend(work);
  return static_cast<std::uint32_t>(mixed >> 32);
}

std::size_t TupleIndex::locate(Arguments tuple, std::uint32_t code) const {
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t place = code & mask;; place = (place + 1) & mask) {
    const Bucket bucket = buckets_[place];
    if (bucket.successor == 0 || (bucket.hash == code && std::ranges::equal(at(bucket.successor - 1), tuple))) {
      return place;
    }
  }
}

std::optional<std::uint32_t> TupleIndex::find(Arguments tuple, Budget& budget) const {
  const Bucket bucket = buckets_[locate(tuple, hash(tuple, budget))];
  if (bucket.successor == 0) return std::nullopt;
  return bucket.successor - 1;
}

std::uint32_t TupleIndex::insert(Arguments tuple, Budget& budget) {
  const std::uint32_t code = hash(tuple, budget);
  Bucket& bucket = buckets_[locate(tuple, code)];
  if (bucket.successor != 0) return bucket.successor - 1;

  std::size_t more = 128;
  for (const Integer& value : tuple) more += value.is_small() ? 3 * sizeof(Integer) : 128 + 8 * words(value);
  budget.spend(more / 4 + surcharge(tuple));
  budget.require_memory(bytes_ + more, "the search");
  if (size_ >> 31 != 0) throw LimitReached(Limit::Memory, "the search met more than 2 ^ 31 positions");
  bytes_ += more;
  keys_.insert(keys_.end(), tuple.begin(), tuple.end());
  bucket = {code, static_cast<std::uint32_t>(++size_)};
  if (2 * size_ > buckets_.size()) grow();
  return static_cast<std::uint32_t>(size_ - 1);
}

void TupleIndex::grow() {
  std::vector<Bucket> larger(2 * buckets_.size());
  const std::size_t mask = larger.size() - 1;
  for (const Bucket bucket : buckets_) {
    if (bucket.successor == 0) continue;
    std::size_t place = bucket.hash & mask;
    while (larger[place].successor != 0) place = (place + 1) & mask;
    larger[place] = bucket;
  }
  buckets_ = std::move(larger);
}

}  // namespace gameproof::evaluator
