// The backward pass, for conditions: from the wanted value to the part of a box that can give it.
#include <algorithm>

#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

/// Replaces `box` by the hull of the cases that are left. False if there are none.
bool keep_cases(std::optional<Box>& hull, Box& box) {
  if (hull) box = std::move(*hull);
  return hull.has_value();
}

}  // namespace

bool Analysis::confine(const ExprPtr& expr, const Interval& wanted, Box& box) {
  if (wanted.is_empty()) return false;
  if (is_literal(expr)) return wanted.has(expr->value);
  if (expr->op == Op::Variable) {
    if (expr->type == Type::List) spend_on(box[expr->index]);
    box[expr->index] = intersect(box[expr->index], wanted);
    return !box[expr->index].is_empty();
  }
  if (!wanted.is_list() && wanted.covers(Interval::of(expr->type))) return true;
  if (intersect(wanted, Interval::of(expr->type)).is_empty()) return false;
  context_.spend(80 + 2 * (surcharge(wanted.low.value) + surcharge(wanted.high.value)));
  const Op op = expr->op;
  const Exprs& args = expr->args;
  const bool value = expr->type == Type::Truth && wanted.has(1);
  if (op == Op::Equal && args[0] == args[1]) return value;
  if (is_comparison(op)) return confine_comparison(value ? op : opposite(op), args[0], args[1], box);
  if (op == Op::Not) return assume(args[0], !value, box);
  if (op == Op::And || op == Op::Or) return confine_connective(*expr, value, box);
  if (op == Op::Iff) return confine_cases(args[0], args[1], wanted, args[1], Interval::point(truth(!value)), box);
  if (op == Op::If) return confine_cases(args[0], args[1], wanted, args[2], wanted, box);
  if (role_of(op) == Role::Strict) return confine_strict(*expr, wanted, box);
  if (op == Op::EqualLists && args[0] == args[1]) return value;
  if (role_of(op) == Role::ListFunction) return confine_list_function(*expr, wanted, box);
  if (goes_by_turns(*expr)) return confine_binder(expr, wanted, box);
  if (op == Op::InSet && value) return confine_set(*expr, box);
  if (op == (value ? Op::Exists : Op::Forall)) return confine_witness(*expr, box);
  if (const ExprPtr body = simplifier_.expansion(*expr))
    return confine_through(body, spread_arguments(*expr), wanted, box);
  return !intersect(wanted, estimate(expr, box).range).is_empty();
}

bool Analysis::confine_strict(const Expr& expr, const Interval& wanted, Box& box) {
  Box args;
  estimate_each(expr.args, box, args);
  const Interval range = enclose(expr, args, *context_.budget).range;
  if (wanted.covers(range)) return true;
  const Interval left = intersect(wanted, range);
  if (left.is_empty() || std::ranges::any_of(args, &Interval::is_empty)) return false;
  if (expr.type == Type::Truth) return confine_predicate(expr, wanted.has(1), args, box);
  return confine_arithmetic(expr, left, args, box);
}

bool Analysis::confine_connective(const Expr& expr, bool value, Box& box) {
  if (value == (expr.op == Op::And)) {
    return std::ranges::all_of(expr.args, [&](const ExprPtr& arg) { return assume(arg, value, box); });
  }
  std::optional<Box> hull;
  for (const ExprPtr& arg : expr.args) {
    context_.spend(30 + 10 * box.size());
    if (Box part = box; assume(arg, value, part)) join_into(hull, part);
    if (!assume(arg, !value, box)) break;
  }
  return keep_cases(hull, box);
}

bool Analysis::confine_cases(const ExprPtr& condition, const ExprPtr& then, const Interval& if_true,
                             const ExprPtr& otherwise, const Interval& if_false, Box& box) {
  std::optional<Box> hull;
  if (Box part = box; assume(condition, true, part) && confine(then, if_true, part)) join_into(hull, part);
  if (assume(condition, false, box) && confine(otherwise, if_false, box)) join_into(hull, box);
  return keep_cases(hull, box);
}

bool Analysis::confine_comparison(Op op, const ExprPtr& left, const ExprPtr& right, Box& box) {
  if (op == Op::Greater) return confine_comparison(Op::Less, right, left, box);
  if (op == Op::GreaterEqual) return confine_comparison(Op::LessEqual, right, left, box);
  const Interval a = estimate(left, box).range;
  const Interval b = estimate(right, box).range;
  for (const Interval* side : {&a, &b}) context_.spend(surcharge(side->low.value) + surcharge(side->high.value));
  Interval for_left = b;
  Interval for_right = a;
  if (op == Op::NotEqual) {
    for_left = without(a, b);
    for_right = without(b, a);
  } else if (op != Op::Equal) {
    const int gap = op == Op::Less ? 1 : 0;
    for_left = Interval::up_to(b.high + -gap);
    for_right = Interval::from(a.low + gap);
  }
  return (for_left.covers(a) || confine(left, for_left, box)) &&
         (for_right.covers(b) || confine(right, for_right, box));
}

bool Analysis::confine_set(const Expr& expr, Box& box) {
  if (is_sorted_set(expr)) {
    const Interval range = estimate(expr.args[0], box).range;
    const auto first = std::partition_point(expr.args.begin() + 1, expr.args.end(),
                                            [&](const ExprPtr& member) { return member->value < range.low; });
    const auto end = std::partition_point(first, expr.args.end(),
                                          [&](const ExprPtr& member) { return member->value <= range.high; });
    return first != end && confine(expr.args[0], {(*first)->value, (*(end - 1))->value}, box);
  }
  const Exprs subject = components(expr.args[0]);
  std::optional<Box> hull;
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    context_.spend(100 + 10 * box.size());
    Box part = box;
    const bool matches = std::ranges::equal(subject, components(expr.args[i]), [&](const ExprPtr& a, const ExprPtr& b) {
      return confine_comparison(Op::Equal, a, b, part);
    });
    if (matches) join_into(hull, part);
  }
  return keep_cases(hull, box);
}

bool Analysis::confine_binder(const ExprPtr& expr, const Interval& wanted, Box& box) {
  if (!is_open(*expr, box)) return !intersect(wanted, estimate(expr, box).range).is_empty();
  const bool has_witness = expr->type == Type::Truth && expr->op == (wanted.has(1) ? Op::Exists : Op::Forall);
  return (!has_witness || confine_witness(*expr, box)) && confine_turns(*expr, wanted, box);
}

/// Where an `exists` holds or a `forall` fails, some values of its variables show it.
bool Analysis::confine_witness(const Expr& expr, Box& box) {
  Box inner = extend(box, expr.index, expr.bound);
  for (std::size_t round = 0; round <= expr.bound.size(); ++round) {
    if (!assume(expr.args[0], true, inner) || !assume(expr.args[1], expr.op == Op::Exists, inner)) return false;
  }
  std::copy_n(inner.begin(), std::min(expr.index, box.size()), box.begin());
  return true;
}

/// `formula` has a slot for each of `args`.
bool Analysis::confine_through(const ExprPtr& formula, const Exprs& args, const Interval& wanted, Box& box) {
  Box inner;
  estimate_each(args, box, inner);
  if (!may_descend()) return true;
  if (const Override deeper(depth_, depth_ + 1); !confine(formula, wanted, inner)) return false;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!confine(args[i], inner[i], box)) return false;
  }
  return true;
}

}  // namespace gameproof::evaluator
