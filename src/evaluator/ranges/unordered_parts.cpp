// Finds the list parameters of a splitting move whose order cannot matter, so that a heap is split into each set of
// parts once, and not once for each order of them.
#include <algorithm>

#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/ranges/conditions.hpp"

namespace gameproof::evaluator {
namespace {

bool ignores_order(const Expr& expr, std::size_t slot);

/// Whether a list has the same members, in some order, for each order of the list in the slot.
bool keeps_members(const Expr& list, std::size_t slot) {
  if (list.op == Op::Variable) return true;
  if (list.op == Op::Concat) {
    return std::ranges::all_of(list.args, [&](const ExprPtr& piece) { return keeps_members(*piece, slot); });
  }
  if (list.op != Op::CollectIn) return ignores_order(list, slot);
  return ignores_order(*list.args[0], slot) && ignores_order(*list.args[1], slot) && keeps_members(*list.args[2], slot);
}

/// Whether the value, or the lack of one, is the same for each order of the list in the slot.
bool ignores_order(const Expr& expr, std::size_t slot) {
  const Op op = expr.op;
  if (op == Op::Variable) return expr.index != slot;
  const bool is_definedness_test = op == Op::EqualLists && expr.args[0] == expr.args[1];  // From require_defined().
  const bool sees_members = sees_members_only(op) || (is_fold(op) && op != Op::CollectIn) || is_definedness_test;
  return std::ranges::all_of(expr.args, [&](const ExprPtr& arg) {
    return sees_members && arg->type == Type::List ? keeps_members(*arg, slot) : ignores_order(*arg, slot);
  });
}

}  // namespace

void Conditions::ignore_order_in(const ExprPtr& heaps) {
  for (std::size_t slot = first_slot; slot < end_slot(); ++slot) {
    const auto ignores = [&](const ExprPtr& part) { return ignores_order(*part, slot); };
    if (!variables[slot - first_slot].is_list || !std::ranges::all_of(parts, ignores)) continue;
    if (keeps_members(*heaps, slot)) sorted_slots.push_back(slot);
  }
}

}  // namespace gameproof::evaluator
