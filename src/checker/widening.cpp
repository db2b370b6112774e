#include "checker/widening.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// The body, then each of its directions.
Exprs weakenings(const ExprPtr& body) {
  if (body->op == Op::Equal) return {body, make(Op::LessEqual, body->args), make(Op::GreaterEqual, body->args)};
  if (body->op != Op::Iff) return {body};
  return {body, make(Op::Implies, body->args), make(Op::Implies, {body->args[1], body->args[0]})};
}

/// That the positions which the sides of the body ask about are in their games.
Exprs position_conditions(const Module& module, const Claim& claim) {
  Exprs conditions;
  for (const ExprPtr& side : concatenated({claim.body}, claim.body->bound.empty() ? claim.body->args : Exprs())) {
    if (!value_asked_by(side->op) || side->args[0]->op != Op::Tuple) continue;
    const ExprPtr& where = module.games[side->index].where;
    conditions = concatenated(conditions, conjuncts(substitute(where, side->args[0]->args, claim.variables.size())));
  }
  return conditions;
}

bool has_same(const Exprs& conditions, const ExprPtr& wanted) {
  return std::ranges::any_of(conditions, [&](const ExprPtr& condition) { return same(*condition, *wanted); });
}

}  // namespace

std::vector<std::vector<Claim>> widenings(const Module& module, const Claim& claim) {
  const Exprs needed = position_conditions(module, claim);
  const Exprs optional = filtered(conjuncts(claim.where), [&](const ExprPtr& condition) {
    return !is_true(*condition) && !has_same(needed, condition);
  });
  return mapped(optional, [&](const ExprPtr& dropped) {
    const Exprs kept = filtered(optional, [&](const ExprPtr& condition) { return condition != dropped; });
    const Head head = {.name = claim.name + "_in_general",
                       .variables = claim.variables,
                       .where = all_of(concatenated(needed, kept)),
                       .givens = claim.givens};
    return mapped(weakenings(claim.body), [&](const ExprPtr& body) { return Claim{head, ClaimKind::Lemma, body}; });
  });
}

}  // namespace gameproof::checker
