#include "evaluator/rules/facts.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

constexpr Work combination_work = 150;

/// Whether taking away the form would cancel some of the goal.
bool helps(const Linear& form, const Linear& goal) {
  return std::ranges::any_of(form.terms, [&](const Linear::Term& term) {
    return std::ranges::any_of(goal.terms, [&](const Linear::Term& wanted) {
      return term.factor.sign() == wanted.factor.sign() && same(*term.atom, *wanted.atom);
    });
  });
}

}  // namespace

Interval Facts::range(const ExprPtr& term) const {
  const Interval rough = analysis->estimate(term, box).range;
  return is_natural(Linear(term)) ? intersect(rough, Interval::from(0)) : rough;
}

bool Facts::is_natural(const Linear& goal) const {
  const auto is_evident = [&](const Linear& form) { return analysis->estimate(form.to_expr(), box).range.low >= 0; };
  if (is_evident(goal)) return true;
  if (!combines_pairs) {
    return std::ranges::any_of(forms, [&](const Linear& form) { return is_evident(Linear(goal).add(form, -1)); });
  }
  const auto follows = [&](const Linear& wanted, const auto& is_enough) {
    analysis->context().spend(combination_work + 15 * forms.size());
    return std::ranges::any_of(
        forms, [&](const Linear& form) { return helps(form, wanted) && is_enough(Linear(wanted).add(form, -1)); });
  };
  return follows(goal, [&](const Linear& rest) { return is_evident(rest) || follows(rest, is_evident); });
}

bool Facts::at_most(const ExprPtr& term, const Linear& limit) const {
  if (is_natural(Linear(limit).add(term, -1))) return true;
  const Exprs& args = term->args;
  const auto fits = [&](const ExprPtr& arg) { return at_most(arg, limit); };
  const Op op = term->op;
  if (op == Op::Min) return std::ranges::any_of(args, fits);
  if (op == Op::Max) return std::ranges::all_of(args, fits);
  if (op == Op::If) return fits(args[1]) && fits(args[2]);
  if (op == Op::Isqrt) return at_most(args[0], limit.plus(range(args[0]).low >= 2 ? 1 : 0));
  if (op == Op::Remainder) return at_most(args[1], limit.plus(1)) || (range(args[0]).low >= 0 && fits(args[0]));
  if (op != Op::FloorDivide && op != Op::CeilDivide) return false;
  // A larger divisor gives no more, unless the dividend is negative.
  const Interval divisor = range(args[1]);
  if (divisor.low < 1 || (!divisor.is_point() && range(args[0]).low < 0)) return false;
  const Integer& least = divisor.low.value;
  return at_most(args[0], Linear().add(limit, least).plus(op == Op::FloorDivide ? least - 1 : 0));
}

}  // namespace gameproof::evaluator
