// For each kind of lemma that Z3 is told, the raw facts that Lean can prove. An instance need not follow from them
// word for word: the ground prover finds the rest. So a new kind needs one case in facts_for().
#pragma once

#include "lean/replay/induction.hpp"
#include "lean/replay/quantifiers.hpp"
#include "smt/proof/derivation.hpp"

namespace gameproof::lean::replay {

class Instances {
 public:
  /// Gives the witnesses of the refutation their symbols.
  Instances(Workbench& bench, Quantifiers& quantifiers, const Induction& induction, const smt::Derivation& derivation,
            const smt::Refutation& refutation);

  /// `core` has the instances that are in use. Throws NoProof if the lemma has no Lean form.
  Facts facts_for(const smt::Instance& instance, const smt::Refutation& core);

  /// That the claim is defined at these arguments. Z3's side takes that for granted where it gives a term a value
  /// outside its domain, and adds it to the hypothesis.
  Facts definedness(ClaimId claim, const smt::Terms& arguments);

 private:
  Fact claim_fact(ClaimId claim, const Raws& values);
  Facts equation_of(smt::Term call);
  Facts mex_equation(smt::Term grundy_call);
  Facts symmetries(smt::Term call);

  Workbench& bench_;
  Quantifiers& quantifiers_;
  const Induction& induction_;
  const smt::Derivation& derivation_;
  std::map<std::vector<std::string>, Fact> base_cases_;
};

}  // namespace gameproof::lean::replay
