// One-step changes to a declaration: mutants, which probably mean something else, and simpler forms for shrinking.
#pragma once

#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof::differential {

/// The text of the declaration with one constant, operator or guard changed, in every way.
std::vector<std::string> mutants(const Module& module, Declaration declaration);
/// The text of the declaration with one rule dropped, or one expression replaced by a part of it or a small constant.
std::vector<std::string> simplifications(const Module& module, Declaration declaration);
/// Empty for a player, whom a game declares, and for a given that is declared with the one before.
std::string text_of(const Module& module, Declaration declaration);
/// The text of each declaration, in order.
std::vector<std::string> declaration_texts(const Module& module);

}  // namespace gameproof::differential
