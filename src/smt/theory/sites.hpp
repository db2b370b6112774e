// The places in an expression that may be undefined, or call a def, with the guards under which each is reached.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

struct Site {
  const Expr* expr = nullptr;
  Terms variables;  // Of the quantifiers around it.
  Term is_reached;
  Term is_defined;
  Terms args;  // Of a call.
};

/// Adds the sites of `expr`, which is evaluated where `guard` holds.
void add_sites(Theory& theory, const Expr& expr, const Terms& scope, Term guard, std::vector<Site>& sites);
/// Those of a `where` and of the body that it guards, which may be null.
std::vector<Site> sites_of(Theory& theory, const Head& head, const ExprPtr& body, const Terms& values);
/// That some site is reached and is undefined.
Term is_undefined(TermStore& store, const std::vector<Site>& sites);
/// What the operator at a site asks of its arguments: "the divisor must be positive".
std::string requirement(const Expr& expr);

}  // namespace gameproof::smt
