// Where each built-in and question is defined, given that its arguments are.
#pragma once

#include <vector>

#include "core/module.hpp"

namespace gameproof::lean {

/// That the term is not negative, nor any member of a list. It is `true` where the term's form shows that.
ExprPtr is_natural(const ExprPtr& term, const std::vector<Variable>& scope);

/// `true` for most operators, and for a call, whose domain is that of its def.
ExprPtr domain_of(const Module& module, const Expr& node, const std::vector<Variable>& scope);

}  // namespace gameproof::lean
