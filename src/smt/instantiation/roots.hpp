// Guesses at the solutions of an equation in one variable. They may be a little off, or plain wrong.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// Terms near which `term` is 0.
void add_roots(Term term, Term variable, Terms& roots);
/// For a comparison of a remainder: the solutions nearest to each bound that the other comparisons give.
void add_residues(Term comparison, Term variable, const Terms& comparisons, Terms& roots);

}  // namespace gameproof::smt
