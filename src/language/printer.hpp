// Core to text: tidy .game source that reads back with the same meaning.
#pragma once

#include <optional>
#include <string>

#include "core/module.hpp"

namespace gameproof::language {

/// On one line. Queries about any game but `nearest` are qualified with its name.
std::string print(const Module& module, const Expr& expr, std::optional<GameId> nearest = std::nullopt);
/// With its `##` text and a closing line break.
std::string print(const Module& module, Declaration declaration);
std::string print(const Module& module);

}  // namespace gameproof::language
