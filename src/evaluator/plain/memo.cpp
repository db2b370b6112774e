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
  if (has_exchanges()) sort_exchanged(key.data());
  return key;
}

bool Memo::is_key(Arguments position) const {
  const auto ascends = [&](const std::vector<std::size_t>& group) {
    return std::ranges::is_sorted(group, {}, [&](std::size_t slot) -> const Integer& { return position[slot]; });
  };
  return sorted.empty() && (!exchanged || std::ranges::all_of(*exchanged, ascends));
}

std::uint32_t Memo::entry_of(Arguments position, Budget& budget) {
  const std::uint32_t entry =
      is_key(position) ? index.insert(position, budget) : index.insert(key_of(position, budget), budget);
  if (entry == values.size()) values.push_back(unknown_value);
  return entry;
}

Value Memo::in_index(Arguments position, Budget& budget) const {
  const std::optional<std::uint32_t> entry =
      is_key(position) ? index.find(position, budget) : index.find(key_of(position, budget), budget);
  return entry && values[*entry] < open_value ? values[*entry] : unknown_value;
}

}  // namespace gameproof::evaluator
