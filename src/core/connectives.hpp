// `and`, `or` and `not` in their simplest form: nested ones are flattened, and `true` and `false` are folded.
#pragma once

#include "core/expr.hpp"

namespace gameproof {

/// A constant that decides the whole drops the other parts, and with them any term that is undefined.
ExprPtr all_of(const Exprs& parts);
ExprPtr any_of(const Exprs& parts);
ExprPtr negation(const ExprPtr& formula);

}  // namespace gameproof
