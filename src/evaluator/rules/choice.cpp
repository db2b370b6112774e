#include "evaluator/rules/choice.hpp"

namespace gameproof::evaluator {
namespace {

std::optional<Choice> as_choice(const Expr& expr) {
  const Exprs& args = expr.args;
  if (expr.op == Op::If) return Choice{args[0], args[1], args[2]};
  if (expr.op == Op::Abs) {
    return Choice{make(Op::GreaterEqual, {args[0], make_number(0)}), args[0], make(Op::Negate, {args[0]})};
  }
  if ((expr.op != Op::Min && expr.op != Op::Max && expr.op != Op::Or) || args.size() < 2) return std::nullopt;
  const ExprPtr rest = args.size() == 2 ? args[1] : make(expr.op, Exprs(args.begin() + 1, args.end()));
  if (expr.op == Op::Or) return Choice{args[0], make_truth(true), rest};
  return Choice{make(expr.op == Op::Min ? Op::LessEqual : Op::GreaterEqual, {args[0], rest}), args[0], rest};
}

}  // namespace

std::optional<Choice> outermost_choice(const ExprPtr& expr, bool opens_extremes) {
  const bool is_extreme = expr->op == Op::Min || expr->op == Op::Max || expr->op == Op::Abs;
  if (std::optional<Choice> own = is_extreme && !opens_extremes ? std::nullopt : as_choice(*expr)) return own;
  if (operator_of(expr->op).guard != Guard::None || !expr->bound.empty()) return std::nullopt;
  for (std::size_t i = 0; i < expr->args.size(); ++i) {
    const std::optional<Choice> inner = outermost_choice(expr->args[i], opens_extremes);
    if (!inner) continue;
    const auto around = [&](const ExprPtr& side) {
      Exprs args = expr->args;
      args[i] = side;
      return with_arguments(*expr, std::move(args));
    };
    return Choice{inner->test, around(inner->then), around(inner->otherwise)};
  }
  return std::nullopt;
}

}  // namespace gameproof::evaluator
