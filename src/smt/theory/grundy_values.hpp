// What the definition of a Grundy value gives beyond its equation: the smaller values occur, and so bound it.
#pragma once

#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// Every value below a Grundy value is reached. These are the instances at the values that the goal compares it with.
Instances smaller_value_lemmas(Theory& theory, Term grundy_call, Term goal);
/// And these at 1, 2, ..., up to the small numbers that the statements compare any value of the game with. None where
/// the moves are listed, since the equation then has them.
Instances small_value_lemmas(Theory& theory, Term grundy_call, const Terms& statements);
/// Whether an inequality of the goal asks for the Grundy value to be large.
bool needs_upper_bound(Term goal, Term grundy_call);

/// The terms that tell a step's options apart: at most two.
using KeysOf = Terms (*)(const Step&);
std::vector<KeysOf> ways_to_count(const std::vector<Step>& steps);
/// The m of a guard `key % m == r`, which puts the key's values m apart, or else 1.
Integer stride_of(Term key, Term is_legal);
/// That a Grundy value is at most the number of options. None where the moves are listed, since the equation then says
/// so.
Instances option_count_lemmas(Theory& theory, Term grundy_call);

}  // namespace gameproof::smt
