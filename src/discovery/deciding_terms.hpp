// Finds one term in several coordinates that decides the value of a position, such as `floor((goal - 1) / p)`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// A map from positions to shorter ones: the coordinates that are kept, and then the term.
struct DecidingTerm {
  ExprPtr term;                   // Not negative at any position of the table.
  std::vector<std::size_t> kept;  // The axes that it does not speak of.
  /// A way back: each coordinate, over the variables of the shorter position. One that the term speaks of is the last
  /// variable plus a constant, and the others of these are numbers.
  Exprs section;
};

/// The shortest first. The last variable of their sections has this name. Requires a sample without negatives.
std::vector<DecidingTerm> deciding_terms(const Sample& sample, const std::string& name, Budget& budget);

}  // namespace gameproof::discovery
