// The functions that take or give lists, on machine words. Each gets stuck where it is undefined, or overflows.
#include <algorithm>
#include <bit>

#include "evaluator/list_games/terms.hpp"

namespace gameproof::evaluator {
namespace {

using Members = std::span<Word>;

constexpr std::size_t most_items = 64;

/// Members and lists, one after another.
class Concatenation final : public Node {
 public:
  struct Item {
    Operand value;
    bool is_member;
  };

  Concatenation(Arena& arena, std::vector<Item> items) : arena_(arena), items_(std::move(items)) {}

  Word run(Word* slots, Machine& machine) const override {
    std::array<Word, most_items> values;
    Word length = 0;
    for (std::size_t i = 0; i < items_.size(); ++i) {
      values[i] = items_[i].value.get(slots, machine);
      length += items_[i].is_member ? 1 : Arena::length(values[i]);
    }
    const Word list = arena_.make(length, machine);
    if (machine.is_stuck) return 0;
    machine.context.spend(length / 2);
    Word* next = arena_.members(list).data();
    for (std::size_t i = 0; i < items_.size(); ++i) {
      if (items_[i].is_member) {
        *next++ = values[i];
      } else {
        next = std::ranges::copy(arena_.members(values[i]), next).out;
      }
    }
    return list;
  }

 private:
  Arena& arena_;
  std::vector<Item> items_;
};

/// `read(members, machine)` passes over one list.
template <typename Read>
Operand reading(Arena& arena, const Operand& list, Read read) {
  return operand_from(4 + list.work, [&arena, list, read](Word* slots, Machine& machine) -> Word {
    const Members members = arena.members(list.get(slots, machine));
    machine.context.spend(members.size());
    return read(members, machine);
  });
}

/// `combine(a, b, machine)` takes the values of two arguments.
template <typename Combine>
Operand combining(const Operands& args, Combine combine) {
  return operand_from(4 + total_work(args), [args, combine](Word* slots, Machine& machine) -> Word {
    const Word a = args[0].get(slots, machine);
    return combine(a, args[1].get(slots, machine), machine);
  });
}

Word sum_of(Members members, Machine& machine) {
  Word total = 0;
  for (const Word member : members) {
    if (__builtin_add_overflow(total, member, &total)) return machine.give_up();
  }
  return total;
}

Word xor_of(Members members, Machine& machine) {
  Word total = 0;
  for (const Word member : members) total ^= member < 0 ? machine.give_up() : member;
  return total;
}

Word mex_of(Members members, Machine& machine) {
  Word least = 0;
  while (std::ranges::find(members, least) != members.end()) ++least;
  machine.context.spend(least * members.size() / 2);
  return least;
}

Word least_of(Members members, Machine& machine) {
  return members.empty() ? machine.give_up() : *std::ranges::min_element(members);
}

Word greatest_of(Members members, Machine& machine) {
  return members.empty() ? machine.give_up() : *std::ranges::max_element(members);
}

Word sorted_copy(Arena& arena, Members members, Machine& machine) {
  const Word list = arena.make(std::ssize(members), machine);
  machine.context.spend(10 + 3 * members.size() * std::bit_width(members.size()));
  std::ranges::partial_sort_copy(members, arena.members(list));
  return list;
}

Word heap_by_heap(Arena& arena, Members a, Members b, bool adds, Machine& machine) {
  const Word list = arena.make(std::ssize(a), machine);
  if (machine.is_stuck || a.size() != b.size()) return machine.give_up();
  machine.context.spend(a.size());
  const Members result = arena.members(list);
  for (std::size_t i = 0; i < a.size(); ++i) {
    const bool overflows =
        adds ? __builtin_add_overflow(a[i], b[i], &result[i]) : __builtin_sub_overflow(a[i], b[i], &result[i]);
    if (overflows) return machine.give_up();
  }
  return list;
}

Operand compile_of_one_list(Arena& arena, Op op, const Operand& list) {
  if (op == Op::SumOf) return reading(arena, list, sum_of);
  if (op == Op::XorOf) return reading(arena, list, xor_of);
  if (op == Op::MexOf) return reading(arena, list, mex_of);
  if (op == Op::MinOf) return reading(arena, list, least_of);
  if (op == Op::MaxOf) return reading(arena, list, greatest_of);
  if (op == Op::Sorted) {
    return reading(arena, list,
                   [&arena](Members members, Machine& machine) { return sorted_copy(arena, members, machine); });
  }
  if (op == Op::Length) {
    return operand_from(2 + list.work,
                        [list](Word* slots, Machine& machine) { return Arena::length(list.get(slots, machine)); });
  }
  if (op != Op::Tail) return impossible();
  return operand_from(2 + list.work, [list](Word* slots, Machine& machine) {
    const Word whole = list.get(slots, machine);
    return Arena::length(whole) == 0 ? machine.give_up() : Arena::slice(whole, 1, Arena::length(whole) - 1);
  });
}

Operand compile_of_two(Arena& arena, Op op, const Operands& args) {
  if (op == Op::Index) {
    return combining(args, [&arena](Word list, Word place, Machine& machine) {
      return place < 0 || place >= Arena::length(list) ? machine.give_up() : arena.members(list)[place];
    });
  }
  if (op == Op::InList) {
    return combining(args, [&arena](Word member, Word list, Machine& machine) {
      const Members members = arena.members(list);
      machine.context.spend(members.size());
      return std::ranges::find(members, member) != members.end();
    });
  }
  if (op == Op::EqualLists) {
    return combining(args, [&arena](Word a, Word b, Machine& machine) {
      machine.context.spend(Arena::length(a));
      return std::ranges::equal(arena.members(a), arena.members(b));
    });
  }
  if (op != Op::AddLists && op != Op::SubtractLists) return impossible();
  return combining(args, [&arena, op](Word a, Word b, Machine& machine) {
    return heap_by_heap(arena, arena.members(a), arena.members(b), op == Op::AddLists, machine);
  });
}

}  // namespace

Operand ListCompiler::compile_concatenation(const Exprs& pieces) {
  std::vector<Concatenation::Item> items;
  Work work = 8;
  for (const ExprPtr& piece : pieces) {
    const bool has_members = piece->op == Op::List;
    for (const ExprPtr& term : has_members ? piece->args : Exprs{piece}) {
      if (items.size() == most_items) return impossible();
      items.push_back({compile(term), has_members});
      work += (has_members ? 2 : 5) + items.back().value.work;
    }
  }
  return Operand::of<Concatenation>(work, arena_, std::move(items));
}

Operand ListCompiler::compile_function(const Expr& expr) {
  if (expr.op == Op::Concat) return compile_concatenation(expr.args);
  if (expr.op == Op::List) return compile_concatenation({make(Op::List, expr.args)});
  const Operands args = compile_each(expr.args);
  return args.size() == 1 ? compile_of_one_list(arena_, expr.op, args[0]) : compile_of_two(arena_, expr.op, args);
}

}  // namespace gameproof::evaluator
