// Shows from the form of the rules that the order of a list coordinate cannot matter.
#pragma once

#include <vector>

#include "evaluator/context.hpp"

namespace gameproof::evaluator {

/// The list coordinates that can be reordered without changing whether a tuple is a position, whether its rules are
/// defined, or what its options are, apart from the order of that coordinate in them. Absence shows nothing.
std::vector<std::size_t> order_free_coordinates(const Context& context, const Game& game);

}  // namespace gameproof::evaluator
