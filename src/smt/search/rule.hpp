// Universal statements, and matching: choosing their variables so that they speak of a given term.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// A proved claim, or the induction hypothesis.
struct Rule {
  std::optional<ClaimId> fact;
  Terms variables;
  Term statement;
  Terms patterns;  // Calls in it that are worth matching.
};

Rule fact_rule(Theory& theory, ClaimId claim);

struct Instance {
  Terms values;
  Term formula;
};

/// Instances in which a pattern becomes `target`. Variables that this leaves open take values from `spare`.
std::vector<Instance> match(const Rule& rule, Term target, const Terms& spare);
/// Instances whose values all come from `spare`.
std::vector<Instance> guess(const Rule& rule, const Terms& spare);

}  // namespace gameproof::smt
