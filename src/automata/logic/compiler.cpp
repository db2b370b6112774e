// The translation of first-order formulas to automata that goes back to Buchi: a connective is a product, and a
// quantifier a projection. Calls of defs and questions about games are in calls.cpp.
#include "automata/logic/compiler.hpp"

#include <algorithm>

#include "automata/logic/exponents.hpp"
#include "automata/logic/roots.hpp"
#include "automata/logic/unknowns.hpp"

namespace gameproof::automata {

/// One level of the recursion, which follows calls too and so must be held within the machine's stack.
Override<std::size_t> Compiler::descend() {
  constexpr std::size_t deepest = 1000;
  algebra_.budget().spend(250);
  if (theory_.depth >= deepest) throw Unsupported("its defs call one another too deeply for automata");
  return {theory_.depth, theory_.depth + 1};
}

Signature Compiler::declare(const std::vector<Variable>& variables, const Exprs& uses, Environment& environment) {
  std::vector<Exponent> exponents;
  while (holds_powers_ && exponents.size() < variables.size()) {
    exponents.push_back(
        use_as_exponent(theory_.module, uses, environment.size() + exponents.size(), algebra_.budget()));
    theory_.has_held_a_power = theory_.has_held_a_power || exponents.back().has_value();
  }
  Signature signature(variables, exponents, scope_);
  for (const Slot& slot : signature.slots()) {
    environment.push_back(slot.exponent ? operators_.exponent(slot.track, *slot.exponent) : slot.linear());
  }
  return signature;
}

Dfa Compiler::truth(const Expr& expr, const Environment& environment) {
  const auto deeper = descend();
  constexpr std::size_t highest_kept = 3;
  const bool may_keep =
      memo_ != nullptr && open_quantifiers_ + open_calls_ == 0 && theory_.depth <= depth_at_start_ + highest_kept;
  if (may_keep) {
    if (const auto known = memo_->find(&expr); known != memo_->end()) return known->second;
  }
  const std::size_t before = dependence();
  Dfa result = compile_truth(expr, environment);
  if (may_keep && dependence() == before) memo_->emplace(&expr, result);
  return result;
}

Dfa Compiler::compile_truth(const Expr& expr, const Environment& environment) {
  const Op op = expr.op;
  if (op == Op::Truth) return algebra_.truth(expr.value == 1);
  if (op == Op::And || op == Op::Or) return chain(expr, environment);
  if (op == Op::Forall || op == Op::Exists) return quantified(expr, environment);
  if (op == Op::InSet) return membership(expr, environment);
  if (op == Op::Call) return call_truth(expr, environment);
  if (const std::optional<Outcome> asked = outcome_asked_by(op)) return has_outcome(*asked, expr, environment);
  if (op == Op::Legal) return legal(expr, environment);
  if (op == Op::Position) {
    const Positions given = positions(expr.index, *expr.args[0], environment);
    return algebra_.within(given.defined, are_positions(expr.index, given), undefined);
  }
  if (op != Op::Not && op != Op::Implies && op != Op::Iff && op != Op::If) {
    const Terms args = operands(expr, environment);
    return has_unknowns() ? unknowns_->test(op, args) : operators_.test(op, args);
  }

  const Dfa first = truth(*expr.args[0], environment);
  if (op == Op::Not) return algebra_.negation(first);
  if (op == Op::Iff) {
    const auto agree = [](Output x, Output y) { return x == undefined || y == undefined ? undefined : x ^ y ^ yes; };
    return algebra_.combine(first, truth(*expr.args[1], environment), agree);
  }
  const Dfa then = under(first, yes, *expr.args[1], environment);
  if (op == Op::Implies) return algebra_.either(algebra_.negation(first), then);
  const Dfa otherwise = under(first, no, *expr.args[2], environment);
  return algebra_.either(algebra_.both(first, then), algebra_.within(algebra_.where(first, no), otherwise, no));
}

/// The arguments of an operator that is left to Operators, which lists them all.
Terms Compiler::operands(const Expr& expr, const Environment& environment) {
  if (expr.op == Op::Let) throw InternalFault("the automata met a `let` that was not lowered");
  return terms(expr.args, environment);
}

/// `expr` where the condition gives that output; anything elsewhere.
Dfa Compiler::under(const Dfa& condition, Output output, const Expr& expr, const Environment& environment) {
  if (!condition->can_give(output)) return algebra_.truth(false);
  const Scope::Guard guard(scope_, condition, output);
  return truth(expr, environment);
}

Dfa Compiler::chain(const Expr& expr, const Environment& environment) {
  const Output goes_on = expr.op == Op::And ? yes : no;
  Scope::Guard guard(scope_);
  Dfas parts;
  for (const ExprPtr& arg : expr.args) {
    parts.push_back(truth(*arg, environment));
    if (!parts.back()->can_give(goes_on)) break;
    guard.assume(parts.back(), goes_on);
  }
  return expr.op == Op::And ? algebra_.all(std::move(parts)) : algebra_.any(std::move(parts));
}

Dfa Compiler::quantified(const Expr& expr, const Environment& environment) {
  Environment inner = environment;
  const Signature bound = declare(expr.bound, expr.args, inner);
  const Override open(open_quantifiers_, open_quantifiers_ + 1);
  const Dfa range = algebra_.both(bound.domain(), under(bound.domain(), yes, *expr.args[0], inner));
  const Dfa body = under(range, yes, *expr.args[1], inner);
  const bool is_universal = expr.op == Op::Forall;
  const Dfa found =
      algebra_.exists(bound.tracks(), {algebra_.both(range, is_universal ? algebra_.negation(body) : body)});
  return is_universal ? algebra_.negation(found) : found;
}

Dfa Compiler::membership(const Expr& expr, const Environment& environment) {
  Dfas defined;
  const auto tuple_of = [&](const ExprPtr& arg) {
    Linears tuple;
    for (Term& part : terms(arg->op == Op::Tuple ? arg->args : Exprs{arg}, environment)) {
      tuple.push_back(std::move(part.value));
      if (!part.defined->is_always(yes)) defined.push_back(part.defined);
    }
    return tuple;
  };
  const Linears subject = tuple_of(expr.args[0]);
  const bool is_listable = std::ranges::none_of(subject, [&](const Linear& part) { return scope_.has_counter(part); });
  std::vector<Values> constants;
  Dfas matches;
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Linears member = tuple_of(expr.args[i]);
    if (is_listable && std::ranges::all_of(member, &Linear::is_constant)) {
      constants.push_back(mapped(member, &Linear::constant));
      continue;
    }
    Dfas equal;
    for (std::size_t j = 0; j < member.size(); ++j) equal.push_back(scope_.equal(subject[j], member[j]));
    matches.push_back(algebra_.all(std::move(equal)));
  }
  if (!constants.empty()) matches.push_back(in_constant_set(subject, std::move(constants)));
  return algebra_.within(algebra_.all(std::move(defined)), algebra_.any(std::move(matches)), undefined);
}

