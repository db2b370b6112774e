#include "lean/evaluation/normal_form.hpp"

#include "core/vectors.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/grouping.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

ExprPtr normal(const ExprPtr& expr);

/// The ranges and the `where`.
Exprs conditions_of(const Expr& binder) {
  Exprs values;
  for (const Variable& variable : binder.bound)
    values.push_back(make_reference(binder.index + values.size(), variable));
  Exprs conditions = range_conditions(binder.bound, values, binder.index + values.size());
  if (!is_true(*binder.args[0])) conditions.push_back(normal(binder.args[0]));
  return conditions;
}

ExprPtr normal_binder(const Expr& binder) {
  const Exprs conditions = conditions_of(binder);
  const ExprPtr body = normal(binder.args[1]);
  const bool is_universal = binder.op == Op::Forall || binder.op == Op::ForallIn;
  Exprs args = {grouped_right(Op::And, conditions), body};
  if (body->type == Type::Truth) {
    args = {make_truth(true), grouped_right(is_universal ? Op::Implies : Op::And, concatenated(conditions, {body}))};
  }
  const std::vector<Variable> variables = signed_copies(binder.bound);
  if (is_fold(binder.op)) {
    const Op op = binder.op == Op::SumIn ? Op::CollectIn : binder.op;
    const ExprPtr fold = make_fold(op, binder.index, variables[0].name, normal(list_of_fold(binder)), args[0], args[1]);
    return op == binder.op ? fold : make(Op::SumOf, {fold});
  }
  if (binder.op != Op::Forall && binder.op != Op::Exists) {
    return make_quantifier(binder.op, binder.index, variables, args[0], args[1]);
  }
  ExprPtr whole = args[1];
  for (std::size_t i = variables.size(); i-- > 0;) {
    whole = make_quantifier(binder.op, binder.index + i, {variables[i]}, args[0], whole);
  }
  return whole;
}

ExprPtr normal(const ExprPtr& expr) {
  if (const ExprPtr longer = unabbreviated(*expr)) return normal(longer);
  if (is_quantifier(expr->op) || is_fold(expr->op)) return normal_binder(*expr);
  const Op op = expr->op;
  Exprs args = mapped(expr->args, normal);
  if (is_one_of(op, {Op::Add, Op::Multiply, Op::Xor, Op::Concat, Op::Min, Op::Max})) return grouped_left(op, args);
  if (op == Op::And || op == Op::Or) return grouped_right(op, args);
  if (op == Op::Greater || op == Op::GreaterEqual) return make(mirrored(op), {args[1], args[0]});
  if (op == Op::NotEqual) return make(Op::Not, {make(Op::Equal, std::move(args))});
  return with_arguments(*expr, std::move(args));
}

}  // namespace

ExprPtr normal_form(const Module& module, const ExprPtr& expr, std::size_t scope) {
  return normal(unfolded(module, expr, scope));
}

ExprPtr closure_of(const Claim& claim) {
  return make_quantifier(Op::Forall, 0, claim.variables, claim.where, claim.body);
}

}  // namespace gameproof::lean::evaluation
