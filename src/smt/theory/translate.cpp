// From expressions to terms.
#include <algorithm>
#include <span>

#include "smt/terms/builtins.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {
namespace {

/// As a balanced tree, so that a long list gives a shallow term.
Term combine(std::span<const Term> terms, Term (*join)(Term, Term)) {
  if (terms.size() == 1) return terms[0];
  const Term left = combine(terms.first(terms.size() / 2), join);
  return join(left, combine(terms.subspan(terms.size() / 2), join));
}

Term exclusive_or(Term a, Term b) { return builtin(Symbol::Xor, {a, b}); }

std::optional<Symbol> symbol_of(Op op) {
  switch (op) {
    case Op::Remainder: return Symbol::Remainder;
    case Op::FloorDivide: return Symbol::Quotient;
    case Op::Power: return Symbol::Power;
    case Op::Isqrt: return Symbol::Isqrt;
    case Op::Gcd: return Symbol::Gcd;
    case Op::BitAnd: return Symbol::BitAnd;
    case Op::BitOr: return Symbol::BitOr;
    case Op::Ctz: return Symbol::Ctz;
    case Op::DigitSum: return Symbol::DigitSum;
    case Op::DigitCount: return Symbol::DigitCount;
    case Op::IsPower: return Symbol::IsPower;
    case Op::FloorPhi: return Symbol::FloorPhi;
    case Op::Fib: return Symbol::Fib;
    case Op::LeastFib: return Symbol::LeastFib;
    case Op::IsPrime: return Symbol::IsPrime;
    default: return std::nullopt;
  }
}

Term divides(Term divisor, Term n) {
  const auto goes_into = [&](Term positive) {
    const Term is_positive = ge(positive, 1);
    return is_false(is_positive) ? is_positive : is_positive && is_zero(builtin(Symbol::Remainder, {n, positive}));
  };
  const Term as_it_is = goes_into(divisor);
  return as_it_is || goes_into(-divisor);
}

Term apply_operator(Op op, const Terms& args) {
  if (const std::optional<Symbol> symbol = symbol_of(op)) return builtin(*symbol, args);
  const Term a = args[0];
  const Term b = args.back();
  TermStore& store = *a->store;
  switch (op) {
    case Op::Negate: return -a;
    case Op::Add: return store.sum(args);
    case Op::Multiply: return combine(args, operator*);
    case Op::CeilDivide: return builtin(Symbol::Quotient, {a + b - 1, b});
    case Op::Abs: return absolute(a);
    case Op::Min: return combine(args, minimum);
    case Op::Max: return combine(args, maximum);
    case Op::Xor: return combine(args, exclusive_or);
    case Op::Popcount: return builtin(Symbol::DigitSum, {a, store.number(2)});
    case Op::BitLength: return builtin(Symbol::DigitCount, {a, store.number(2)});
    case Op::Digit: return modulo(builtin(Symbol::Quotient, {a, builtin(Symbol::Power, {b, args[1]})}), b->value);
    case Op::Even: return is_zero(modulo(a, 2));
    case Op::Odd: return !is_zero(modulo(a, 2));
    case Op::Iff:
    case Op::Equal: return eq(a, b);
    case Op::NotEqual: return !eq(a, b);
    case Op::Less: return lt(a, b);
    case Op::LessEqual: return le(a, b);
    case Op::Greater: return lt(b, a);
    case Op::GreaterEqual: return le(b, a);
    case Op::Divides: return divides(a, b);
    case Op::InRange: return store.all({le(args[1], a), le(a, b)});
    case Op::Not: return !a;
    case Op::And: return store.all(args);
    case Op::Or: return store.any(args);
    case Op::Implies: return implies(a, b);
    case Op::If: return choose(a, args[1], b);
    default: throw InternalFault("the SMT translation met a position where a value belongs");
  }
}

}  // namespace

Terms Theory::constants(const std::vector<Variable>& variables) {
  Terms terms;
  for (const Variable& variable : variables) terms.push_back(store_.constant(variable.name));
  return terms;
}

