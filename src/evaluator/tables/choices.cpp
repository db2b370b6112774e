#include "evaluator/tables/choices.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator::tables {
namespace {

/// A term as one of two others.
struct Choice {
  ExprPtr test;
  ExprPtr then;
  ExprPtr otherwise;
};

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

/// The outermost choice, with the expression around its two sides. Nothing guards it, so its test is always reached.
std::optional<Choice> lifted(const ExprPtr& expr, bool opens_extremes) {
  const bool is_extreme = expr->op == Op::Min || expr->op == Op::Max || expr->op == Op::Abs;
  if (std::optional<Choice> own = is_extreme && !opens_extremes ? std::nullopt : as_choice(*expr)) return own;
  if (operator_of(expr->op).guard != Guard::None || !expr->bound.empty()) return std::nullopt;
  for (std::size_t i = 0; i < expr->args.size(); ++i) {
    const std::optional<Choice> inner = lifted(expr->args[i], opens_extremes);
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

/// The test and the side stand in the place of one guard.
Way with_guards(Way way, std::size_t place, const ExprPtr& test, const ExprPtr& side) {
  const auto next = way.guards.erase(way.guards.begin() + static_cast<std::ptrdiff_t>(place));
  const Exprs parts = conjuncts(make(Op::And, {test, side}));
  way.guards.insert(next, parts.begin(), parts.end());
  return way;
}

}  // namespace

std::vector<Way> split_at_choice(const Way& way, std::size_t coordinates) {
  if (const std::optional<Choice> choice = lifted(way.target, true)) {
    const auto side = [&](const ExprPtr& test, const ExprPtr& target) {
      return Way{way.variables, concatenated(way.guards, {test}), target, way.first_open};
    };
    return {side(choice->test, choice->then), side(make(Op::Not, {choice->test}), choice->otherwise)};
  }
  for (std::size_t place = 0; place < way.guards.size(); ++place) {
    const ExprPtr& guard = way.guards[place];
    if (!mentions_slots(*guard, 0, coordinates) || !mentions_slots(*guard, coordinates, way.variables.size())) continue;
    if (const std::optional<Choice> choice = lifted(guard, false)) {
      // Two cases of an `or` may overlap, which spares the second a test that may be of no shape.
      const ExprPtr fails = guard->op == Op::Or ? make_truth(true) : make(Op::Not, {choice->test});
      return {with_guards(way, place, choice->test, choice->then), with_guards(way, place, fails, choice->otherwise)};
    }
  }
  return {};
}

Way at_coordinate(const Way& way, std::size_t slot, const Integer& value) {
  Exprs values = make_variables(way.variables);
  const ExprPtr coordinate = std::exchange(values[slot], make_number(value));
  const auto fixed = [&](const ExprPtr& expr) { return substitute(expr, values, values.size()); };
  Exprs target = mapped(way.target->args, fixed);
  target[slot] = make(Op::Add, {target[slot], coordinate, make_number(-value)});
  return {way.variables, concatenated({make(Op::Equal, {coordinate, values[slot]})}, mapped(way.guards, fixed)),
          with_arguments(*way.target, std::move(target)), slot + 1};
}

}  // namespace gameproof::evaluator::tables
