// Quantifiers. Small ranges are written out; what is left is an atom that instantiation gives its meaning.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// One way to meet a condition.
struct Case {
  Terms values;     // Of the original variables.
  Terms variables;  // Those that are still free.
  Term condition;
};

/// Cases that together cover the condition, with as many variables fixed as a small number of cases allows.
std::vector<Case> split_cases(const Terms& variables, Term condition);

Term exists(const Terms& variables, Term body);
/// The sum of `value` where the condition holds. Arbitrary if that is at infinitely many places.
Term total(const Terms& variables, Term where, Term value);

}  // namespace gameproof::smt