Terms Theory::variables(const std::vector<Variable>& declared) {
  Terms terms;
  for (const Variable& variable : declared) terms.push_back(store_.variable(variable.name));
  return terms;
}

Term Theory::in_range(const std::vector<Variable>& variables, const Terms& values) {
  Terms conditions;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (!variables[i].is_signed) conditions.push_back(ge(values[i], 0));
  }
  return store_.all(conditions);
}

Term Theory::admits(const Head& head, const Terms& values) {
  const Term ranges = in_range(head.variables, values);
  return is_false(ranges) ? ranges : ranges && translate(*head.where, values);
}

Terms Theory::translate(const Exprs& exprs, const Terms& scope) {
  Terms terms;
  terms.reserve(exprs.size());
  for (const ExprPtr& expr : exprs) terms.push_back(translate(*expr, scope));
  return terms;
}

Term Theory::translate(const Expr& expr, const Terms& scope) {
  budget().spend(40);
  if (is_quantifier(expr.op)) return translate_quantifier(expr, scope);
  if (is_game_query(expr.op)) return translate_query(expr, scope);
  switch (expr.op) {
    case Op::Number: return store_.number(expr.value);
    case Op::Truth: return store_.truth(expr.value == 1);
    case Op::Variable: return scope.at(expr.index);
    case Op::Call: return translate_call(expr, scope);
    case Op::InSet: return translate_membership(expr, scope);
    default: return apply_operator(expr.op, translate(expr.args, scope));
  }
}

Term Theory::translate_membership(const Expr& expr, const Terms& scope) {
  const auto coordinates = [&](const ExprPtr& item) {
    return translate(item->op == Op::Tuple ? item->args : Exprs{item}, scope);
  };
  const Terms subject = coordinates(expr.args[0]);
  Terms equations;
  for (std::size_t i = 1; i < expr.args.size(); ++i)
    equations.push_back(store_.equal(subject, coordinates(expr.args[i])));
  return store_.any(equations);
}

Term Theory::translate_call(const Expr& expr, const Terms& scope) {
  Terms args = translate(expr.args, scope);
  if (established(definition_declaration(expr.index)).inline_depth > 0) return definition_body(expr.index, args);
  return call(store_, {Symbol::Definition, expr.index}, std::move(args), expr.type == Type::Truth);
}

Term Theory::translate_quantifier(const Expr& expr, Terms scope) {
  Terms& kept = bound_variables_[&expr];
  if (kept.empty()) kept = variables(expr.bound);
  const bool is_taken = std::ranges::any_of(scope, [&](Term outer) {
    return std::ranges::any_of(kept, [&](Term variable) { return mentions(outer, variable); });
  });
  const Terms bound = is_taken ? variables(expr.bound) : kept;
  scope.resize(expr.index);
  scope.insert(scope.end(), bound.begin(), bound.end());
  const Term ranges = in_range(expr.bound, bound);
  const Term where = ranges && translate(*expr.args[0], scope);
  const Term body = translate(*expr.args[1], scope);
  switch (expr.op) {
    case Op::Forall: return !exists(bound, where && !body);
    case Op::Exists: return exists(bound, where && body);
    case Op::Count: return total(bound, where && body, store_.number(1));
    default: return total(bound, where, body);
  }
}

std::vector<Terms> Theory::translate_target(const Expr& target, const Terms& scope) {
  if (target.op == Op::Tuple) return {translate(target.args, scope)};
  std::vector<Terms> heaps;
  for (const Term heap : translate(target.args, scope)) heaps.push_back({heap});
  return heaps;
}

Term Theory::translate_query(const Expr& expr, const Terms& scope) {
  const std::vector<Terms> parts = translate_target(*expr.args[0], scope);
  switch (expr.op) {
    case Op::Win: return wins(expr.index, parts);
    case Op::Lose: return !wins(expr.index, parts);
    case Op::Grundy: return grundy(expr.index, parts);
    case Op::Position: return admits(module_.games[expr.index], parts[0]);
    default: return legal(expr.index, parts[0], translate_target(*expr.args[1], scope));
  }
}

}  // namespace gameproof::smt
