#include "lists/summaries/separation.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::lists {
namespace {

bool varies(const ExprPtr& term) { return !free_variables({term}).empty(); }

bool is_nonlinear(const ExprPtr& term) {
  return contains(*term, [](const Expr& node) {
    if (node.op == Op::Multiply) return std::ranges::count_if(node.args, varies) > 1;
    if (node.op == Op::Remainder || node.op == Op::FloorDivide || node.op == Op::CeilDivide)
      return varies(node.args[1]);
    return node.op == Op::Call || (is_game_query(node.op) && node.type == Type::Integer);
  });
}

/// Those that are no `xor` themselves.
Exprs nonlinear_operands(const ExprPtr& formula) {
  Exprs found;
  for_each_node(*formula, [&](const Expr& node) {
    if (node.op != Op::Xor) return;
    for (const ExprPtr& operand : node.args) {
      if (operand->op != Op::Xor && is_nonlinear(operand)) add_unless_alike(found, operand);
    }
  });
  return found;
}

/// The laws of `xor` hold only within its domain.
bool is_plain_xor(const Terms& terms, const Expr& term) {
  const auto is_natural = [&](const ExprPtr& operand) { return terms.is_natural(*operand); };
  return term.op == Op::Xor && std::ranges::all_of(term.args, is_natural);
}

/// Adds the operands of `term` to those of a `xor`. Requires a natural term.
void add_operands(const Terms& terms, const ExprPtr& term, Exprs& operands) {
  if (!is_plain_xor(terms, *term)) return add_to_nim_sum(operands, term);
  for (const ExprPtr& operand : term->args) add_operands(terms, operand, operands);
}

/// Null unless the equation has just one nonlinear operand.
ExprPtr solved(const Terms& terms, const Expr& equation) {
  const ExprPtr& right = equation.args[1];
  if (right->op == Op::If && equation.args[0]->op == Op::Xor) {
    const ExprPtr then = solved(terms, *make(equation.op, {equation.args[0], right->args[1]}));
    const ExprPtr otherwise = solved(terms, *make(equation.op, {equation.args[0], right->args[2]}));
    return then && otherwise ? make(Op::If, {right->args[0], then, otherwise}) : nullptr;
  }
  const auto is_xor = [&](const ExprPtr& side) { return is_plain_xor(terms, *side); };
  const auto is_natural = [&](const ExprPtr& side) { return terms.is_natural(*side); };
  if (std::ranges::none_of(equation.args, is_xor) || !std::ranges::all_of(equation.args, is_natural)) return nullptr;
  Exprs operands;
  for (const ExprPtr& side : equation.args) add_operands(terms, side, operands);
  const Exprs nonlinear = filtered(operands, is_nonlinear);
  if (nonlinear.size() != 1) return nullptr;
  return make(equation.op, {nonlinear[0], make(Op::Xor, filtered(operands, std::not_fn(is_nonlinear)))});
}

}  // namespace

bool has_nonlinear_xor(const ExprPtr& formula) { return !nonlinear_operands(formula).empty(); }

ExprPtr with_operands_generalised(Terms& terms, const ExprPtr& formula) {
  const Exprs variables = free_variables({formula});
  ExprPtr general = formula;
  for (const ExprPtr& operand : nonlinear_operands(formula)) {
    if (!mentions_only(operand, variables)) continue;
    general = with_term_replaced(general, *operand, terms.fresh({"value", !terms.is_natural(*operand)}));
  }
  return general;
}

ExprPtr with_operands_isolated(Terms& terms, const ExprPtr& formula) {
  if (formula->args.empty()) return formula;
  const auto isolate = [&](const ExprPtr& arg) { return with_operands_isolated(terms, arg); };
  ExprPtr node = with_arguments(*formula, mapped(formula->args, isolate));
  if (is_plain_xor(terms, *node)) {
    Exprs operands;
    add_operands(terms, node, operands);
    return make(Op::Xor, std::move(operands));
  }
  const bool is_equation = node->op == Op::Equal || node->op == Op::NotEqual;
  const ExprPtr solution = is_equation ? solved(terms, *node) : nullptr;
  return solution ? solution : node;
}

}  // namespace gameproof::lists
