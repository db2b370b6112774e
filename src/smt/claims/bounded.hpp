// Claims over a bounded range. These give Bounded at best, never Proved.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

/// The equations at every position that the claim needs, in ranges that double until `up_to` or the budget's end.
Finding unroll_statement(Workspace& workspace, const Statement& statement, const Integer& up_to);
/// The smallest counterexample, if so few values come before this one that all can be evaluated.
std::optional<Values> first_failure_if_near(Workspace& workspace, const Statement& statement, const Values& known);
/// Arithmetic or induction among the values of at most `bits` bits, with exact circuits for the built-ins.
Finding check_in_bit_vectors(Workspace& workspace, const Statement& statement, unsigned bits);

}  // namespace gameproof::smt
