#include "automata/logic/exponents.hpp"

#include "automata/machine/numeration.hpp"

namespace gameproof::automata {
namespace {

constexpr int deepest_call = 3;

/// The factor of the variable in a sum such as 2 * j + 1, or 0.
Integer slope(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::Variable) return expr.index == slot ? 1 : 0;
  Integer total = 0;
  if (expr.op == Op::Add) {
    for (const ExprPtr& arg : expr.args) total += slope(*arg, slot);
  } else if (expr.op == Op::Multiply && expr.args.size() == 2) {
    total = expr.args[0]->value * slope(*expr.args[1], slot) + expr.args[1]->value * slope(*expr.args[0], slot);
  }
  return total;
}

/// What a variable is held as, if `factor` times it is a place in this numeration.
Exponent raised(Numeration numeration, const Integer& factor) {
  if (factor == 1) return numeration;
  if (numeration.is_recurrence() || factor < 1 || factor > greatest_slope) return std::nullopt;
  const Integer base = power(numeration.base, factor);
  return base <= greatest_base ? Exponent(Numeration{small_base(base)}) : std::nullopt;
}

Exponent find_use(const Module& module, const Expr& expr, std::size_t slot, int calls, Budget& budget) {
  budget.spend(5);
  Exponent found = expr.op == Op::Fib ? raised(fibonacci, slope(*expr.args[0], slot)) : std::nullopt;
  if (expr.op == Op::Power || expr.op == Op::Digit) {
    const Integer base = plain_constant(module, *expr.args[expr.op == Op::Power ? 0 : 2]).value_or(0);
    if (base >= 2 && base <= greatest_base) found = raised({small_base(base)}, slope(*expr.args[1], slot));
  }
  const Definition* called = expr.op == Op::Call && calls < deepest_call ? &module.definitions[expr.index] : nullptr;
  for (std::size_t i = 0; i < expr.args.size() && !found; ++i) {
    found = find_use(module, *expr.args[i], slot, calls, budget);
    if (found || called == nullptr || !called->body || called->is_recursive) continue;
    const Integer factor = slope(*expr.args[i], slot);
    if (factor <= 0) continue;
    if (const Exponent inner = find_use(module, *called->body, i, calls + 1, budget)) found = raised(*inner, factor);
  }
  return found;
}

}  // namespace

std::optional<Integer> plain_constant(const Module& module, const Expr& expr) {
  const bool is_const = expr.op == Op::Call && module.definitions[expr.index].is_const;
  const Expr& value = is_const ? *module.definitions[expr.index].body : expr;
  return value.op == Op::Number ? std::optional(value.value) : std::nullopt;
}

Integer place_of(const Integer& weight, Numeration numeration, Budget& budget) {
  return numeration.is_recurrence() ? digits_of(weight, numeration, budget).size() - 1
                                    : multiplicity(weight, numeration.base);
}

Exponent use_as_exponent(const Module& module, const Exprs& roots, std::size_t slot, Budget& budget) {
  for (const ExprPtr& root : roots) {
    if (const Exponent found = find_use(module, *root, slot, 0, budget)) return found;
  }
  return std::nullopt;
}

}  // namespace gameproof::automata
