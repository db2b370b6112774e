// Connectives, quantifiers and defs are taken apart here. An atom is compiled with unknowns, which are then projected.
#include "automata/logic/estimator.hpp"

#include <algorithm>

#include "automata/logic/unknowns.hpp"

namespace gameproof::automata {
namespace {

/// Beyond this depth a formula goes whole to the compiler, which has a limit of its own.
constexpr std::size_t deepest = 200;
constexpr Work atom_work = 450 * work_per_millisecond;

Estimate negated(const Estimate& estimate) { return {estimate.may_fail, estimate.may_hold}; }

}  // namespace

Estimate Estimator::estimate(const Expr& expr, const Environment& environment) {
  if (theory_.depth >= deepest) return atom(expr, environment);
  const Override deeper(theory_.depth, theory_.depth + 1);
  const auto part = [&](std::size_t i) { return estimate(*expr.args[i], environment); };
  const Op op = expr.op;
  if (op == Op::Not) return negated(part(0));
  if (op == Op::And || op == Op::Or) return chain(expr, environment);
  if (op == Op::Forall || op == Op::Exists) return quantified(expr, environment);
  if (op == Op::Implies) return choose(part(0), std::bind_front(part, 1), [&] { return certain(true); });
  if (op == Op::If) return choose(part(0), std::bind_front(part, 1), std::bind_front(part, 2));
  if (op == Op::Iff) {
    const Estimate right = part(1);
    const Later same = [&] { return Estimate(right); };
    return choose(part(0), same, [&] { return negated(right); });
  }
  if (op == Op::Call) {
    if (std::optional<Estimate> opened = if_expressible([&] { return call(expr, environment); })) return *opened;
  }
  return atom(expr, environment);
}

/// Each branch is estimated only for the places that may reach it.
Estimate Estimator::choose(const Estimate& condition, const Later& then, const Later& otherwise) {
  const auto branch = [&](const Dfa& reached, const Later& later) -> Estimate {
    if (!reached->can_give(yes)) return {reached, reached};
    const Scope::Guard guard(compiler_.scope(), reached);
    const Estimate inner = later();
    return {algebra_.both(reached, inner.may_hold), algebra_.both(reached, inner.may_fail)};
  };
  const Estimate first = branch(condition.may_hold, then);
  const Estimate second = branch(condition.may_fail, otherwise);
  return {algebra_.either(first.may_hold, second.may_hold), algebra_.either(first.may_fail, second.may_fail)};
}

Estimate Estimator::chain(const Expr& expr, const Environment& environment) {
  const bool is_conjunction = expr.op == Op::And;
  const Later decided = [&] { return certain(!is_conjunction); };
  Estimate so_far = certain(is_conjunction);
  for (const ExprPtr& arg : expr.args) {
    const Later next = [&] { return estimate(*arg, environment); };
    so_far = is_conjunction ? choose(so_far, next, decided) : choose(so_far, decided, next);
  }
  return so_far;
}

/// `forall` is the lack of a counterexample. Either is defined only if its parts are at every value.
Estimate Estimator::quantified(const Expr& expr, const Environment& environment) {
  const bool is_universal = expr.op == Op::Forall;
  Environment inner = environment;
  const Signature bound = compiler_.declare(expr.bound, expr.args, inner);
  const Scope::Guard guard(compiler_.scope(), bound.domain());
  const Later body = [&] {
    const Estimate holds = estimate(*expr.args[1], inner);
    return is_universal ? negated(holds) : holds;
  };
  const Estimate is_witness = choose(estimate(*expr.args[0], inner), body, [&] { return certain(false); });
  const auto somewhere = [&](const Dfa& set) { return algebra_.exists(bound.tracks(), {bound.domain(), set}); };
  const Estimate has_witness = {somewhere(is_witness.may_hold),
                                algebra_.negation(somewhere(is_witness.surely_holds(algebra_)))};
  return is_universal ? negated(has_witness) : has_witness;
}

/// A call that is defined has its arguments in range, so the range only serves as a guard.
Estimate Estimator::call(const Expr& expr, const Environment& environment) {
  const Definition& definition = theory_.module.definitions[expr.index];
  if (definition.is_recursive || definition.automaton) return atom(expr, environment);
  const Terms given = compiler_.terms(expr.args, environment);
  const Linears args = values_of(given);
  Scope::Guard guard(compiler_.scope(), compiler_.operators().defined(given));
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!definition.variables[i].is_signed) guard.assume(compiler_.scope().is_natural(args[i]));
  }
  guard.assume(estimate(*definition.where, args).may_hold);
  return estimate(*definition.body, args);
}

/// One that is too costly to bound is left unknown, since the solution may not depend on it.
Estimate Estimator::atom(const Expr& expr, const Environment& environment) {
  Estimate found = unknown();
  const Work work = std::max(precision_ * atom_work, algebra_.budget().remaining() / 8);
  algebra_.attempt(work, [&] { found = by_unknowns(expr, environment); });
  return found;
}

Estimate Estimator::by_unknowns(const Expr& expr, const Environment& environment) {
  Unknowns unknowns(compiler_.scope(), compiler_.operators(), precision_);
  const std::optional<Dfa> value = if_expressible([&] {
    const Override lent = compiler_.use(unknowns);
    return compiler_.truth(expr, environment);
  });
  if (!value) return unknown();

  // One projection finds both: a bit for each value that some contents of the unknowns give.
  constexpr Output holds = 1;
  constexpr Output fails = 2;
  const auto as_bit = [](Output output) -> Output { return output == undefined ? 0 : output == yes ? holds : fails; };
  const Dfa values = algebra_.exists(unknowns.tracks(), {algebra_.map(*value, as_bit)});
  const auto having = [&](Output bit) {
    return algebra_.map(values, [&](Output bits) { return (bits & bit) != 0 ? yes : no; });
  };
  return {having(holds), having(fails)};
}

}  // namespace gameproof::automata
