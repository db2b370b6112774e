// That a game or def with lists has exactly one meaning.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Its rules are defined, each position has finitely many options, and play ends. Throws NoProof.
ProofPtr show_game_well_formed(Session& session, GameId id);

/// Its recursion ends. Throws NoProof.
ProofPtr show_definition_well_formed(Session& session, DefinitionId id);

/// Lexicographic lists of terms, from the likeliest on.
std::vector<Exprs> guessed_measures(Terms& terms, const Exprs& variables);

/// Each term that falls is not negative before it does, so the order is well-founded.
ExprPtr is_lower(Terms& terms, const Exprs& after, const Exprs& before);

}  // namespace gameproof::lists
