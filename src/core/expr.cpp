#include "core/expr.hpp"

#include <algorithm>

#include "core/list.hpp"

namespace gameproof {
namespace {

ExprPtr share(Expr expr) { return std::make_shared<const Expr>(std::move(expr)); }

Type result_type(Op op) { return operator_of(op).result.value(); }

bool have_one_range(const Variable& a, const Variable& b) {
  return a.is_signed == b.is_signed && a.is_list == b.is_list;
}

bool has_slot(const Expr& node) { return node.op == Op::Variable || !node.bound.empty(); }

/// Renumbers the variables from slot `first` on, as if `removed` of those before them were `added` others.
ExprPtr renumber(const ExprPtr& expr, std::size_t first, std::size_t removed, std::size_t added) {
  if (removed == added || (expr->args.empty() && expr->op != Op::Variable)) return expr;
  Expr copy = *expr;
  if (has_slot(copy) && copy.index >= first) copy.index = copy.index - removed + added;
  for (ExprPtr& arg : copy.args) arg = renumber(arg, first, removed, added);
  return share(std::move(copy));
}

void collect_conjuncts(const ExprPtr& expr, Exprs& parts) {
  if (expr->op == Op::And) {
    for (const ExprPtr& arg : expr->args) collect_conjuncts(arg, parts);
  } else if (!is_true(*expr)) {
    parts.push_back(expr);
  }
}

}  // namespace

ExprPtr make_number(Integer value, Span span) { return share({.value = std::move(value), .span = span}); }

ExprPtr make_truth(bool value, Span span) {
  return share({.op = Op::Truth, .type = Type::Truth, .value = value ? 1 : 0, .span = span});
}

ExprPtr make_variable(std::size_t slot, std::string name, Span span) {
  return share({.op = Op::Variable, .index = slot, .name = std::move(name), .span = span});
}

ExprPtr make_reference(std::size_t slot, const Variable& variable, Span span) {
  return share({.op = Op::Variable, .type = variable.type(), .index = slot, .name = variable.name, .span = span});
}

ExprPtr make_literal(const Integer& value, Span span) {
  if (!value.is_list()) return make_number(value, span);
  Exprs members;
  for (const Integer& member : List::unboxed(value)) members.push_back(make_number(member, span));
  return make(Op::List, std::move(members), span);
}

Exprs make_variables(const std::vector<Variable>& variables) {
  Exprs result;
  for (const Variable& variable : variables) result.push_back(make_reference(result.size(), variable));
  return result;
}

ExprPtr make_call(std::size_t definition, Type type, Exprs args, Span span) {
  return share({.op = Op::Call, .type = type, .args = std::move(args), .index = definition, .span = span});
}

ExprPtr make(Op op, Exprs args, Span span) {
  if (op == Op::Concat && args.size() <= 1) return args.empty() ? make(Op::List, {}, span) : args[0];
  const bool is_connective = op == Op::And || op == Op::Or;
  if (is_connective || op == Op::Add || op == Op::Multiply || op == Op::Xor) {
    if (args.size() == 1) return args[0];
    if (args.empty()) return is_connective ? make_truth(op == Op::And, span) : make_number(op == Op::Multiply ? 1 : 0);
  }
  const Type type = op == Op::If ? args[1]->type : result_type(op);
  return share({.op = op, .type = type, .args = std::move(args), .span = span});
}

ExprPtr make_quantifier(Op op, std::size_t first_slot, std::vector<Variable> bound, ExprPtr where, ExprPtr body,
                        Span span) {
  return share({.op = op,
                .type = result_type(op),
                .args = {std::move(where), std::move(body)},
                .index = first_slot,
                .bound = std::move(bound),
                .span = span});
}

ExprPtr make_fold(Op op, std::size_t slot, std::string member, const ExprPtr& list, ExprPtr where, ExprPtr body,
                  Span span) {
  return share({.op = op,
                .type = result_type(op),
                .args = {std::move(where), std::move(body), deepen(list, slot, 1)},
                .index = slot,
                .bound = {{.name = std::move(member), .is_signed = true}},
                .span = span});
}

ExprPtr make_let(std::size_t slot, Variable name, ExprPtr value, ExprPtr body, Span span) {
  const Type type = body->type;
  return share({.op = Op::Let,
                .type = type,
                .args = {std::move(value), std::move(body)},
                .index = slot,
                .bound = {std::move(name)},
                .span = span});
}

ExprPtr make_game_query(Op op, std::size_t game, Exprs args, Span span) {
  return share({.op = op, .type = result_type(op), .args = std::move(args), .index = game, .span = span});
}

bool is_true(const Expr& expr) { return expr.op == Op::Truth && expr.value == 1; }

bool is_false(const Expr& expr) { return expr.op == Op::Truth && !is_true(expr); }

bool is_slot(const Expr& expr, std::size_t slot) { return expr.op == Op::Variable && expr.index == slot; }

bool same(const Expr& a, const Expr& b) {
  if (&a == &b) return true;
  return a.op == b.op && a.value == b.value && a.index == b.index &&
         std::ranges::equal(a.bound, b.bound, have_one_range) &&
         std::ranges::equal(a.args, b.args, [](const ExprPtr& x, const ExprPtr& y) { return same(*x, *y); });
}

Exprs conjuncts(const ExprPtr& expr) {
  Exprs parts;
  collect_conjuncts(expr, parts);
  return parts;
}

ExprPtr deepen(const ExprPtr& expr, std::size_t scope, std::size_t extra) { return renumber(expr, scope, 0, extra); }

ExprPtr list_of_fold(const Expr& fold) { return renumber(fold.args[2], fold.index + 1, 1, 0); }

ExprPtr with_arguments(const Expr& node, Exprs args) {
  Expr copy = node;
  copy.args = std::move(args);
  return share(std::move(copy));
}

namespace {

ExprPtr substitute_under(const ExprPtr& expr, const Exprs& values, std::size_t new_scope, std::size_t binders) {
  if (expr->op == Op::Variable && expr->index < values.size()) return deepen(values[expr->index], new_scope, binders);
  // Even a number is copied if it was written as the name of a `let`, which means nothing in the new scope.
  if (expr->args.empty() && expr->op != Op::Variable && !expr->written) return expr;
  Expr copy = *expr;
  if (has_slot(copy)) copy.index = copy.index - values.size() + new_scope;
  for (ExprPtr& arg : copy.args) arg = substitute_under(arg, values, new_scope, binders + copy.bound.size());
  return share(std::move(copy));
}

}  // namespace

ExprPtr substitute(const ExprPtr& expr, const Exprs& values, std::size_t new_scope) {
  return substitute_under(expr, values, new_scope, 0);
}

bool mentions_slot(const Expr& expr, std::size_t slot) {
  return contains(expr, [&](const Expr& node) { return node.op == Op::Variable && node.index == slot; });
}

bool mentions_list(const Expr& expr) {
  return contains(expr, [](const Expr& node) {
    return node.type == Type::List || std::ranges::any_of(node.bound, &Variable::is_list);
  });
}

}  // namespace gameproof
