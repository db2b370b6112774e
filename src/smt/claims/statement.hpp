// A claim as terms, with the facts and the inductions that may prove it.
#pragma once

#include "core/finding.hpp"
#include "smt/instantiation/refutations.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {

struct Statement {
  Statement(Theory& theory, ClaimId claim_id, const std::vector<ClaimId>& relevant_facts);
  Declaration declaration() const { return {Declaration::Kind::Claim, id}; }
  Term fails() const { return is_undefined || is_false; }

  ClaimId id;
  const Claim& claim;
  Terms constants;
  Term is_admitted;
  Term is_false;      // It is admitted, and its body does not hold.
  Term is_undefined;  // Where this holds, is_false means nothing.
  std::vector<Universal> facts;
  Hints hints;  // Those that can be used.
  Wording wording;
  std::vector<Universal> facts_on_rules;  // Further ones, on terms that only the rules or the defs mention.
};

/// The claim holds wherever `measure` is smaller than at the statement's constants.
struct Induction {
  std::string name;  // "induction on `a + b`".
  Terms measure;
  Universal hypothesis;
};

/// Requires that the claim is defined throughout `scope`.
/// The likeliest first. `scope` restricts the hypothesis further, and is in terms of the statement's constants.
std::vector<Induction> inductions(Theory& theory, const Statement& statement, Term scope);
/// Those whose hypothesis is that the claim is defined. None unless that depends on a recursive def or on a draw.
std::vector<Induction> definedness_inductions(Theory& theory, const Statement& statement);

/// Refuted or Undefined at the values, which must be a counterexample.
Finding counterexample(Workspace& workspace, const Statement& statement, const Values& values, bool is_smallest);

}  // namespace gameproof::smt
