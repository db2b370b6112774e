#include "lean/replay/ranges.hpp"

#include <algorithm>
#include <map>

#include "lean/rules/measures.hpp"
#include "smt/proof/proof.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::lean::replay {
namespace {

using smt::Lemma;
using smt::Property;

struct RangeClaims {
  std::map<DefinitionId, ClaimId> claims;
};

/// There the goal has the def's body, and what is assumed of the inner calls is the hypothesis.
smt::ProofStep as_induction(smt::ProofStep step, const smt::ProofStep& termination, ClaimId claim,
                            smt::TermStore& store) {
  smt::Refutation& refutation = step.refutation;
  const smt::Function function = {smt::Symbol::Definition, step.subject.index};
  for (smt::Instance& instance : refutation.instances) {
    if (instance.lemma == Lemma::NotNegative && instance.subject->function == function)
      instance.lemma = Lemma::Hypothesis;
  }
  // The equation says what the goal does, so that no core leaves it out.
  const smt::Term call = smt::call(store, function, refutation.constants, false);
  refutation.instances.push_back(
      {std::exchange(refutation.goal, store.truth(true)), Lemma::Equation, call, call->args});
  return {{Declaration::Kind::Claim, claim}, Property::Holds, std::move(refutation), termination.measure};
}

}  // namespace

ClaimId claim_not_negative(Development& development, DefinitionId definition) {
  std::map<DefinitionId, ClaimId>& claims = development.state<RangeClaims>().claims;
  if (claims.contains(definition)) return claims.at(definition);
  const auto* proof =
      dynamic_cast<const smt::SmtProof*>(&well_formedness_proof(development, smt::definition_declaration(definition)));
  smt::TermStore store(development.budget());
  smt::Derivation derivation = {proof == nullptr ? std::vector<smt::ProofStep>() : proof->derivation().steps};
  relocate(derivation, store);
  const auto range = std::ranges::find(derivation.steps, Property::IsNotNegative, &smt::ProofStep::property);
  const auto ends = std::ranges::find(derivation.steps, Property::Ends, &smt::ProofStep::property);
  const Definition& def = development.module().definitions[definition];
  if (range == derivation.steps.end() || ends == derivation.steps.end()) {
    throw NoProof("it is not shown in Lean that `" + def.name + "` is never negative");
  }

  Claim claim = {
      {.name = "range of " + def.name, .variables = def.variables, .where = def.where, .givens = def.givens}};
  claim.body =
      make(Op::LessEqual, {make_number(0), make_call(definition, Type::Integer, make_variables(def.variables))});
  const ClaimId id = development.add_step(std::move(claim));
  const auto induction = std::make_shared<smt::SmtProof>(smt::Derivation{{as_induction(*range, *ends, id, store)}});
  development.note_finding(id, {.verdict = Verdict::Proved, .method = Method::Induction, .proof = induction});
  return claims[definition] = id;
}

}  // namespace gameproof::lean::replay
