// Proofs with guessed hints: winning moves, and terms for `exists`.
#pragma once

#include "checker/claim_check.hpp"
#include "discovery/witnesses/witnesses.hpp"

namespace gameproof::checker {

/// A linear claim may well yield to discovery or to Z3 at length, so its witnesses are guessed only after those.
enum class Turn : std::uint8_t { Nonlinear, Linear };

/// Guesses hints, and asks Z3 with them. It does nothing unless the claim is open, may need some, and has this turn.
/// A declared claim keeps those that proved it. A discovered one does not, since a check will guess them again.
void try_with_witnesses(Engines& engines, ClaimCheck& check, Turn turn, Budget& budget);

/// None for a claim that needs lists or no witnesses. Requires that the claim's rules are well-formed.
/// It throws no LimitReached, and gives what it has when the work runs out.
discovery::GuessedHints guess_hints(Engines& engines, ClaimId claim, Budget& budget);

}  // namespace gameproof::checker
