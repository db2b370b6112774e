// Decoded .game text to a module. Each declaration is parsed and resolved before the next is read.
#pragma once

#include <string_view>

#include "language/reader.hpp"
#include "language/reporter.hpp"

namespace gameproof::language {

void read_game_text(std::string_view text, const Settings& settings, Module& module, Reporter& reporter);

}  // namespace gameproof::language
