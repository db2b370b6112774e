// A mex needs only one option for each smaller value, and that the value itself is missing. The first pairs give most
// small values, and each of the others is searched for, sixteen pairs at a step. With a sparse space, the pairs with a
// rare heap show that a common value is missing, so only the few heaps with a rare value look at all their pairs.
#include "evaluator/tables/split_mex.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace gameproof::evaluator::tables {
namespace {

using Lanes = std::uint8_t __attribute__((vector_size(16), aligned(1), may_alias));
using Matches = std::int8_t __attribute__((vector_size(16)));

constexpr std::uint64_t lanes = sizeof(Lanes);
constexpr std::uint64_t searched_at_once = 4 * lanes;
constexpr std::uint64_t marked_at_once = 32;
constexpr std::uint64_t first_search = 4 * searched_at_once;
constexpr std::uint64_t first_choice_of_space = 256;

constexpr Work work_per_heap = 20;
constexpr Work work_per_search = 10;
constexpr Work work_per_search_step = 2;
Work work_to_mark(std::uint64_t pairs) { return 3 + pairs / 2; }

bool has_any(Matches matches) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(matches);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

void SplitMex::reserve(std::uint64_t heaps) {
  if (heaps <= capacity_) return;
  ZeroedMemory values(heaps * sizeof(std::uint32_t));
  ZeroedMemory low_bytes(heaps + searched_at_once);  // A search reads beyond its last pair.
  mirrored_bytes_ = ZeroedMemory(heaps + searched_at_once);
  low_bytes_ = std::move(low_bytes);
  std::swap(values, values_);
  capacity_ = heaps;
  for (std::uint64_t heap = 0; heap < size_; ++heap) store(heap, values.as<std::uint32_t>()[heap]);
}

void SplitMex::add_heaps(std::uint64_t first, std::uint64_t end) {
  const std::uint32_t now = stamp();
#pragma GCC unroll 4
  for (std::uint64_t heap = first; heap < end; ++heap) seen_[value(heap)] = now;
  work_ += work_to_mark(end - first);
}

std::uint32_t SplitMex::next_value(std::span<const Pairs> splits, Work& work) {
  if (space_) {
    for (const Pairs& pairs : splits) mark_rare_pairs(pairs);
  }
  const std::uint32_t value = least_missing(splits);
  work += work_per_heap + value / 2 + std::exchange(work_, 0);
  return value;
}

std::uint32_t SplitMex::least_missing(std::span<const Pairs> splits) {
  std::uint32_t least = 0;
  const auto is_open = [&] {
    while (is_seen(least)) ++least;
    return std::ranges::any_of(splits, [&](const Pairs& pairs) { return may_give(pairs, least); });
  };
  std::uint64_t marked = 0;  // So many of the first pairs of each split.
  const auto mark_more = [&](std::uint64_t count) {
    for (const Pairs& pairs : splits)
      mark(pairs, pairs.first + marked, std::min(pairs.first + marked + count, pairs.end));
    marked += count;
  };
  while (is_open()) {
    mark_more(marked_at_once);
    if (!is_seen(least)) break;
  }

  std::uint64_t all_pairs = 0;
  for (const Pairs& pairs : splits) all_pairs += pairs.end - pairs.first;
  const Work patience = work_ + work_to_mark(all_pairs);
  while (is_open() && marked < all_pairs) {
    if (work_ > patience) {
      mark_more(all_pairs);
    } else if (!find(splits, marked, least)) {
      break;
    }
  }
  return least;
}

void SplitMex::mark_rare_pairs(const Pairs& pairs) {
  const std::uint32_t* const partners = values_.as<std::uint32_t>();
  std::uint32_t* const seen = seen_.data();
  const std::uint32_t now = stamp();
  const std::uint64_t total = pairs.total;
  auto rare = rare_.begin();
  while (rare != rare_.end() && rare->heap < pairs.first) ++rare;
  if (pairs.allowed == nullptr) {
    const auto is_smaller = [&](const RareHeap& one) { return one.heap < pairs.end; };
    const bool are_all_smaller = rare == rare_.end() || is_smaller(rare_.back());
    const auto end = are_all_smaller ? rare_.end() : std::partition_point(rare, rare_.end(), is_smaller);
    work_ += work_to_mark(end - rare);
#pragma GCC unroll 4
    for (; rare != end; ++rare) seen[rare->value ^ partners[total - rare->heap]] = now;
  }
  work_ += rare_.end() - rare;
  for (; rare != rare_.end() && rare->heap <= total; ++rare) {
    const std::uint64_t smaller = std::min<std::uint64_t>(rare->heap, total - rare->heap);
    if (smaller < pairs.first || smaller >= pairs.end) continue;
    if (pairs.allowed == nullptr || test_bit(pairs.allowed, smaller))
      seen[rare->value ^ partners[total - rare->heap]] = now;
  }
}

void SplitMex::mark(const Pairs& pairs, std::uint64_t first, std::uint64_t end) {
  if (first >= end) return;
  const std::uint32_t* const values = values_.as<std::uint32_t>();
  std::uint32_t* const seen = seen_.data();
  const std::uint32_t now = stamp();
  const std::uint64_t total = pairs.total;
  if (pairs.allowed == nullptr) {
#pragma GCC unroll 4
    for (std::uint64_t i = first; i < end; ++i) seen[values[i] ^ values[total - i]] = now;
    work_ += work_to_mark(end - first);
    return;
  }
  for (; first < end; first += 64) {
    Bits rest = read_bits(pairs.allowed, first) & low_bits(end - first);
    work_ += 3 + std::popcount(rest);
    for (; rest != 0; rest &= rest - 1) {
      const std::uint64_t i = first + std::countr_zero(rest);
      seen[values[i] ^ values[total - i]] = now;
    }
  }
}

/// The splits take turns, since the value may come early in one of them and never in another.
bool SplitMex::find(std::span<const Pairs> splits, std::uint64_t skipped, std::uint32_t value) {
  bool has_more = true;
  for (std::uint64_t count = first_search; std::exchange(has_more, false); skipped += count, count *= 4) {
    for (const Pairs& pairs : splits) {
      const std::uint64_t first = pairs.first + skipped;
      if (first >= pairs.end || !may_give(pairs, value)) continue;
      if (find_between(pairs, first, std::min(first + count, pairs.end), value)) return true;
      has_more = true;
    }
  }
  return false;
}

/// It compares the low bytes, and marks the pairs around each match.
bool SplitMex::find_between(const Pairs& pairs, std::uint64_t first, std::uint64_t end, std::uint32_t value) {
  const std::uint8_t* const smaller = low_bytes_.as<std::uint8_t>();
  const std::uint8_t* const larger = mirrored_bytes_.as<std::uint8_t>() + (capacity_ - 1 - pairs.total);
  const Lanes wanted = Lanes{} + static_cast<std::uint8_t>(value);
  const auto matches = [&](std::uint64_t i) -> Matches {
    return (*reinterpret_cast<const Lanes*>(smaller + i) ^ *reinterpret_cast<const Lanes*>(larger + i)) == wanted;
  };
  bool is_found = false;
  std::uint64_t i = first;
  for (; i < end && !is_found; i += searched_at_once) {
    if (!has_any(matches(i) | matches(i + lanes) | matches(i + 2 * lanes) | matches(i + 3 * lanes))) [[likely]] {
      continue;
    }
    for (std::uint64_t part = i; part < i + searched_at_once && !is_found; part += lanes) {
      if (has_any(matches(part))) mark(pairs, part, std::min(part + lanes, end));
      is_found = is_seen(value);
    }
    work_ += work_per_search;
  }
  work_ += work_per_search + work_per_search_step * (i - first) / searched_at_once;
  return is_found;
}

void SplitMex::append(std::uint32_t value) {
  GAMEPROOF_REQUIRE(size_ < capacity_);
  if (value + 1 >= seen_.size()) seen_.resize(std::bit_ceil(std::size_t{value} + 1) + 1);
  if (space_ && space_->is_rare(size_, value)) rare_.push_back({static_cast<std::uint32_t>(size_), value});
  store(size_++, value);
  if (size_ >= first_choice_of_space && std::has_single_bit(size_)) choose_space();
}

void SplitMex::store(std::uint64_t heap, std::uint32_t value) {
  values_.as<std::uint32_t>()[heap] = value;
  low_bytes_.as<std::uint8_t>()[heap] = static_cast<std::uint8_t>(value);
  mirrored_bytes_.as<std::uint8_t>()[capacity_ - 1 - heap] = static_cast<std::uint8_t>(value);
}

void SplitMex::choose_space() {
  space_.reset();
  const std::optional<SparseSpace> space =
      find_sparse_space({values_.as<std::uint32_t>(), size_}, removed_parity_, work_);
  if (!space) return;
  rare_.clear();
  for (std::uint32_t heap = 0; heap < size_; ++heap) {
    if (space->is_rare(heap, value(heap))) rare_.push_back({heap, value(heap)});
  }
  space_ = space;
  work_ += 2 * size_;
}

}  // namespace gameproof::evaluator::tables
