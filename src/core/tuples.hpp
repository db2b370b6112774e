// Cartesian powers of a short list.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace gameproof {

/// All tuples of so many of the items, with repeats, in lexicographic order. Empty if there are more than `most`.
template <typename Item>
std::optional<std::vector<std::vector<Item>>> tuples_of(const std::vector<Item>& items, std::size_t length,
                                                        std::size_t most) {
  std::vector<std::vector<Item>> tuples = {{}};
  for (std::size_t place = 0; place < length; ++place) {
    if (tuples.size() * items.size() > most) return std::nullopt;
    std::vector<std::vector<Item>> longer;
    for (const std::vector<Item>& tuple : tuples) {
      for (const Item& item : items) longer.emplace_back(tuple).push_back(item);
    }
    tuples = std::move(longer);
  }
  return tuples;
}

template <typename Item>
std::vector<std::vector<Item>> tuples_of(const std::vector<Item>& items, std::size_t length) {
  return tuples_of(items, length, std::numeric_limits<std::size_t>::max()).value_or(std::vector<std::vector<Item>>());
}

}  // namespace gameproof
