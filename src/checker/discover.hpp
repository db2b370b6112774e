// Solves a game from its rules alone: guesses from tables, and proves the guess like any other claim.
#pragma once

#include <optional>

#include "checker/engines.hpp"
#include "checker/results.hpp"

namespace gameproof::checker {

struct Discovery {
  /// The last guess, as a claim appended to the module, and its verdict: Proved, or Bounded with the range and reason.
  std::optional<CheckedClaim> solution;
  std::string reason;  // Why there is no guess at all.
};

/// Requires a game that passed Engines::soundness(); an unsound one gets at best a Bounded guess.
/// Asks only the provers that the options allow, and adds a proved solution to the facts.
/// A spent budget gives the best answer so far. An interrupt or a RuleFault is passed on.
Discovery discover(Engines& engines, GameId game, evaluator::TableKind kind, Budget& budget);

}  // namespace gameproof::checker
