// Hints from the syntax about which base a formula has in mind. What follows from them is checked when it is compiled.
#pragma once

#include <optional>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::automata {

/// The value of a number, or of a const that is one.
std::optional<Integer> plain_constant(const Module& module, const Expr& expr);

/// The greatest c for which `k ^ (c * j)` is read as a place in base k ^ c.
inline constexpr int greatest_slope = 10;

/// Set for a variable j that is held as the weight of place j in this numeration.
using Exponent = std::optional<Numeration>;
/// The j of such a weight.
Integer place_of(const Integer& weight, Numeration numeration, Budget& budget);

/// Set if `roots` use the variable in a slot in a power of a constant, as the place of a digit, or in `fib`.
Exponent use_as_exponent(const Module& module, const Exprs& roots, std::size_t slot, Budget& budget);

}  // namespace gameproof::automata
