#include "lean/evaluation/evaluation.hpp"

#include <fmt/core.h>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/evaluation/normal_form.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

struct Allowance {
  double kernel_seconds = 0;
  double own_milliseconds = 0;
};

constexpr Allowance brief = {0.5, 300};
/// Beyond this the provers get their turn first, since earlier claims may spare the work.
constexpr Allowance moderate = {12, 3000};
constexpr Allowance full = {60, 10'000};
/// Tables are checked in parts, but the claim itself must fit in memory at once.
constexpr double most_microseconds_in_a_theorem = 15e6;

void rehearse(Compiler& compiler, Rehearsal& rehearsal, const Code& code) {
  Values slots;
  if (code.run(slots) == 0) throw NoProof("it is false");
  if (rehearsal.spent() > most_microseconds_in_a_theorem) throw NoProof("it has too many cases for Lean's kernel");
  compiler.complete_tables();
}

/// A theorem that states a true formula without variables, which speaks only of what the claim does.
std::string evaluate(Development& development, ClaimId claim, const ExprPtr& closed, Allowance allowance) {
  const ExprPtr formula = normal_form(development.module(), closed, 0);
  Rehearsal rehearsal(development, allowance.kernel_seconds);
  Compiler compiler(rehearsal);
  compiler.assert_true(formula);
  const Code trial = compiler.compile(formula, Context());

  // The evaluator stops at the first losing option only in a game that it knows to be well-formed.
  development.engines().obstacle(claim, development.budget());
  const Work work = development.engines().options().work(allowance.own_milliseconds);
  const auto outcome = within_limits([&] {
    Budget share = development.budget().share(work);
    const BudgetLoan loan(development.budget_slot(), &share);
    rehearse(compiler, rehearsal, trial);
  });
  if (outcome.stop) throw NoProof(fmt::format("it is too large to evaluate: {}", outcome.stop->what()));

  const Code code = compiler.compile(formula, Context());
  const std::string statement = development.term(formula);
  const std::string tests = typed(code.proof, applied("Eval.Tests", {statement, code.program}));
  return compiler.add_theorem("evaluated", ": " + statement,
                              applied("Eval.Tests.holds", {tests, "(by decide +kernel)"}));
}

/// `∃ bound, ∀ x, ... → x ≤ bound`, as far as a glance tells.
bool is_finite_range(const Expr& formula) {
  const auto is_bound = [&](const Expr& node) {
    return node.op == Op::LessEqual && is_slot(*node.args[1], formula.index);
  };
  return formula.op == Op::Exists && formula.args[1]->op == Op::Forall && contains(formula, is_bound);
}

/// Goes down to each finite range. What stands beside those is a claim of its own.
class RangeProver {
 public:
  RangeProver(Development& development, ClaimId claim) : development_(development), claim_(claim) {}

  std::string theorem(const ExprPtr& formula) {
    return compiler_.add_theorem("ranges", ": " + development_.term(formula), proof_of(formula, Context()));
  }

 private:
  std::string proof_of(const ExprPtr& formula, Context context) {
    const Exprs& args = formula->args;
    if (std::optional<std::string> proof = compiler_.prove_finite_range(formula, context)) return *proof;
    if (!contains(*formula, is_finite_range)) return by_other_means(formula, context);
    if (formula->op == Op::And) return conjunction_proof({proof_of(args[0], context), proof_of(args[1], context)});
    if (!is_one_of(formula->op, {Op::Implies, Op::Forall, Op::ForallIn})) throw NoProof("no end is found to a range");
    std::string names = formula->op == Op::Implies ? context.assume(args[0]) : context.enter(formula->bound[0], true);
    if (formula->op == Op::ForallIn) {
      names += " " + context.assume(make(Op::InList, {make_variable(formula->index, "member"), args[2]}));
    }
    return function(names, proof_of(args[1], context));
  }

  std::string by_other_means(const ExprPtr& formula, const Context& context) {
    Claim part;
    part.name = development_.module().claims[claim_].name;
    part.variables = signed_copies(context.variables());
    part.where = make(Op::And, mapped(context.facts(), &Fact::formula));
    part.body = formula;
    std::vector<std::string> arguments = slot_names(context.scope());
    if (!is_true(*part.where)) arguments.push_back(conjunction_proof(mapped(context.facts(), &Fact::proof)));
    return applied(development_.prove(part, development_.facts_for(claim_)), arguments);
  }

  Development& development_;
  ClaimId claim_;
  Rehearsal rehearsal_{development_, 0};
  Compiler compiler_{rehearsal_};
};

std::string prove_within(Development& development, ClaimId claim, Allowance allowance) {
  return development.add_proof(claim,
                               evaluate(development, claim, closure_of(development.module().claims[claim]), allowance));
}

std::string prove_finite_ranges(Development& development, ClaimId claim) {
  const ExprPtr formula = normal_form(development.module(), closure_of(development.module().claims[claim]), 0);
  if (!contains(*formula, is_finite_range)) throw NoProof("it speaks of no range");
  return development.add_proof(claim, RangeProver(development, claim).theorem(formula));
}

template <typename Prove>
std::optional<std::string> if_possible(const Prove& prove) {
  try {
    return within_limit(Limit::Size, prove);
  } catch (const NoProof&) {
    return std::nullopt;
  }
}

}  // namespace

std::string prove(Development& development, ClaimId claim) {
  return development.once(fmt::format("evaluation of {}", claim),
                          [&] { return prove_within(development, claim, full); });
}

std::optional<std::string> write_exhaustion(Development& development, ClaimId claim, const Finding& finding) {
  return finding.method == Method::Exhaustion ? std::optional(prove_within(development, claim, moderate))
                                              : std::nullopt;
}

std::optional<std::string> prove_briefly(Development& development, ClaimId claim) {
  const std::optional<std::string> theorem = if_possible([&] { return prove_within(development, claim, brief); });
  return theorem ? theorem : if_possible([&] { return prove_finite_ranges(development, claim); });
}

std::optional<std::string> prove_at_length(Development& development, ClaimId claim) {
  return if_possible([&] { return prove(development, claim); });
}

std::string refute(Development& development, ClaimId id, const Values& counterexample) {
  const Claim& claim = development.module().claims[id];
  const Exprs values = mapped(counterexample, [](const Integer& value) { return make_literal(value); });
  Exprs parts = range_conditions(claim.variables, values, 0);
  if (!is_true(*claim.where)) parts.push_back(substitute(claim.where, values, 0));
  parts.push_back(denial(substitute(claim.body, values, 0)));

  std::string instance;
  try {
    instance = evaluate(development, id, make(Op::And, parts), full);
  } catch (const NoProof& failure) {
    // The provers may know the values from the claims before this one.
    Claim fails;
    fails.name = claim.name + "_fails";
    fails.body = make(Op::And, parts);
    try {
      instance = development.prove(fails, development.facts_for(id));
    } catch (const NoProof&) {
      throw failure;
    }
  }
  std::vector<std::string> proofs = components(instance, parts.size());
  const std::string denies = proofs.back();
  proofs.pop_back();
  const std::vector<std::string> terms = mapped(values, [&](const ExprPtr& value) { return development.term(value); });
  return development.add_theorem("refutation", fmt::format(": ¬ ({})", development.proposition(claim)),
                                 function("holds", applied(denies, {applied("holds", concatenated(terms, proofs))})));
}

}  // namespace gameproof::lean::evaluation
