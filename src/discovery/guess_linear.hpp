// Guesses Boolean combinations of linear inequalities and remainders.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// A formula that holds at the points labelled 1 and at no other point of the dataset; null if none was found.
ExprPtr guess_linear(const Dataset& data, Budget& budget);

}  // namespace gameproof::discovery
