// Claims and definitions in mathematical notation, set in Unicode so that no page needs a script or a font.
#pragma once

#include <optional>

#include "core/module.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// Queries about any game but `nearest` carry its name as a subscript.
Formula formula(const Module& module, const Claim& claim, std::optional<GameId> nearest);
/// Requires a body.
Formula formula(const Module& module, const Definition& definition, std::optional<GameId> nearest);

/// Of open givens that are declared together. `where` is as written.
Formula given_formula(const Module& module, const std::vector<Variable>& givens, const Expr& where);

/// Explains the less familiar symbols that these expressions use.
Bullets legend(const Module& module, const Exprs& expressions, bool has_lists);

}  // namespace gameproof::report
