// Terms that are typed on the command line, read against a module. These give the lowered term, or null after an error.
#pragma once

#include <optional>
#include <string_view>

#include "core/module.hpp"
#include "language/reporter.hpp"

namespace gameproof::language {

/// One integer or list without variables. It may use the definitions of `context`.
ExprPtr read_term_text(std::string_view text, const Module& context, Reporter& reporter);
/// One integer over the variables of a game of `context`. It may also ask about the games.
ExprPtr read_term_text(std::string_view text, const Module& context, GameId game, Reporter& reporter);
/// An integer, a truth value or a list without variables. A query without a game's name is about `game`.
ExprPtr read_closed_text(std::string_view text, const Module& context, std::optional<GameId> game, Reporter& reporter);

}  // namespace gameproof::language
