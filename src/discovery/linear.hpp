// Guesses Boolean combinations of linear inequalities and remainders.
#pragma once

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// A formula that holds at the points labelled 1 and at no other point of the cloud; null if none was found.
ExprPtr guess_linear(const Cloud& cloud, Budget& budget);

}  // namespace gameproof::discovery
