// Steps that keep a set of formulas satisfiable, and bring it nearer to what has summaries.
#pragma once

#include "lists/terms/terms.hpp"

namespace gameproof::lists {

/// An `exists` as its condition at new variables; null for any other formula.
ExprPtr witnessed(Terms& terms, const ExprPtr& formula);
/// The cases of which the formula says that one holds; none if it is no disjunction.
Exprs cases_of(const ExprPtr& formula);
/// Whether some part of this conjunction gives a list variable a value, or asks for a list to exist.
bool fixes_a_list(const ExprPtr& formula);

Exprs replaced(Terms& terms, const Exprs& formulas, const Bindings& bindings);

/// Splits conjunctions, names the lists that are said to exist, puts patterns such as `l ++ [x] ++ r` in the place of
/// the lists that they equal, and cuts a list at a place that is asked about.
Exprs normalised(Terms& terms, Exprs hypotheses);

/// That each number below a `mex` is a member, said of the other `mex`es and of the terms that are sought in a list.
Exprs members_below_mex(const Exprs& hypotheses);

/// List variables that are said to have one length, in groups of two or more.
std::vector<Exprs> equally_long(const Exprs& hypotheses);

/// That `place` is less than the length of `list`, a variable, if the formula says so; otherwise null.
ExprPtr list_longer_than(const Expr& formula, const Expr& place);

}  // namespace gameproof::lists
