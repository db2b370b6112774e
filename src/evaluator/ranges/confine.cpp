// The backward half of the analysis, for conditions: from the wanted value to the part of a box that can give it.
#include <algorithm>

#include "evaluator/plain/arithmetic.hpp"
#include "evaluator/play/rulebook.hpp"
#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

/// The least box around several.
class Union {
 public:
  void add(const Box& box) {
    if (!hull_) hull_ = box;
    for (std::size_t i = 0; i < box.size(); ++i) (*hull_)[i] = join((*hull_)[i], box[i]);
  }
  /// False if there were none.
  bool store(Box& box) {
    if (hull_) box = std::move(*hull_);
    return hull_.has_value();
  }

 private:
  std::optional<Box> hull_;
};

/// `range` less the point `other`, where that leaves an interval.
Interval without(Interval range, const Interval& other) {
  if (!other.is_point()) return range;
  if (range.low == other.low) range.low = range.low + 1;
  if (range.high == other.low) range.high = range.high + -1;
  return range;
}

}  // namespace

bool Analysis::confine(const ExprPtr& expr, const Interval& wanted, Box& box) {
  if (wanted.is_empty()) return false;
  if (expr->op == Op::Number || expr->op == Op::Truth) return wanted.has(expr->value);
  if (expr->op == Op::Variable) {
    box[expr->index] = intersect(box[expr->index], wanted);
    return !box[expr->index].is_empty();
  }
  if (wanted.covers(Interval::of(expr->type))) return true;
  if (intersect(wanted, Interval::of(expr->type)).is_empty()) return false;
  context_.spend(80);
  const Exprs& args = expr->args;
  const bool value = wanted.has(1);  // Of a condition.
  if (is_comparison(expr->op) && args[0] == args[1] && expr->op == Op::Equal) return value;
  if (is_comparison(expr->op)) return confine_comparison(value ? expr->op : opposite(expr->op), args[0], args[1], box);
  switch (expr->op) {
    case Op::Not: return assume(args[0], !value, box);
    case Op::And:
    case Op::Or: return confine_connective(*expr, value, box);
    case Op::Iff: return confine_cases(args[0], args[1], wanted, args[1], Interval::point(value ? 0 : 1), box);
    case Op::If: return confine_cases(args[0], args[1], wanted, args[2], wanted, box);
    default: break;
  }
  if (is_strict(expr->op)) {
    Box ranges;
    estimate_each(args, box, ranges);
    const Interval range = enclose(*expr, ranges, *context_.budget).range;
    if (wanted.covers(range)) return true;
    const Interval left = intersect(wanted, range);
    if (left.is_empty() || std::ranges::any_of(ranges, &Interval::is_empty)) return false;
    return expr->type == Type::Truth ? confine_predicate(*expr, value, ranges, box)
                                     : confine_arithmetic(*expr, left, ranges, box);
  }
  if (expr->op == Op::InSet && value) return confine_set(*expr, box);
  if (expr->op == (value ? Op::Exists : Op::Forall)) return confine_witness(*expr, box);
  if (expr->op == Op::Position || expr->op == Op::Legal) {
    Exprs coordinates = args[0]->args;
    if (expr->op == Op::Legal) coordinates.insert(coordinates.end(), args[1]->args.begin(), args[1]->args.end());
    return confine_through(context_.rulebook->formula(*expr), coordinates, wanted, box);
  }
  if (expr->op == Op::Call && !context_.module.definitions[expr->index].is_recursive && function(expr->index).body) {
    return confine_through(function(expr->index).body, args, wanted, box);
  }
  return !intersect(wanted, estimate(expr, box).range).is_empty();
}

bool Analysis::confine_connective(const Expr& expr, bool value, Box& box) {
  if (value == (expr.op == Op::And)) {
    return std::ranges::all_of(expr.args, [&](const ExprPtr& arg) { return assume(arg, value, box); });
  }
  Union found;
  for (const ExprPtr& arg : expr.args) {
    context_.spend(30 + 10 * box.size());
    if (Box part = box; assume(arg, value, part)) found.add(part);
    if (!assume(arg, !value, box)) break;
  }
  return found.store(box);
}

bool Analysis::confine_cases(const ExprPtr& condition, const ExprPtr& then, const Interval& if_true,
                             const ExprPtr& otherwise, const Interval& if_false, Box& box) {
  Union found;
  if (Box part = box; assume(condition, true, part) && confine(then, if_true, part)) found.add(part);
  if (assume(condition, false, box) && confine(otherwise, if_false, box)) found.add(box);
  return found.store(box);
}

bool Analysis::confine_comparison(Op op, const ExprPtr& left, const ExprPtr& right, Box& box) {
  if (op == Op::Greater) return confine_comparison(Op::Less, right, left, box);
  if (op == Op::GreaterEqual) return confine_comparison(Op::LessEqual, right, left, box);
  const Interval a = estimate(left, box).range;
  const Interval b = estimate(right, box).range;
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
  Union found;
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    context_.spend(100 + 10 * box.size());
    Box part = box;
    const bool matches = std::ranges::equal(subject, components(expr.args[i]), [&](const ExprPtr& a, const ExprPtr& b) {
      return confine_comparison(Op::Equal, a, b, part);
    });
    if (matches) found.add(part);
  }
  return found.store(box);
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
  {
    const Descent descent(*this);
    if (!descent.is_allowed()) return true;
    if (!confine(formula, wanted, inner)) return false;
  }
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!confine(args[i], inner[i], box)) return false;
  }
  return true;
}

}  // namespace gameproof::evaluator
