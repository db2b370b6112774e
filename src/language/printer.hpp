// Core to text: tidy .game source that reads back with the same meaning.
//
// An expression is printed as the user wrote it if it is just as lowering left it. One that was built from such parts
// is printed wholly in its lowered form, since the `let`s that the parts stood under are not in it.
// The givens that lowering passes to calls and positions are never shown there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof::language {

/// What the user wrote for `expr`, if that can stand where just these variables are in scope; otherwise `expr`.
const Expr& written_form(const Expr& expr, const std::vector<std::string>& variables);

/// On one line. A part of a `let`'s body keeps the `let`'s name. Queries about any game but `nearest` are qualified
/// with its name.
std::string print(const Module& module, const Expr& expr, std::optional<GameId> nearest = std::nullopt);
/// With its `##` text and a closing line break. A given comes with those that are declared together with it.
std::string print(const Module& module, Declaration declaration);
std::string print(const Module& module);
/// One line for each. Of a declared claim, those that the file gives.
std::vector<std::string> print_hints(const Module& module, ClaimId claim);
/// Other hints over the claim's variables, as a user would write them after it.
std::vector<std::string> print_hints(const Module& module, ClaimId claim, const Hints& hints);

}  // namespace gameproof::language
