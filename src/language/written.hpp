// Finds the way back from a lowered module to the declarations that the user wrote, where givens are in play.
#pragma once

#include <vector>

#include "core/module.hpp"

namespace gameproof::language {

inline const Module& as_written(const Module& module) { return module.written ? *module.written : module; }

/// Open or fixed.
bool is_given(const Module& module, Declaration declaration);
/// Whether it is a given that shares the declaration of the one before.
bool continues_given(const Module& module, Declaration declaration);
/// The givens that one `given` declares, in order.
std::vector<DefinitionId> group_of(const Module& module, DefinitionId given);

/// Whether the file declares it, and lowering has put givens before its variables and into its `where`.
bool has_gained_givens(const Module& module, Declaration declaration);

/// Module::order, with the givens that it needs and what those and the written declarations use. Nothing calls a
/// given after lowering, so an excerpt that was chosen by its calls lacks them.
std::vector<Declaration> order_with_givens(const Module& module);

}  // namespace gameproof::language
