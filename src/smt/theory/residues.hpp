// Cases modulo the divisors of the rules.
//
// Written plainly, the options of n + 1, n + 2, ... are floor((n + 1) / 3), floor((n + 2) / 3), ..., and the solver
// must find out by integer arithmetic which of these are equal. Told by cases of the digit n % 3, each is floor(n / 3)
// plus a number, so neighbours share their options. What is left is a Boolean problem, in which the solver splits on a
// digit only where that matters.
#pragma once

#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// Whether the call's equation divides its arguments by small numbers, and has no quantifier.
bool divides_arguments(Theory& theory, Term user_call);
/// An equivalent formula, with its quotients and remainders told by cases of digits.
Term by_residues(Term formula);
/// The call's equation in that form.
Term equation_by_residues(Theory& theory, Term user_call);

/// Values in a row for the one variable of a quantifier.
struct Run {
  Terms values;
  bool is_whole = false;  // Whether its body is false at all others.
};
/// All of them, if they are at most a few hundred. Otherwise the first few, if they start at an unknown.
Run run_of(Term quantifier);

/// Whether it is a remainder by a small prime.
bool is_digit(Term term);
/// For x % p and x % q: that dividing by p and then by q tells the same of x as the other way round.
Instances digit_lemmas(Term digit, Term other);

}  // namespace gameproof::smt
