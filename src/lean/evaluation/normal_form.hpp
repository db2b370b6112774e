// Terms in the few shapes that have programs. Each is the same to Lean, by definition, as the term that it came from.
#pragma once

#include <cstddef>

#include "core/module.hpp"

namespace gameproof::lean::evaluation {

/// Defs and abbreviations are written out, operators take two arguments, and `>`, `>=` and `!=` are gone. Every bound
/// variable is signed, with its range as a condition. `forall` and `exists` bind one variable each and have no `where`.
ExprPtr normal_form(const Module& module, const ExprPtr& expr, std::size_t scope);

/// The claim's proposition, before normal_form().
ExprPtr closure_of(const Claim& claim);

}  // namespace gameproof::lean::evaluation
