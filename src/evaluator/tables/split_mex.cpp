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

constexpr std::uint64_t pairs_per_search_work = 2;

constexpr Work work_per_heap = 30;
constexpr Work work_per_search = 10;
constexpr Work work_per_search_step = 2;
Work work_to_mark(std::uint64_t pairs) { return 4 + 2 * pairs / 3; }

/// Stamps value_of(i) for first <= i < end. A load may have to wait until the addresses of all earlier stores are
/// known, so a few values are read before any is stamped.
template <typename ValueOf>
void stamp_each(std::uint32_t* seen, std::uint32_t stamp, std::uint64_t first, std::uint64_t end, ValueOf value_of) {
  constexpr std::size_t batch = 8;
  for (; first + batch <= end; first += batch) {
    std::array<std::uint32_t, batch> values;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < batch; ++i) values[i] = value_of(first + i);
#pragma GCC unroll 8
    for (const std::uint32_t value : values) seen[value] = stamp;
  }
  for (; first < end; ++first) seen[value_of(first)] = stamp;
}

bool has_any(Matches matches) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(matches);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

void SplitMex::reserve(std::uint64_t heaps) {
  if (heaps <= capacity_) return;
  ZeroedMemory values(heaps * sizeof(std::uint32_t));
  std::array<Plane, 2> planes;
  const std::uint64_t padded = heaps + searched_at_once;  // A search reads beyond its last pair.
  for (Plane& plane : planes) plane = {ZeroedMemory(padded), ZeroedMemory(padded)};
  planes_ = std::move(planes);
  std::swap(values, values_);
  capacity_ = heaps;
  for (std::uint64_t heap = 0; heap < size_; ++heap) store(heap, values.as<std::uint32_t>()[heap]);
}

void SplitMex::add_heaps(std::uint64_t first, std::uint64_t step, std::uint64_t count) {
  const std::uint32_t* const values = values_.as<std::uint32_t>() + first;
  stamp_each(seen_.data(), stamp(), 0, count, [=](std::uint64_t i) { return values[i * step]; });
  work_ += work_to_mark(count);
}

void SplitMex::add_heaps_below(std::span<const std::uint32_t> amounts) {
  const std::uint32_t* const next = values_.as<std::uint32_t>() + size_;
  stamp_each(seen_.data(), stamp(), 0, amounts.size(), [=](std::uint64_t i) { return *(next - amounts[i]); });
  work_ += work_to_mark(amounts.size());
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

  // Nobody knows how many searches are to come. So each that succeeds buys some marking, which spares later ones.
  while (is_open()) {
    const Work before = work_;
    if (!find(splits, marked, least)) break;
    mark_more(pairs_per_search_work * (work_ - before) / splits.size());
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
    stamp_each(seen, now, 0, end - rare,
               [=](std::uint64_t i) { return rare[i].value ^ partners[total - rare[i].heap]; });
    rare = end;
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
    stamp_each(seen, now, first, end, [=](std::uint64_t i) { return values[i] ^ values[total - i]; });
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
  const bool is_narrow = seen_.size() - 1 <= 256;
  bool has_more = true;
  for (std::uint64_t count = first_search; std::exchange(has_more, false); skipped += count, count *= 4) {
    for (const Pairs& pairs : splits) {
      const std::uint64_t first = pairs.first + skipped;
      if (first >= pairs.end || !may_give(pairs, value)) continue;
      const std::uint64_t end = std::min(first + count, pairs.end);
      if (is_narrow ? find_between<1>(pairs, first, end, value) : find_between<2>(pairs, first, end, value))
        return true;
      has_more = true;
    }
  }
  return false;
}

/// It compares the low bytes, and marks the pairs around each match.
template <std::size_t Bytes>
bool SplitMex::find_between(const Pairs& pairs, std::uint64_t first, std::uint64_t end, std::uint32_t value) {
  const auto matcher = [&](std::size_t byte) {
    const std::uint8_t* const smaller = planes_[byte].bytes.as<std::uint8_t>();
    const std::uint8_t* const larger = planes_[byte].mirrored.as<std::uint8_t>() + (capacity_ - 1 - pairs.total);
    const auto wanted_byte = static_cast<std::uint8_t>(value >> 8 * byte);
    const Lanes wanted = Lanes{} + wanted_byte;
    return [=](std::uint64_t i) -> Matches {
      return (*reinterpret_cast<const Lanes*>(smaller + i) ^ *reinterpret_cast<const Lanes*>(larger + i)) == wanted;
    };
  };
  const auto matches = [low = matcher(0), high = matcher(1)](std::uint64_t i) -> Matches {
    return Bytes == 1 ? low(i) : low(i) & high(i);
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
  work_ += work_per_search + Bytes * work_per_search_step * (i - first) / searched_at_once;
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
  for (const Plane& plane : planes_) {
    if (value == 0) return;
    plane.bytes.as<std::uint8_t>()[heap] = static_cast<std::uint8_t>(value);
    plane.mirrored.as<std::uint8_t>()[capacity_ - 1 - heap] = static_cast<std::uint8_t>(value);
    value >>= 8U;
  }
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
