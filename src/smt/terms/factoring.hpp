// Dividing and factoring polynomials, whose unknowns are the atoms of a term.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

using Factors = std::pair<Term, Term>;

/// The k that leaves the least `n - k * divisor`, by long division in whole numbers. 0 if the divisor is a number.
Term polynomial_quotient(Term n, Term divisor);
/// Some ways to write it as a product, each in one order. The first factor is a number above 1, an atom or a short
/// linear term.
std::vector<Factors> factorisations(Term n);
std::vector<Factors> in_both_orders(std::vector<Factors> products);
/// The factors of its monomials, each once.
Terms unknowns_of(Term polynomial);
/// Whether one of its monomials is a product.
bool has_product(Term polynomial);

}  // namespace gameproof::smt
