// The axioms of divisibility, primes and powers. instantiation/divisibility.hpp chooses their instances.
#pragma once

#include "smt/theory/lemmas.hpp"

namespace gameproof::smt {

/// They are among axioms() too.
std::span<const Axiom> number_theory_axioms();
/// An instance of the one with this name. `subject` is the term that called for it.
Instance number_theory_lemma(std::string_view name, Term subject, const Terms& arguments);

/// The primes that divide a positive number, as far as trial division finds them.
Values small_prime_factors(Integer n);

}  // namespace gameproof::smt