Dfa Compiler::in_constant_set(const Linears& subject, std::vector<Values> members) {
  if (scope_.are_finite(subject)) {
    std::ranges::sort(members);
    return scope_.join(subject,
                       [&](const Values& values) { return std::ranges::binary_search(members, values) ? yes : no; });
  }
  Integer least = 0;
  for (const Values& member : members) least = std::min(least, std::ranges::min(member));
  for (Values& member : members) {
    for (Integer& value : member) value -= least;
  }
  const Linears shifted = mapped(subject, [&](const Linear& part) { return part - least; });
  return scope_.apply(theory_.atoms.finite_set(subject.size(), members), shifted, no);
}

Terms Compiler::terms(const Exprs& exprs, const Environment& environment) {
  return mapped(exprs, [&](const ExprPtr& expr) { return term(*expr, environment); });
}

Term Compiler::term(const Expr& expr, const Environment& environment) {
  const auto deeper = descend();
  if (expr.op == Op::Number) return operators_.total(number(expr.value));
  if (expr.op == Op::Variable) return operators_.total(environment.at(expr.index));
  if (expr.op == Op::Call) return call(expr, environment);
  if (expr.op == Op::If) return conditional(expr, environment);
  if (is_quantifier(expr.op)) {
    const std::optional<Term> worked_out = total(expr, environment);
    return worked_out ? *worked_out : small_count(expr, environment);
  }
  if (expr.op == Op::Grundy) return nim_sum(grundy_of_parts(expr, environment));
  if (const std::optional<ValueKind> kind = value_asked_by(expr.op)) return optimum(*kind, expr, environment);
  if (is_rounded_root(expr) && !has_unknowns()) {
    return rounded_root(expr, operators_, [&](const Expr& part) { return term(part, environment); });
  }
  const Terms args = operands(expr, environment);
  return has_unknowns() ? unknowns_->integer(expr.op, args) : operators_.integer(expr.op, args);
}

Term Compiler::conditional(const Expr& expr, const Environment& environment) {
  const Dfa condition = truth(*expr.args[0], environment);
  std::vector<Operators::Case> cases;
  for (const Output output : {yes, no}) {
    if (!condition->can_give(output)) continue;
    const Scope::Guard guard(scope_, condition, output);
    cases.push_back({algebra_.where(condition, output), term(*expr.args[output == yes ? 1 : 2], environment)});
  }
  return operators_.choose(cases);
}

}  // namespace gameproof::automata
