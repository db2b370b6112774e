// The states of an automaton under construction, each with its number.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/budget.hpp"

namespace gameproof::automata {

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
