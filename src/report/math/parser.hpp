// Reads the common part of LaTeX's mathematics. Whatever is not in the tables of signs and commands is a fault.
#pragma once

#include <cstddef>
#include <string_view>
#include <variant>

#include "report/math/scanner.hpp"
#include "report/math/tree.hpp"

namespace gameproof::report {

/// In bytes. A longer formula could be wider than TeX can measure.
inline constexpr std::size_t longest_formula = 1000;

/// `source` is what stands between the dollar signs. The tree is a row, and TeX can typeset it.
std::variant<MathNode, MathFault> parse_math(std::string_view source);

}  // namespace gameproof::report
