// Which lengths a `where` leaves to its lists.
#pragma once

#include <optional>
#include <vector>

#include "evaluator/evaluator.hpp"
#include "lists/fixed_length/layout.hpp"

namespace gameproof::lists::fixed {

/// Some variables and their condition.
struct Declared {
  const std::vector<Variable>& variables;
  ExprPtr where;
  std::size_t givens = 0;  // So many of the first variables may be given a value.
  evaluator::Box outer;    // The slots before the variables.
};

/// Layouts outside which the `where` is false, and not undefined, in lexicographic order. With `longest`, that
/// holds only for lists up to this length. Empty if a length has no known bound, or there are too many layouts.
std::optional<std::vector<Layout>> possible_layouts(const Declared& declared, std::optional<std::size_t> longest,
                                                    evaluator::Evaluator& evaluator, Budget& budget);

}  // namespace gameproof::lists::fixed
