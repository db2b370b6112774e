// Integer terms as polynomials. Their unknowns are the terms that are no number, sum or product.
#pragma once

#include "smt/terms/term.hpp"

namespace gameproof::smt {

inline bool is_product(Term term) { return term->kind == Kind::Product; }
/// The unknowns of a monomial, each as often as it is multiplied.
inline Terms factors_of(Term monomial) { return operands_of(Kind::Product, monomial); }
Terms monomials_of(Term polynomial);
/// Each once, in order of appearance.
Terms unknowns_of(const Terms& polynomials);
std::size_t degree_of(Term polynomial);
/// False if it has a product that was too large to be multiplied out.
bool is_multiplied_out(Term polynomial);
/// Unlike `*`, this multiplies out long sums too.
Term multiplied_out(Term a, Term b);

/// The monomials that have the unknown, divided by it.
Term cofactor_of(Term polynomial, Term unknown);
Term homogeneous_part(Term polynomial, std::size_t degree);
/// Without its constant and common factor, and with a positive first coefficient.
Term primitive_part(Term polynomial);
/// The polynomial that is not negative just where this one is not, with its constant rounded.
Term tightened(Term polynomial);

/// Values of unknowns, and perhaps of products. An unknown without one is 0, and a product is that of its factors.
using Valuation = TermMap<Integer>;
Integer value_of(Term polynomial, const Valuation& values);

/// Completing the square: `root * root + rest` is a multiple of a quadratic form, and `rest` has one unknown fewer.
struct CompletedSquare {
  Term root;
  Term rest;
};
/// Nothing if the form has no square of an unknown.
std::optional<CompletedSquare> complete_square(Term form);
/// The primitive linear form of whose square a quadratic form is a multiple, if there is one.
std::optional<Term> root_of(Term form);

/// `x * x - c * y * y`, for linear forms x and y.
struct PellForm {
  Term x;
  Integer c;
  Term y;
};
/// A multiple of the quadratic form, if that has a square and rank 2.
std::optional<PellForm> as_pell_form(Term form);

}  // namespace gameproof::smt
