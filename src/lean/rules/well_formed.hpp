// That games end and have finitely many options, and that recursive defs obey their equations.
// Each function gives the name of a theorem, or throws NoProof.
#pragma once

#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// `∀ givens, G.Ends`, or another property; of `G.sum` if the demand says so. A game that splits heaps has only that.
std::string theorem_of(Development& development, const GameDemand& demand);
/// `∀ givens, G.Decisive`, or the same of `G.sum`. Requires a game without draws.
std::string decisive_theorem(Development& development, GameId game, bool is_of_sum);

/// `∀ variables, ranges → where → f variables = body`, with `↔` for truth values. Requires a recursive def.
std::string equation_theorem(Development& development, DefinitionId definition);
/// `∀ variables, admits() → f variables = body`, also for truth values.
std::string step_theorem(Development& development, DefinitionId definition);
/// `∀ g, (∀ variables, f variables = g variables ∨ admits() ∧ g variables = the body with g) → ∀ variables, f variables
/// = g variables`.
std::string uniqueness_theorem(Development& development, DefinitionId definition);
/// What termination_text() states. Requires a recursive def.
std::string termination_theorem(Development& development, DefinitionId definition);

}  // namespace gameproof::lean
