#include "evaluator/storage/row_table.hpp"
#include "evaluator/storage/buckets.hpp"

namespace gameproof::evaluator {
namespace {

/// A table with more rows than this misses the cache.
constexpr std::size_t most_cached_rows = 50'000;

}  // namespace

std::size_t RowTable::locate(const Key& key, Budget& budget) const {
  budget.spend((size_ <= most_cached_rows ? 15 : 60) + key.row.size() / 4);
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t place = key.hash & mask;; place = (place + 1) & mask) {
    const Bucket bucket = buckets_[place];
    if (bucket.successor == 0 || (bucket.hash == key.hash && row(bucket.successor - 1) == key.row)) return place;
  }
}

std::optional<RowTable::Entry> RowTable::find(const Key& key, Budget& budget) const {
  const Bucket bucket = buckets_[locate(key, budget)];
  if (bucket.successor == 0) return std::nullopt;
  return bucket.successor - 1;
}

RowTable::Entry RowTable::insert(const Key& key, std::uint32_t fresh, Budget& budget) {
  if (4 * size_ >= 3 * buckets_.size()) grow(budget);
  Bucket& bucket = buckets_[locate(key, budget)];
  if (bucket.successor == 0) {
    bucket = {key.hash, store(key.row, fresh, budget) + 1};
    ++size_;
  }
  return bucket.successor - 1;
}

/// A row that is longer than a block gets one of its own.
RowTable::Entry RowTable::store(std::string_view row, std::uint32_t value, const Budget& budget) {
  const std::size_t words = (sizeof(Header) + row.size() + 3) / 4;
  budget.require_memory(bytes() + 4 * words, "the search");
  if (blocks_.empty() || blocks_.back().size() + words > block_words) {
    if ((blocks_.size() + 2) >> (32 - block_bits) != 0) {
      throw LimitReached(Limit::Memory, "the search met more positions than 16 GB hold");
    }
    blocks_.emplace_back().reserve(blocks_.size() > 1 ? block_words : 0);
  }
  std::vector<std::uint32_t>& block = blocks_.back();
  const std::size_t place = block.size();
  block.resize(place + words);
  block[place] = value;
  block[place + 1] = static_cast<std::uint32_t>(row.size());
  row.copy(reinterpret_cast<char*>(block.data() + place + 2), row.size());
  row_bytes_ += 4 * words;
  return static_cast<Entry>((blocks_.size() - 1) << block_bits | place);
}

void RowTable::grow(Budget& budget) {
  budget.require_memory(bytes() + 2 * buckets_.size() * sizeof(Bucket), "the search");
  budget.spend(10 * buckets_.size());
  buckets_ = doubled(buckets_);
}

}  // namespace gameproof::evaluator
