// Universal statements, and E-matching: choosing their variables so that a pattern becomes a given term.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// A proved claim, or the induction hypothesis.
struct Universal {
  std::optional<ClaimId> fact;
  Terms variables;
  Term statement;
  Terms patterns;  // The triggers: calls in it that are worth matching.
};

Universal universal_of(Theory& theory, ClaimId claim);

/// Values for the variables that may make each difference 0. Some may still have variables.
Terms solve_for(const Terms& variables, Terms differences);
/// Each way, up to a few, of giving the variables that remain in `values` one from `spare`. Namesakes come first.
std::vector<Terms> complete(const Terms& variables, const Terms& values, const Terms& spare);

struct Match {
  Terms values;
  Term formula;
};

/// Instances in which a pattern becomes `target`. Variables that this leaves open take values from `spare`.
std::vector<Match> match(const Universal& universal, Term target, const Terms& spare);
/// Instances whose values all come from `spare`.
std::vector<Match> guess(const Universal& universal, const Terms& spare);

}  // namespace gameproof::smt
