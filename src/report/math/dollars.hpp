// Finds what the dollar signs in a paragraph of `##` text mean.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "report/math/scanner.hpp"
#include "report/math/tree.hpp"

namespace gameproof::report {

/// With neither a formula nor a fault, it is `\$`.
struct DollarSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool is_display = false;
  std::optional<MathNode> formula;
  std::optional<MathFault> fault;  // Its place is in the paragraph.
};

/// In order. Code between backticks has none. A formula has no space just inside a single `$`, and no digit just
/// after it, so that prices are left alone.
std::vector<DollarSpan> dollar_spans(std::string_view paragraph);

}  // namespace gameproof::report
