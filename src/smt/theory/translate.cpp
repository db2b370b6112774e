// From expressions to terms.
#include <algorithm>

#include "smt/terms/builtins.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/theory/meaning.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {
namespace {

InternalFault no_translation(const Expr& expr) {
  return InternalFault("the SMT prover has no translation for `" + std::string(operator_of(expr.op).name) + "` here");
}

}  // namespace

Terms Theory::constants(const std::vector<Variable>& variables) {
  return mapped(variables, [&](const Variable& variable) { return store_.constant(variable.name); });
}

Terms Theory::variables(const std::vector<Variable>& declared) {
  return mapped(declared, [&](const Variable& variable) { return store_.variable(variable.name); });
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
  return mapped(exprs, [&](const ExprPtr& expr) { return translate(*expr, scope); });
}

Term Theory::translate(const Expr& expr, const Terms& scope) {
  budget().spend(40);
  if (const auto from_arguments = meaning_of(expr.op).translate) return from_arguments(translate(expr.args, scope));
  if (is_quantifier(expr.op)) return translate_quantifier(expr, scope);
  if (is_game_query(expr.op)) return translate_query(expr, scope);
  if (expr.op == Op::Number) return store_.number(expr.value);
  if (expr.op == Op::Truth) return store_.truth(expr.value == 1);
  if (expr.op == Op::Variable) return scope.at(expr.index);
  if (expr.op == Op::Call) return translate_call(expr, scope);
  if (expr.op == Op::InSet) return translate_membership(expr, scope);
  throw no_translation(expr);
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
  if (expr.op == Op::Forall) return !exists(bound, where && !body);
  if (expr.op == Op::Exists) return exists(bound, where && body);
  if (expr.op == Op::Count) return total(bound, where && body, store_.number(1));
  if (expr.op == Op::Sum) return total(bound, where, body);
  throw no_translation(expr);
}

std::vector<Terms> Theory::translate_target(GameId game, const Expr& target, const Terms& scope) {
  if (target.op == Op::HeapList) throw no_translation(target);
  std::vector<Terms> parts;
  for (const Term coordinate : translate(target.args, scope)) {
    if (parts.empty() || parts.back().size() == module_.games[game].variables.size()) parts.emplace_back();
    parts.back().push_back(coordinate);
  }
  return parts;
}

Term Theory::translate_query(const Expr& expr, const Terms& scope) {
  const std::vector<Terms> parts = translate_target(expr.index, *expr.args[0], scope);
  if (expr.op == Op::Win) return wins(expr.index, parts);
  if (expr.op == Op::Lose) return loses(expr.index, parts);
  if (expr.op == Op::Draw) return draws(expr.index, parts);
  if (expr.op == Op::Grundy) return grundy(expr.index, parts);
  for (const Symbol symbol : {Symbol::Shortest, Symbol::Longest, Symbol::Remoteness, Symbol::Score}) {
    if (expr.op == facts_of(symbol).op) return optimum({symbol, expr.index}, parts);
  }
  if (expr.op == Op::Position) return admits(module_.games[expr.index], parts[0]);
  if (expr.op == Op::Legal) return legal(expr.index, parts[0], translate_target(expr.index, *expr.args[1], scope));
  throw no_translation(expr);
}

}  // namespace gameproof::smt
