// What a claim speaks of, once the defs that it calls are counted in.
#pragma once

#include "core/module.hpp"

namespace gameproof {

/// Its `where` and body, and the expressions of each def that it uses, directly or not.
Exprs terms_through_definitions(const Module& module, const Claim& claim);

}  // namespace gameproof
