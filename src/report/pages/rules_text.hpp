// A game's rules in words, as far as they go beyond its moves: who plays, how play ends, and what is scored.
#pragma once

#include "core/module.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// Adds the players, the scores and the endings of a declared game. Gives the sentences on having no move and on
/// endless play, with which the caller's next paragraph opens.
Text add_rules(Blocks& blocks, const Module& module, GameId id);

}  // namespace gameproof::report
