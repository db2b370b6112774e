#include "automata/logic/linear_cases.hpp"

#include <algorithm>
#include <optional>

#include "core/vectors.hpp"

namespace gameproof::automata {
namespace {

constexpr int most_extremes = 4;

bool is_extreme(const Expr& node) {
  return node.op == Op::Abs || ((node.op == Op::Min || node.op == Op::Max) && node.args.size() == 2);
}

/// Such a comparison is defined everywhere, so the order in which its parts are looked at does not matter.
bool is_worth_splitting(const Expr& comparison, const Module& module) {
  int extremes = 0;
  const auto is_other = [&](const Expr& node) {
    extremes += is_extreme(node) ? 1 : 0;
    if (node.op == Op::Call) return !module.definitions[node.index].is_const;
    constexpr Op plain[] = {Op::Number, Op::Variable, Op::Add, Op::Negate, Op::Multiply};
    return !is_extreme(node) && std::ranges::count(plain, node.op) == 0;
  };
  return std::ranges::none_of(comparison.args, [&](const ExprPtr& side) { return contains(*side, is_other); }) &&
         extremes <= most_extremes;
}

struct Choice {
  ExprPtr condition;
  ExprPtr then;
  ExprPtr otherwise;
};

/// On the first extreme that has none inside it.
std::optional<Choice> first_choice(const Expr& expr) {
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const std::optional<Choice> inner = first_choice(*expr.args[i]);
    if (!inner) continue;
    const auto with = [&](const ExprPtr& arg) {
      Exprs args = expr.args;
      args[i] = arg;
      return with_arguments(expr, std::move(args));
    };
    return Choice{inner->condition, with(inner->then), with(inner->otherwise)};
  }
  if (!is_extreme(expr)) return std::nullopt;
  const ExprPtr& first = expr.args[0];
  if (expr.op == Op::Abs) {
    return Choice{make(Op::GreaterEqual, {first, make_number(0)}), first, make(Op::Negate, {first})};
  }
  const ExprPtr& second = expr.args[1];
  const ExprPtr is_rising = make(Op::LessEqual, {first, second});
  return expr.op == Op::Min ? Choice{is_rising, first, second} : Choice{is_rising, second, first};
}

ExprPtr split(const ExprPtr& comparison) {
  const std::optional<Choice> choice = first_choice(*comparison);
  return choice ? make(Op::If, {choice->condition, split(choice->then), split(choice->otherwise)}) : comparison;
}

}  // namespace

ExprPtr in_linear_cases(const ExprPtr& condition, const Module& module) {
  const Op op = condition->op;
  if (is_comparison(op) || op == Op::InRange) {
    return is_worth_splitting(*condition, module) ? split(condition) : condition;
  }
  if (op != Op::And && op != Op::Or && op != Op::Not && op != Op::Implies) return condition;
  return make(op, mapped(condition->args, [&](const ExprPtr& part) { return in_linear_cases(part, module); }));
}

}  // namespace gameproof::automata
