#include "evaluator/rules/inlining.hpp"

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

constexpr int most_calls = 32;
constexpr std::size_t most_nodes = 300;

ExprPtr write_out(Simplifier& simplifier, const ExprPtr& expr, std::size_t scope, int& calls) {
  if (!contains(*expr, [](const Expr& node) { return node.op == Op::Call; })) return expr;
  const std::size_t inner = scope + expr->bound.size();
  const Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return write_out(simplifier, arg, inner, calls); });
  const ExprPtr body = expr->op == Op::Call && ++calls <= most_calls ? simplifier.expansion(*expr) : nullptr;
  const ExprPtr whole = body ? substitute(body, args, scope) : nullptr;
  if (!whole || has_more_nodes(*whole, most_nodes)) return with_arguments(*expr, args);
  return write_out(simplifier, whole, scope, calls);
}

}  // namespace

ExprPtr inlined(Simplifier& simplifier, const ExprPtr& expr, std::size_t scope) {
  const ExprPtr tidy = simplifier.simplify(expr);
  int calls = 0;
  const ExprPtr whole = write_out(simplifier, tidy, scope, calls);
  return whole == tidy ? tidy : simplifier.simplify(whole);
}

}  // namespace gameproof::evaluator
