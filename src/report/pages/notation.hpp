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

/// Explains the less familiar symbols that these expressions use.
List legend(const Exprs& expressions);

}  // namespace gameproof::report
