// Reading through the ways in which one statement can be spelt.
#pragma once

#include "smt/instantiation/matching.hpp"

namespace gameproof::smt {

/// The conditions without which the statement says nothing.
Terms guards_of(Term statement);

/// The values, with those variables that remain in them fixed where the guards leave no choice: by an equation, or as
/// the quotient q in `m * q + r` with r below m.
Terms fixed_by_guards(const Universal& universal, const Terms& values);

/// With the variables that an equation among the guards fixes put in terms of the others.
Universal without_equations(Universal universal);

/// With `win` and `lose` for each comparison of a Grundy value that asks no more than who wins.
Term with_outcomes(Theory& theory, Term formula);
/// The same, patterns included. It is unchanged unless that removes all its Grundy values.
Universal with_outcomes(Theory& theory, Universal universal);
bool has_grundy_value(Term formula);

}  // namespace gameproof::smt
