// Linear inequalities that are too dense to eliminate, by way of their rational solutions.
#pragma once

#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "lean/ground/forms.hpp"

namespace gameproof::lean::ground {

/// One of the three is set.
struct Search {
  Parts contradiction;        // Multiples of the rows, by their places, that add up to a positive number.
  Parts values;               // A solution, for the variables that the rows have.
  std::optional<Form> split;  // A row that may hold or fail, where either case has more to go on.
};

Search search_by_simplex(const std::vector<Form>& rows, std::size_t variables, Budget& budget);

}  // namespace gameproof::lean::ground
