// Writing a vector as a sum of others with weights that are not negative.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"

namespace gameproof::lean::polynomials {

/// The entries that are not 0, each after its row.
using Column = std::vector<std::pair<std::size_t, Integer>>;

/// A natural weight for each column, such that their sum is negative in row 0, and 0 in the other rows.
/// The columns are chosen in floating point, so a solution may be missed; but the weights are exact.
std::optional<Values> cancelling_weights(const std::vector<Column>& columns, std::size_t rows, Budget& budget);

}  // namespace gameproof::lean::polynomials
