// Powers of the base at hand, whose exponent counts digits: their graphs, comparisons of exponents, and division by
// them.
#pragma once

#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

/// Requires base k.
Meaning meaning_of_powers(Steps& steps, const Expr& expr);

}  // namespace gameproof::lean::machines
