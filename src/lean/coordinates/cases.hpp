// Makes a condition on coordinates read as if it were written by hand, which the provers need. What the condition
// determines is put in the place of a variable, and a move that takes from some heaps gets a case for each set of them.
#pragma once

#include <string>
#include <vector>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// Its terms are in the outer variables, followed by its own.
struct Case {
  std::vector<Variable> variables;
  Exprs values;         // Of all the variables that it is a case of, from the outer ones on.
  ExprPtr where;        // Without the ranges.
  ExprPtr premise;      // With them.
  std::string theorem;  // `∀ outer variables, premise → condition at the values`.
};

struct Cases {
  std::vector<Case> all;
  /// `∀ outer variables, condition → ∀ C, (for each case, ∀ its variables, premise → C values) → C variables`, where C
  /// does not take the outer ones.
  std::string cover;
};

/// The variables follow `outer` integers, and the condition has their ranges among its conjuncts. Those at the places
/// `amounts` may be split into 0 and more.
Cases cases_of(Development& development, std::size_t outer, const std::vector<Variable>& variables,
               const ExprPtr& condition, const std::vector<std::size_t>& amounts = {});

/// `(x2 x3 : Int)` for the slots from `first` to before `end`, after a space. Nothing if there are none.
std::string integer_binders(std::size_t first, std::size_t end);

}  // namespace gameproof::lean
