#include "evaluator/arithmetic/lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/limits.hpp"
#include "evaluator/list_text.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work box_work = 70;
constexpr Work member_work = 3;
constexpr Work long_member_work = 60;

bool is_negative(const Integer& n) { return n.sign() < 0; }

/// Of one pass over the members that computes with each.
Work reading_work(Arguments members) {
  Work work = 10 + member_work * members.size();
  for (const Integer& member : members) work += member.is_small() ? 0 : long_member_work + words(member);
  return work;
}

Integer boxed(Values members) { return List(std::move(members)).boxed(); }

Integer concatenate(Arguments lists, Budget& budget) {
  std::size_t length = 0;
  for (const Integer& list : lists) length += List::unboxed(list).length();
  pay_for_list(length, budget);
  Values members;
  members.reserve(length);
  for (const Integer& piece : lists) {
    const List list = List::unboxed(piece);
    members.insert(members.end(), list.begin(), list.end());
  }
  return boxed(std::move(members));
}

std::optional<Integer> member_at(const List& list, const Integer& place) {
  if (place.sign() < 0 || place >= list.length()) return std::nullopt;
  return list[static_cast<std::size_t>(place.small())];
}

std::optional<Integer> tail(const List& list, Budget& budget) {
  if (list.is_empty()) return std::nullopt;
  budget.spend(box_work);
  // A slice looks for a negative member, unless the whole list has none.
  if (list.boxed().sign() < 0) budget.spend(std::find_if(list.begin() + 1, list.end(), is_negative) - list.begin());
  return list.slice(1, list.length() - 1).boxed();
}

Integer sorted(const List& list, Budget& budget) {
  budget.spend(reading_work(list.members()) * static_cast<Work>(std::bit_width(list.length())));
  if (std::ranges::is_sorted(list.members())) return list.boxed();
  pay_for_list(list.length(), budget);
  Values members = list.to_values();
  std::ranges::sort(members);
  return boxed(std::move(members));
}

Integer least_missing(const List& list) {
  std::vector<bool> is_there(list.length() + 1);
  for (const Integer& member : list) {
    if (member.sign() >= 0 && member < list.length()) is_there[static_cast<std::size_t>(member.small())] = true;
  }
  return std::ranges::find(is_there, false) - is_there.begin();
}

bool is_summary(Op op) {
  return op == Op::SumOf || op == Op::XorOf || op == Op::MexOf || op == Op::MinOf || op == Op::MaxOf;
}

std::optional<Integer> summarize(Op op, const List& list, Budget& budget) {
  budget.spend(reading_work(list.members()));
  if (op == Op::MexOf) return least_missing(list);
  if (op == Op::MinOf || op == Op::MaxOf) {
    if (list.is_empty()) return std::nullopt;
    return op == Op::MinOf ? *std::ranges::min_element(list.members()) : *std::ranges::max_element(list.members());
  }
  if (op == Op::XorOf && is_negative(list.boxed())) return std::nullopt;
  Integer total;
  for (const Integer& member : list) {
    budget.spend(total.is_small() ? 0 : words(total));
    total = op == Op::XorOf ? bit_xor(total, member) : total + member;
  }
  return total;
}

std::optional<Integer> heap_by_heap(Op op, const List& a, const List& b, Budget& budget) {
  if (a.length() != b.length()) return std::nullopt;
  pay_for_list(a.length(), budget);
  budget.spend(reading_work(a.members()) + reading_work(b.members()));
  Values members(a.length());
  for (std::size_t i = 0; i < a.length(); ++i) members[i] = op == Op::AddLists ? a[i] + b[i] : a[i] - b[i];
  return boxed(std::move(members));
}

bool are_equal(const List& a, const List& b, Budget& budget) {
  if (a.length() != b.length()) return false;
  budget.spend(member_work * a.length());
  return a == b;
}

bool has_member(const List& list, const Integer& member, Budget& budget) {
  budget.spend((member_work + surcharge(member)) * list.length());
  return std::ranges::find(list.members(), member) != list.end();
}

}  // namespace

void pay_for_list(const Integer& length, Budget& budget) {
  if (length > limits::list_length) {
    throw LimitReached(Limit::Size, fmt::format("a list would have more than {} members", limits::list_length));
  }
  const auto members = static_cast<std::size_t>(length.small());
  budget.require_memory(members * sizeof(Integer), "a list");
  budget.spend(box_work + 2 * member_work * members);
}

std::optional<Integer> apply_to_lists(Op op, Arguments args, Budget& budget) {
  const auto list = [&](std::size_t place) { return List::unboxed(args[place]); };
  budget.spend(15 * args.size());
  if (op == Op::List) {
    pay_for_list(args.size(), budget);
    return boxed(to_values(args));
  }
  if (op == Op::Concat) return concatenate(args, budget);
  if (op == Op::Length) return list(0).length();
  if (op == Op::Index) return member_at(list(0), args[1]);
  if (op == Op::Tail) return tail(list(0), budget);
  if (op == Op::Sorted) return sorted(list(0), budget);
  if (op == Op::AddLists || op == Op::SubtractLists) return heap_by_heap(op, list(0), list(1), budget);
  if (op == Op::EqualLists) return truth(are_equal(list(0), list(1), budget));
  if (op == Op::InList) return truth(has_member(list(1), args[0], budget));
  if (is_summary(op)) return summarize(op, list(0), budget);
  throw InternalFault("the evaluator applied an operator that is no function of lists");
}

std::optional<Integer> ListFunctions::apply(Op op, Arguments args, Budget& budget) {
  constexpr std::size_t shortest_remembered = 16;
  constexpr std::size_t most_remembered = 6;
  if (!is_summary(op)) return apply_to_lists(op, args, budget);
  const List list = List::unboxed(args[0]);
  if (list.length() < shortest_remembered) return apply_to_lists(op, args, budget);

  budget.spend(member_work * most_remembered);
  for (const Known& known : recent_) {
    const bool is_same_list =
        known.list.members().data() == list.members().data() && known.list.length() == list.length();
    if (known.op == op && is_same_list) return known.value;
  }
  std::optional<Integer> value = apply_to_lists(op, args, budget);
  if (recent_.size() == most_remembered) recent_.erase(recent_.begin());
  recent_.push_back({op, list, value});
  return value;
}

bool is_total_on_lists(Op op) {
  return op == Op::List || op == Op::Concat || op == Op::Length || op == Op::Sorted || op == Op::SumOf ||
         op == Op::MexOf || op == Op::EqualLists || op == Op::InList;
}

bool sees_members_only(Op op) { return is_summary(op) || op == Op::Length || op == Op::Sorted || op == Op::InList; }

std::string describe_list_gap(Op op, Arguments args) {
  const List list = List::unboxed(args[0]);
  if (op == Op::AddLists || op == Op::SubtractLists) {
    return fmt::format("the lengths must agree, and here they are {} and {}", list.length(),
                       List::unboxed(args[1]).length());
  }
  if (op == Op::XorOf) {
    return "a member must not be negative, and here one is " + std::ranges::min_element(list.members())->to_string();
  }
  if (op != Op::Index) return "the list must not be empty, and here it is []";
  if (list.is_empty()) return fmt::format("the index is {}, and the list is empty", args[1].to_string());
  return fmt::format("the index is {}, and {} has the indices 0..{}", args[1].to_string(), abridged(args[0]),
                     list.length() - 1);
}

}  // namespace gameproof::evaluator
