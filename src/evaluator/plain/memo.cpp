#include "evaluator/plain/memo.hpp"

#include <algorithm>

#include "core/list.hpp"

namespace gameproof::evaluator {

Values Memo::key_of(Arguments position, Budget& budget) const {
  Values key = to_values(position);
  for (const std::size_t coordinate : sorted) {
    const List list = List::unboxed(key[coordinate]);
    budget.spend(50 + 5 * list.length());
    if (std::ranges::is_sorted(list.members())) continue;
    budget.spend(100 + 5 * list.length() * std::bit_width(list.length()));
    Values members = list.to_values();
    std::ranges::sort(members);
    key[coordinate] = List(std::move(members)).boxed();
  }
  return key;
}

std::uint32_t Memo::entry_of(Arguments position, Budget& budget) {
  const std::uint32_t entry =
      sorted.empty() ? index.insert(position, budget) : index.insert(key_of(position, budget), budget);
  if (entry == values.size()) values.push_back(unknown_value);
  return entry;
}

Value Memo::in_index(Arguments position, Budget& budget) const {
  const std::optional<std::uint32_t> entry =
      sorted.empty() ? index.find(position, budget) : index.find(key_of(position, budget), budget);
  return entry && values[*entry] < open_value ? values[*entry] : unknown_value;
}

}  // namespace gameproof::evaluator
