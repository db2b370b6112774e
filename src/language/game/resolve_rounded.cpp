// `floor` and `ceil`, and the terms that stand only inside them: quotients, `sqrt` and `phi`.
#include <fmt/core.h>

#include <algorithm>

#include "language/game/resolver.hpp"

namespace gameproof::language {
namespace {

using Shape = Syntax::Shape;

/// Whether `test` holds at a node that is not inside a call, or a `floor` or `ceil`, of its own.
template <typename Test>
bool has_loose(const Syntax& syntax, const Test& test) {
  if (test(syntax)) return true;
  if (syntax.shape != Shape::Operator && syntax.shape != Shape::Quotient) return false;
  return std::ranges::any_of(syntax.args, [&](const Syntax& arg) { return has_loose(arg, test); });
}

bool is_phi(const Syntax& syntax) { return syntax.shape == Shape::Phi; }
bool is_quotient(const Syntax& syntax) { return syntax.shape == Shape::Quotient; }

}  // namespace

bool Resolver::is_irrational(const Syntax& syntax) const {
  if (syntax.shape != Shape::Call || syntax.name.text != operator_of(Op::Irrational).name) return is_phi(syntax);
  return !syntax.qualifier.text.empty() ||
         (!names_open_definition(syntax) && !scope_.functions.contains(syntax.name.text));
}

bool Resolver::is_real(const Syntax& syntax) const {
  return has_loose(syntax, [&](const Syntax& part) { return is_quotient(part) || is_irrational(part); });
}

ExprPtr Resolver::refuse_irrational(const Syntax& syntax) {
  constexpr const char* place = "stands only inside `floor` or `ceil`, in sums, products and quotients";
  if (is_phi(syntax)) {
    return refuse(syntax.span, fmt::format("`phi` {}", place), "write `floor(phi * (b - a))`, for example");
  }
  return refuse(syntax.name.span, fmt::format("`sqrt` {}", place),
                "write `floor(sqrt(2) * n)`, for example, or `isqrt(n)` for the root of a term, rounded down");
}

ExprPtr Resolver::rounded(const Syntax& syntax) {
  const Syntax& inner = syntax.args[0];
  const std::string_view word = operator_of(syntax.op).name;
  if (is_golden(syntax)) return golden(syntax);
  if (has_loose(inner, [&](const Syntax& part) { return is_irrational(part); })) {
    ExprPtr term = real(inner);
    return term ? make(syntax.op, {std::move(term), make_number(1, syntax.span)}, syntax.span) : nullptr;
  }
  if (is_quotient(inner) && !is_quotient(inner.args[0])) {
    std::optional<Exprs> args = all_typed(inner.args, Type::Integer);
    return args ? make(syntax.op, std::move(*args), syntax.span) : nullptr;
  }
  if (has_loose(inner, is_quotient)) {
    return refuse(inner.span, fmt::format("`{}` must hold one division and nothing else", word),
                  fmt::format("use brackets, as in `{0}((n + 1) / 2)` or `{0}(a / (2 * b))`, or move the rest outside, "
                              "as in `{0}(a / 2) * b`",
                              word));
  }
  if (!typed(inner, Type::Integer)) return nullptr;  // As in floor(abs(sqrt(2) * n)), the fault lies deeper.
  return refuse(
      syntax.span, fmt::format("there is no division in this `{}`", word),
      fmt::format("write `{}(a / b)`; an integer needs no rounding, and `isqrt(n)` rounds a root down", word));
}

bool Resolver::is_golden(const Syntax& syntax) const {
  const Syntax& product = syntax.args[0];
  return syntax.op == Op::FloorDivide && product.is(Op::Multiply) && std::ranges::any_of(product.args, is_phi) &&
         std::ranges::count_if(product.args, [&](const Syntax& factor) { return is_real(factor); }) == 1;
}

ExprPtr Resolver::golden(const Syntax& syntax) {
  const Syntax& product = syntax.args[0];
  Exprs factors;
  for (const Syntax& factor : product.args) {
    if (!is_phi(factor)) factors.push_back(typed(factor, Type::Integer));
  }
  if (!is_complete(factors)) return nullptr;
  return make(Op::FloorPhi, {make(Op::Multiply, std::move(factors), product.span)}, syntax.span);
}

ExprPtr Resolver::real(const Syntax& syntax) {
  if (is_irrational(syntax)) {
    if (!is_phi(syntax) && syntax.args.size() != 1) return refuse_arity(syntax, 1, "sqrt(2)");
    if (!is_phi(syntax) && has_loose(syntax.args[0], is_quotient)) {
      return refuse(syntax.args[0].span, "the argument of `sqrt` must be whole",
                    "write `sqrt(6) / 3` for the root of `2 / 3`, for example");
    }
    return uniform(Op::Irrational, syntax, Type::Integer);
  }
  const bool is_arithmetic = is_quotient(syntax) || syntax.is(Op::Add) || syntax.is(Op::Negate) ||
                             syntax.is(Op::Multiply) || syntax.is(Op::Power);
  if (!is_arithmetic || !is_real(syntax)) return typed(syntax, Type::Integer);
  Exprs args;
  for (const Syntax& arg : syntax.args) {
    const bool is_exponent = syntax.is(Op::Power) && !args.empty();
    args.push_back(is_exponent ? typed(arg, Type::Integer) : real(arg));
  }
  if (!is_complete(args)) return nullptr;
  return make(is_quotient(syntax) ? Op::Irrational : syntax.op, std::move(args), syntax.span);
}

}  // namespace gameproof::language
