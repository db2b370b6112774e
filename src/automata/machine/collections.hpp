// Small helpers for lists.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <type_traits>
#include <vector>

#include "core/budget.hpp"

namespace gameproof::automata {

/// `change` of each item, in order.
template <typename Item, typename Change>
auto mapped(const std::vector<Item>& items, const Change& change) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Change, const Item&>>> results;
  results.reserve(items.size());
  for (const Item& item : items) results.push_back(std::invoke(change, item));
  return results;
}

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

/// Numbers items from 0, as they are met.
template <typename Item>
class Numbering {
 public:
  explicit Numbering(Budget& budget, std::size_t item_bytes = 400) : budget_(budget), item_bytes_(item_bytes) {}

  std::uint32_t number(const Item& item) {
    budget_.spend(120);
    const auto [entry, is_new] = numbers_.try_emplace(item, static_cast<std::uint32_t>(items.size()));
    if (is_new) {
      budget_.require_memory(items.size() * item_bytes_, "an automaton");
      items.push_back(item);
    }
    return entry->second;
  }

  std::vector<Item> items;

 private:
  Budget& budget_;
  std::size_t item_bytes_;
  std::map<Item, std::uint32_t> numbers_;
};

}  // namespace gameproof::automata
