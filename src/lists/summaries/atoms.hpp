// The conditions from which invariants are guessed.
#pragma once

#include "lists/summaries/abstraction.hpp"

namespace gameproof::lists {

/// The summaries of one strand, for any values of the terms that they hold fixed.
struct Vocabulary {
  std::vector<Summary> summaries;  // With parameters in place of those terms.
  Exprs parameters;
  Exprs arguments;  // What each parameter stands for.

  /// The summaries' variables, then the parameters.
  Exprs columns() const;
};
Vocabulary vocabulary_of(Terms& terms, const Abstraction& abstraction, std::size_t strand);
Vocabulary vocabulary_of(Terms& terms, const Strand& strand, std::vector<Summary> summaries);

struct Atom {
  ExprPtr formula;  // About the columns.
  int weight = 1;   // Light atoms are preferred.
};
/// Thresholds, parities and comparisons of the columns, and the folds' own conditions and maps at the columns.
std::vector<Atom> atoms_of(Terms& terms, const Strand& strand, const Vocabulary& vocabulary);

/// The comparisons and other conditions that the connectives in `expr` join, or that its `if`s ask.
Exprs conditions_in(const ExprPtr& expr);

}  // namespace gameproof::lists
