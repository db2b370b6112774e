// A compact hash table from rows of small numbers, of any length, to one value each.
//
// A row is packed into bytes, seven bits to each, so a list of twenty small heaps and its value take 28 bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace gameproof::evaluator {

inline constexpr std::size_t most_packed_bytes = 10;

/// Writes at most most_packed_bytes, and returns where they end.
inline char* pack(std::uint64_t number, char* out) {
  for (; number >= 128; number >>= 7) *out++ = static_cast<char>(number | 128);
  *out++ = static_cast<char>(number);
  return out;
}

/// Takes the first number off the row.
inline std::uint64_t unpack(std::string_view& row) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(row.front());
    row.remove_prefix(1);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return number;
  }
}

class RowTable {
 public:
  using Entry = std::uint32_t;
  struct Key {
    static Key of(std::string_view row) {
      return {row, static_cast<std::uint32_t>(std::hash<std::string_view>()(row))};
    }

    std::string_view row;
    std::uint32_t hash;
  };

  std::optional<Entry> find(const Key& key, Budget& budget) const;
  /// A new row gets the value `fresh`. Throws LimitReached rather than outgrow the budget's memory.
  Entry insert(const Key& key, std::uint32_t fresh, Budget& budget);
  /// Says that the key will soon be looked for.
  void prefetch(const Key& key) const { __builtin_prefetch(&buckets_[key.hash & (buckets_.size() - 1)]); }

  /// Valid until the next insert().
  std::string_view row(Entry entry) const { return {address(entry) + sizeof(Header), header(entry).length}; }
  std::uint32_t value(Entry entry) const { return header(entry).value; }
  void set_value(Entry entry, std::uint32_t value) { blocks_[entry >> block_bits][entry & (block_words - 1)] = value; }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return row_bytes_ + buckets_.size() * sizeof(Bucket); }

 private:
  static constexpr int block_bits = 18;
  static constexpr std::size_t block_words = std::size_t{1} << block_bits;

  struct Header {
    std::uint32_t value;
    std::uint32_t length;
  };
  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t successor = 0;  // The entry plus one; 0 in a free bucket.
  };

  const char* address(Entry entry) const {
    return reinterpret_cast<const char*>(&blocks_[entry >> block_bits][entry & (block_words - 1)]);
  }
  Header header(Entry entry) const {
    Header found;
    std::memcpy(&found, address(entry), sizeof found);
    return found;
  }
  std::size_t locate(const Key& key, Budget& budget) const;
  Entry store(std::string_view row, std::uint32_t value, const Budget& budget);
  void grow(Budget& budget);

  std::vector<std::vector<std::uint32_t>> blocks_;         // An entry is a block and the place of a header in it.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(16);  // A power of two, at most three quarters in use.
  std::size_t size_ = 0;
  std::size_t row_bytes_ = 0;
};

}  // namespace gameproof::evaluator
