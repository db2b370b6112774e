#include "evaluator/storage/tuple_index.hpp"
#include "evaluator/storage/buckets.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

/// Two slices of the same members need not be read.
bool is_same(const Integer& a, const Integer& b) {
  if (!a.is_list()) return a == b;
  const List one = List::unboxed(a);
  const List other = List::unboxed(b);
  return one.length() == other.length() && (one.members().data() == other.members().data() || one == other);
}

}  // namespace

std::uint32_t TupleIndex::hash(Arguments tuple, std::size_t& list_bytes, Budget& budget) const {
  std::uint64_t mixed = 0;
  Work work = size_ < 30'000 ? 10 : 50;  // A large table misses the cache.
  for (const Integer& value : tuple) {
    ListHasher::Digest digest;
    if (value.is_list()) {
      digest = lists_.digest(List::unboxed(value), budget);
    } else {
      digest.hash = value.hash();
      work += 2 * words(value);
    }
    mixed = (mixed ^ mixed >> 29 ^ digest.hash) * 0xBF58476D1CE4E5B9U;
    list_bytes += digest.bytes;
  }
  budget.spend(work);
  return static_cast<std::uint32_t>(mixed >> 32);
}

std::size_t TupleIndex::locate(Arguments tuple, std::uint32_t code) const {
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t place = code & mask;; place = (place + 1) & mask) {
    const Bucket bucket = buckets_[place];
    if (bucket.successor == 0) return place;
    if (bucket.hash == code && std::ranges::equal(at(bucket.successor - 1), tuple, is_same)) return place;
  }
}

std::optional<std::uint32_t> TupleIndex::find(Arguments tuple, Budget& budget) const {
  std::size_t list_bytes = 0;
  const Bucket bucket = buckets_[locate(tuple, hash(tuple, list_bytes, budget))];
  if (bucket.successor == 0) return std::nullopt;
  return bucket.successor - 1;
}

std::uint32_t TupleIndex::insert(Arguments tuple, Budget& budget) {
  std::size_t more = 128;
  const std::uint32_t code = hash(tuple, more, budget);
  Bucket& bucket = buckets_[locate(tuple, code)];
  if (bucket.successor != 0) return bucket.successor - 1;

  Work copying = 0;
  for (const Integer& value : tuple) {
    const bool is_long_number = !value.is_small() && !value.is_list();
    more += is_long_number ? 128 + 8 * words(value) : 3 * sizeof(Integer);
    copying += is_long_number ? surcharge(value) : 0;
  }
  budget.spend(more / 4 + copying);
  budget.require_memory(bytes_ + more, "the search");
  if (size_ >> 31 != 0) throw LimitReached(Limit::Memory, "the search met more than 2 ^ 31 positions");
  bytes_ += more;
  keys_.insert(keys_.end(), tuple.begin(), tuple.end());
  bucket = {code, static_cast<std::uint32_t>(++size_)};
  if (2 * size_ > buckets_.size()) grow();
  return static_cast<std::uint32_t>(size_ - 1);
}

void TupleIndex::grow() { buckets_ = doubled(buckets_); }

}  // namespace gameproof::evaluator
