// Hints from the syntax about which base a formula has in mind. What follows from them is checked when it is compiled.
#pragma once

#include <cstdint>
#include <optional>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::automata {

/// The value of a number, or of a const that is one.
std::optional<Integer> plain_constant(const Module& module, const Expr& expr);

/// The base b for which `roots` use the variable in a slot as b ^ variable, or as the place of a digit; or 0.
std::uint32_t exponent_base(const Module& module, const Exprs& roots, std::size_t slot, Budget& budget);

}  // namespace gameproof::automata
