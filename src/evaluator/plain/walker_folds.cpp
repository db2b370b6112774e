// The walker's way through the members of a list. It visits them all, even after a witness, since the body must be
// defined wherever the `where` holds.
#include <algorithm>

#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/plain/interpreter.hpp"
#include "evaluator/plain/walker.hpp"

namespace gameproof::evaluator {

/// Step 1 follows the list, step 2 the `where` at a member, and step 3 the body. What is collected waits on the stack.
bool Walker::step_fold(Frame& frame) {
  const Expr& expr = **frame.expr;
  if (frame.step == 0) {
    frame.step = 1;
    enter(expr.args[2], frame.scope);
    return true;
  }
  Integer value = std::move(values_.back());
  values_.pop_back();
  if (frame.step == 1) {
    open_fold(frame, List::unboxed(value));
  } else if (frame.step == 2 && value.sign() != 0) {
    frame.step = 3;
    enter(expr.args[1], folds_.back().scope);
    return true;
  } else if (frame.step == 3 && expr.op == Op::CollectIn) {
    note_collected(value, folds_.back().bytes);
    values_.push_back(std::move(value));
  } else if (frame.step == 3) {
    Integer& total = folds_.back().total;
    if (!total.is_small() || !value.is_small()) interpreter_.spend(60 + words(total) + words(value));
    total += expr.op == Op::ForallIn ? 1 - value : value;
  }
  next_member(frame);
  return true;
}

/// The member takes the next slot. Unless the scope around the fold ends just there, it is copied.
void Walker::open_fold(const Frame& frame, List list) {
  const std::size_t slot = (*frame.expr)->index;
  const std::size_t before = slots_.size();
  const std::size_t scope = before == frame.scope + slot ? frame.scope : before;
  interpreter_.spend(20 + 2 * slot);
  slots_.resize(scope + slot + 1);
  for (std::size_t i = 0; scope != frame.scope && i < std::min(slot, before - frame.scope); ++i) {
    slots_[scope + i] = slots_[frame.scope + i];
  }
  folds_.push_back({.list = std::move(list), .scope = scope, .slots_before = before});
}

void Walker::next_member(Frame& frame) {
  const Expr& expr = **frame.expr;
  Fold& fold = folds_.back();
  if (fold.place < fold.list.length()) {
    slots_[fold.scope + expr.index] = fold.list[fold.place++];
    const bool has_where = expr.args[0]->op != Op::Truth || !is_true(*expr.args[0]);
    frame.step = has_where ? 2 : 3;
    enter(expr.args[has_where ? 0 : 1], fold.scope);
    return;
  }
  Integer result = std::move(fold.total);
  slots_.resize(fold.slots_before);
  folds_.pop_back();
  if (expr.type == Type::List) result = apply_to_lists(Op::List, arguments(), *interpreter_.budget).value();
  if (expr.type == Type::Truth) result = truth((result.sign() != 0) == (expr.op == Op::ExistsIn));
  finish(std::move(result));
}

void Walker::note_collected(const Integer& member, std::size_t& bytes) const {
  bytes += 3 * sizeof(Integer) + (member.is_small() ? 0 : 64 + 8 * words(member));
  interpreter_.budget->require_memory(bytes, "a list");
}

/// A scan by shells does not come in rising order.
Integer Walker::collected_list(Loop& loop) const {
  const auto by_variable = [](const Collected& a, const Collected& b) { return a.variable < b.variable; };
  if (!std::ranges::is_sorted(loop.collected, by_variable)) std::ranges::sort(loop.collected, by_variable);
  pay_for_list(loop.collected.size(), *interpreter_.budget);
  Values members;
  members.reserve(loop.collected.size());
  for (Collected& one : loop.collected) members.push_back(std::move(one.member));
  return List(std::move(members)).boxed();
}

}  // namespace gameproof::evaluator
