// Scripts about polynomials alone. A call, a choice or a quotient in them is a plain unknown, which only weakens them.
#pragma once

#include "smt/solver/script.hpp"

namespace gameproof::smt {

/// Each product is a whole unknown of its own too, so that the query is linear.
Script write_monomial_script(const Module& module, const std::vector<ScriptLine>& lines);
/// Products are exact, and the unknowns real. `not p <= 0` is written as `p >= 1`, which is the same for integers.
Script write_real_script(const Module& module, const std::vector<ScriptLine>& lines);

}  // namespace gameproof::smt
