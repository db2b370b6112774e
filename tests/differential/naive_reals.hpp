// The naive interpreter's `floor` and `ceil` of a term with `sqrt` or `phi` in it.
#pragma once

#include <functional>
#include <optional>

#include "core/expr.hpp"

namespace gameproof::differential {

using IntegerValue = std::function<Integer(const Expr&)>;

/// `rounding` is as it was written, and `value` gives its integer parts. Empty where it is undefined.
std::optional<Integer> round_naively(const Expr& rounding, const IntegerValue& value);

}  // namespace gameproof::differential
