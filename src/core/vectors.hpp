// Vectors made from vectors. Each helper visits the items in order, so that work done on them repeats.
#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>
#include <vector>

namespace gameproof {

template <typename Item, typename Change>
auto mapped(const std::vector<Item>& items, const Change& change) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Change, const Item&>>> results;
  results.reserve(items.size());
  for (const Item& item : items) results.push_back(std::invoke(change, item));
  return results;
}

template <typename Item, typename Test>
std::vector<Item> filtered(std::vector<Item> items, const Test& keeps) {
  std::erase_if(items, [&](const Item& item) { return !std::invoke(keeps, item); });
  return items;
}

template <typename Item>
std::vector<Item> first_few(std::vector<Item> items, std::size_t most) {
  if (items.size() > most) items.resize(most);
  return items;
}

template <typename Item>
std::vector<Item> concatenated(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

template <typename Item>
std::vector<Item> flattened(const std::vector<std::vector<Item>>& parts) {
  std::vector<Item> row;
  row.reserve(parts.size());
  for (const std::vector<Item>& part : parts) row.insert(row.end(), part.begin(), part.end());
  return row;
}

template <typename Item>
bool is_among(const Item& item, const std::vector<Item>& items) {
  return std::ranges::find(items, item) != items.end();
}

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (!is_among(item, items)) items.push_back(item);
}

}  // namespace gameproof
