// A formula's tree in each format.
#pragma once

#include <cstdint>
#include <string>

#include "report/math/tree.hpp"

namespace gameproof::report {

/// GitHub's has no backtick and no bar, so it can stand in a code span in a table.
enum class TexDialect : std::uint8_t { Latex, GitHub };

/// For math mode, on one line. A row is written without braces around it.
std::string to_tex(const MathNode& node, TexDialect dialect);

/// A whole `math` element, in the MathML that browsers set without a script.
std::string to_mathml(const MathNode& formula, bool is_display);

}  // namespace gameproof::report
