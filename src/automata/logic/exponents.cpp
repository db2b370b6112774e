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

std::uint32_t raised(const Integer& base, const Integer& factor) {
  if (base < 2 || base > greatest_base || factor < 1 || factor > 10) return 0;
  const Integer result = power(base, factor);
  return result <= greatest_base ? small_base(result) : 0;
}

std::uint32_t find_base(const Module& module, const Expr& expr, std::size_t slot, int calls, Budget& budget) {
  budget.spend(5);
  std::uint32_t found = 0;
  if (expr.op == Op::Power || expr.op == Op::Digit) {
    const std::optional<Integer> base = plain_constant(module, *expr.args[expr.op == Op::Power ? 0 : 2]);
    found = raised(base.value_or(0), slope(*expr.args[1], slot));
  }
  const Definition* called = expr.op == Op::Call && calls < deepest_call ? &module.definitions[expr.index] : nullptr;
  for (std::size_t i = 0; i < expr.args.size() && found == 0; ++i) {
    found = find_base(module, *expr.args[i], slot, calls, budget);
    if (found != 0 || called == nullptr || !called->body || called->is_recursive) continue;
    const Integer factor = slope(*expr.args[i], slot);
    if (factor > 0) found = raised(find_base(module, *called->body, i, calls + 1, budget), factor);
  }
  return found;
}

}  // namespace

std::optional<Integer> plain_constant(const Module& module, const Expr& expr) {
  const bool is_const = expr.op == Op::Call && module.definitions[expr.index].is_const;
  const Expr& value = is_const ? *module.definitions[expr.index].body : expr;
  return value.op == Op::Number ? std::optional(value.value) : std::nullopt;
}

std::uint32_t exponent_base(const Module& module, const Exprs& roots, std::size_t slot, Budget& budget) {
  for (const ExprPtr& root : roots) {
    if (const std::uint32_t base = find_base(module, *root, slot, 0, budget); base != 0) return base;
  }
  return 0;
}

}  // namespace gameproof::automata
