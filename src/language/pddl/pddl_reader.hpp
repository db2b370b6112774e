// Decoded PDDL text to a module of one game. docs/pddl.md describes the dialect.
#pragma once

#include <string_view>

#include "core/module.hpp"
#include "language/reporter.hpp"

namespace gameproof::language::pddl {

void read_domain(std::string_view text, Module& module, Reporter& reporter);

}  // namespace gameproof::language::pddl
