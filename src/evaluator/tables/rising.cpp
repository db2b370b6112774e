#include "evaluator/tables/rising.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr int most_base_cases = 4;

/// A def of one natural number, such as f(k): if k == 0 then 0 else f(k - 1) + k.
class Recurrence {
 public:
  Recurrence(Interpreter& interpreter, DefinitionId definition)
      : interpreter_(interpreter), definition_(definition), body_(interpreter.simplifier.function(definition).body) {}

  /// Requires that it is defined from `least` on.
  bool never_falls_from(const Integer& least) {
    if (!is_natural(body_, 0)) return false;  // By induction, no value is negative.
    for (Integer from = least + 1; from <= least + most_base_cases; from += 1) {
      if (adds_to_previous(from)) return true;
      const std::optional<Integer> before = value_at(from - 1);
      const std::optional<Integer> after = value_at(from);
      if (!before || !after || *after < *before) return false;
    }
    return false;
  }

 private:
  ExprPtr call(const ExprPtr& argument) const { return make_call(definition_, Type::Integer, {argument}); }
  std::optional<Integer> value_at(const Integer& k) { return interpreter_.walker.speculate(call(make_number(k)), {}); }

  /// Each call of the def becomes a term that is never negative.
  ExprPtr with_natural_calls(const ExprPtr& term) const {
    if (term->op == Op::Call && term->index == definition_) return make(Op::Abs, {term});
    return with_arguments(*term, mapped(term->args, [&](const ExprPtr& arg) { return with_natural_calls(arg); }));
  }

  bool is_natural(const ExprPtr& term, const Integer& from) {
    return interpreter_.symbolic.estimate(with_natural_calls(term), {Interval::from(from)}).range.low >= 0;
  }

  bool adds_to_previous(const Integer& from) {
    ExprPtr rule = body_;
    while (rule->op == Op::If) {
      const Interval test = interpreter_.symbolic.estimate(rule->args[0], {Interval::from(from)}).range;
      if (!test.is_point()) return false;
      rule = rule->args[test.has(1) ? 1 : 2];
    }
    const ExprPtr previous = call(Linear(make_variable(0, "_")).plus(-1).to_expr());
    if (rule->op == Op::Multiply) {
      Exprs others = rule->args;
      if (std::erase_if(others, [&](const ExprPtr& arg) { return same(*arg, *previous); }) != 1) return false;
      return is_natural(Linear(make(Op::Multiply, others)).plus(-1).to_expr(), from);
    }
    return is_natural(Linear(rule).add(previous, -1).to_expr(), from);
  }

  Interpreter& interpreter_;
  DefinitionId definition_;
  ExprPtr body_;
};

}  // namespace

bool never_falls(Interpreter& interpreter, const ExprPtr& term, const Box& box) {
  const Exprs& args = term->args;
  const Op op = term->op;
  const auto rises = [&](const ExprPtr& arg) { return never_falls(interpreter, arg, box); };
  const auto least = [&](const ExprPtr& arg) { return interpreter.symbolic.estimate(arg, box).range.low; };
  const auto is_natural = [&](const ExprPtr& arg) { return least(arg) >= 0; };
  if (op == Op::Variable || op == Op::Number) return true;
  if (!std::ranges::all_of(args, rises)) return false;
  if (op == Op::FloorDivide || op == Op::CeilDivide) return is_literal(args[1]);
  if (op == Op::Multiply) return std::ranges::all_of(args, is_natural);
  if (op == Op::Power) return least(args[0]) >= (is_literal(args[1]) ? 0 : 1);
  if (op == Op::Call && term->type == Type::Integer && args.size() == 1 && is_natural(args[0])) {
    const Definition& definition = interpreter.module.definitions[term->index];
    const bool has_body = definition.body && !definition.variables[0].is_signed;
    return has_body && Recurrence(interpreter, term->index).never_falls_from(least(args[0]).value);
  }
  return op == Op::Add || op == Op::Min || op == Op::Max || op == Op::Isqrt || op == Op::FloorPhi ||
         op == Op::FloorRoot || op == Op::Fib || op == Op::BitLength || op == Op::DigitCount;
}

}  // namespace gameproof::evaluator::tables
