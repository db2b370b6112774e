#include "lean/syntax/written_form.hpp"

#include <algorithm>
#include <map>

#include "language/printer.hpp"

namespace gameproof::lean {
namespace {

/// The outermost operator of each `let`'s value, by slot.
using LetValues = std::map<std::size_t, Op>;

Op outermost(const Expr& expr, LetValues lets) {
  if (expr.op == Op::Variable && lets.contains(expr.index)) return lets.at(expr.index);
  if (expr.op != Op::Let) return expr.op;
  lets[expr.index] = outermost(*expr.args[0], lets);
  return outermost(*expr.args[1], lets);
}

/// Whether writing out its `let`s does more than Lean's unfolding would: it drops a value that is not used, opens the
/// position in a question, drops a `where` that has become `true`, or moves brackets.
bool is_reshaped(const Expr& expr, LetValues lets) {
  const auto is_let = [](const ExprPtr& arg) { return arg->op == Op::Let; };
  if (is_game_query(expr.op) && std::ranges::any_of(expr.args, is_let)) return true;
  const bool has_where = is_quantifier(expr.op) || is_fold(expr.op);
  if (has_where && expr.args[0]->op != Op::Truth && outermost(*expr.args[0], lets) == Op::Truth) return true;
  if (expr.op == Op::Let) {
    if (!mentions_slot(*expr.args[1], expr.index) || is_reshaped(*expr.args[0], lets)) return true;
    lets[expr.index] = outermost(*expr.args[0], lets);
    return is_reshaped(*expr.args[1], lets);
  }
  const bool groups_right = expr.op == Op::And || expr.op == Op::Or;
  const bool groups_left = expr.op == Op::Add || expr.op == Op::Multiply || expr.op == Op::Xor || expr.op == Op::Concat;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const bool is_inside = (groups_left && i > 0) || (groups_right && i + 1 < expr.args.size());
    if ((is_inside && outermost(*expr.args[i], lets) == expr.op) || is_reshaped(*expr.args[i], lets)) return true;
  }
  return false;
}

bool has_operator(const Expr& expr, Op op) {
  return contains(expr, [&](const Expr& node) { return node.op == op; });
}

}  // namespace

bool is_rewritten(const Expr& expr) {
  if (!expr.written) return false;
  const Expr& written = *expr.written;
  const auto was_no_choice = [](const Expr& node) {
    return node.op == Op::If && node.written && node.written->op != Op::If;
  };
  if (has_operator(written, Op::Index) && contains(expr, was_no_choice)) return true;
  return has_operator(written, Op::Irrational) || (has_operator(written, Op::Let) && is_reshaped(written, {}));
}

bool is_same_as_written(const Expr& expr, const std::vector<std::string>& variables) {
  return &language::written_form(expr, variables) != &expr && !is_rewritten(expr);
}

ExprPtr without_written_forms(const ExprPtr& expr) { return with_arguments(*expr, expr->args); }

}  // namespace gameproof::lean
