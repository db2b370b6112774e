// What conditions on lists say about their sizes. A pattern takes the place of the variable that it is matched with.
#include <algorithm>

#include "evaluator/ranges/conditions.hpp"
#include "evaluator/rules/sizes.hpp"

namespace gameproof::evaluator {

void Sizes::know(const ExprPtr& condition) {
  for (const ExprPtr& part : conjuncts(tidy(condition))) {
    conditions_.push_back(part);
    for (Linear& form : inequalities(*part)) facts_.forms.push_back(std::move(form));
  }
}

void Sizes::know_within(const ExprPtr& term, const Interval& range) {
  const Interval known = facts_.analysis->estimate(term, facts_.box).range;
  if (range.low > known.low) know_at_most(make_number(range.low.value), term);
  if (range.high < known.high) know_at_most(term, make_number(range.high.value));
}

void Sizes::confine_members(const ExprPtr& list, const Interval& range) {
  if (range.is_empty()) return;
  if (list->op == Op::Concat || list->op == Op::List) {
    for (const ExprPtr& arg : list->args) {
      if (list->op == Op::Concat) confine_members(arg, range);
      if (list->op == Op::List) know_within(restate(arg).number, range);
    }
    return;
  }
  const Sized sized = restate(list);
  const Interval members = intersect(sized.members, range);
  if (members.is_empty() || members == sized.members) return;
  if (list->op == Op::Variable) slots_[list->index].members = members;
  if (!members.low.is_finite()) return;
  know_at_most(make(Op::Multiply, {make_number(members.low.value), sized.length}), sized.sum);
  // Each of the other members adds at least 1 to the greatest. Only a variable's own ceiling is that member.
  const bool is_whole_variable =
      list->op == Op::Variable && sized.pieces.size() == 1 && sized.pieces[0].term == sized.length;
  if (members.low >= 1 && is_whole_variable && sized.ceiling) {
    know_at_most(make(Op::Add, {sized.ceiling, sized.length, make_number(-1)}), sized.sum);
  }
}

void Sizes::assume_equal(const ExprPtr& a, const ExprPtr& b) {
  const Sized left = restate(a);
  const Sized right = restate(b);
  know(make(Op::Equal, {left.length, right.length}));
  know(make(Op::Equal, {left.sum, right.sum}));
  confine_members(b, left.members);
  confine_members(a, right.members);
}

void Sizes::assume_one(const ExprPtr& condition) {
  const Exprs& args = condition->args;
  if (condition->op == Op::EqualLists) return assume_equal(args[0], args[1]);
  if (condition->op == Op::InList) {
    const ExprPtr member = restate(args[0]).number;
    const Sized list = restate(args[1]);
    know_within(member, list.members);
    know_at_most(make_number(1), list.length);
    if (list.is_natural_list()) know_at_most(member, list.sum);
    return;
  }
  const ExprPtr restated = restate(condition).number;
  if (condition->op == Op::ForallIn) {
    const Turn turn = any_turn(*condition);
    return confine_members(list_of_fold(*condition), members_where(turn, make(Op::Implies, {turn.where, turn.body})));
  }
  know(restated);
  if (condition->op == Op::Not && args[0]->op == Op::InList && same(*args[0]->args[0], *make_number(0))) {
    if (restate(args[0]->args[1]).is_natural_list()) confine_members(args[0]->args[1], Interval::from(1));
  }
  for (const Linear& form : inequalities(*condition)) {
    if (form.terms.size() != 1 || form.terms[0].atom->op != Op::MinOf || form.terms[0].factor != 1) continue;
    confine_members(form.terms[0].atom->args[0], Interval::from(-form.constant));
  }
}

void Sizes::assume(const ExprPtr& condition) {
  for (const ExprPtr& part : conjuncts(condition)) {
    if (is_impossible_) return;
    assume_one(part);
    const Conditions known = {.variables = std::vector<Variable>(1), .parts = conditions_};
    Box narrowed = facts_.box;
    is_impossible_ = Ranges(*facts_.analysis, known, Trust::Definedness).narrow(narrowed).is_empty;
    if (is_impossible_) return;
    facts_.box = std::move(narrowed);
    if (part->op != Op::EqualLists) continue;
    const auto earliness = [](const ExprPtr& side) { return side->op == Op::Variable ? side->index : SIZE_MAX; };
    const auto [subject, pattern] = std::ranges::minmax(part->args[0], part->args[1], {}, earliness);
    if (subject->op != Op::Variable) continue;
    Sized matched = restate(pattern);
    const Interval members = intersect(matched.members, slots_[subject->index].members);
    if (!members.is_empty()) matched.members = members;
    slots_[subject->index] = std::move(matched);
  }
}

}  // namespace gameproof::evaluator
