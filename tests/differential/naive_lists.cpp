// The list operators straight from the manual, on plain vectors.
#include <algorithm>
#include <stdexcept>

#include "core/list.hpp"
#include "differential/naive.hpp"

namespace gameproof::differential {
namespace {

using Result = std::optional<Integer>;

bool has(const Values& list, const Integer& wanted) { return std::ranges::find(list, wanted) != list.end(); }

Integer least_absent(const Values& list) {
  Integer least;
  while (has(list, least)) least += 1;
  return least;
}

Result heap_by_heap(Values left, const Values& right, int sign) {
  if (left.size() != right.size()) return std::nullopt;
  for (std::size_t i = 0; i < left.size(); ++i) left[i] += sign * right[i];
  return packed(std::move(left));
}

/// An operator on integers, applied to all the members at once.
Result across(Op op, const Values& list, const Result& of_none) {
  if (list.empty()) return of_none;
  return apply_naively(op, list);
}

}  // namespace

Integer packed(Values members) { return List(std::move(members)).boxed(); }
Values unpacked(const Integer& list) { return List::unboxed(list).to_values(); }

Integer total_weight(const Values& values) {
  Integer weight;
  for (const Integer& value : values) weight += value.is_list() ? total_weight(unpacked(value)) : abs(value);
  return weight;
}

std::optional<Integer> apply_to_lists(Op op, const Values& arguments) {
  if (op == Op::List) return packed(arguments);
  if (op == Op::InList) return has(unpacked(arguments[1]), arguments[0]) ? 1 : 0;
  Values list = unpacked(arguments[0]);
  if (op == Op::Length) return list.size();
  if (op == Op::SumOf) return across(Op::Add, list, 0);
  if (op == Op::XorOf) return across(Op::Xor, list, 0);
  if (op == Op::MinOf) return across(Op::Min, list, std::nullopt);
  if (op == Op::MaxOf) return across(Op::Max, list, std::nullopt);
  if (op == Op::MexOf) return least_absent(list);
  if (op == Op::AddLists) return heap_by_heap(list, unpacked(arguments[1]), 1);
  if (op == Op::SubtractLists) return heap_by_heap(list, unpacked(arguments[1]), -1);
  if (op == Op::EqualLists) return list == unpacked(arguments[1]) ? 1 : 0;
  if (op == Op::Tail) return list.empty() ? Result() : packed({list.begin() + 1, list.end()});
  if (op == Op::Index) {
    const Integer& place = arguments[1];
    return place >= 0 && place < list.size() ? list[place.small()] : Result();
  }
  if (op == Op::Sorted) {
    std::ranges::sort(list);
    return packed(std::move(list));
  }
  if (op != Op::Concat) throw std::invalid_argument("the naive interpreter lacks an operator on lists");
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    for (const Integer& member : unpacked(arguments[i])) list.push_back(member);
  }
  return packed(std::move(list));
}

}  // namespace gameproof::differential
