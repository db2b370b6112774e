// The theorem of Guy and Smith as a proof rule. docs/periods.md states and proves it.
#pragma once

#include <optional>
#include <string>

#include "lists/proof.hpp"
#include "lists/workshop.hpp"
#include "periods/sequence.hpp"

namespace gameproof::periods {

/// Whether the rule may speak of these values: the game has one natural coordinate, and the value of a heap depends
/// only on the set of its options' values, which those of their heaps give. So a game that splits needs Grundy values.
bool is_in_scope(const Game& game, ValueKind kind);
/// The most heaps that a move leaves, or 1. Requires a game that is in scope.
std::size_t most_heaps(const Game& game);

/// A period, and the heap from which an induction takes over from the table.
struct Window {
  Period period;
  std::uint64_t threshold = 0;
  /// Whether n and n + p may also share an option, as where a move takes all of any heap.
  bool shares_options = false;
};

struct Attempt {
  std::optional<lists::Argument> argument;  // Empty if it was not shown.
  std::string reason;
  std::optional<Integer> failing_heap;  // One at which the options do not match.
};

/// Has the provers show that the options of n and n + p match, for each n from the threshold on.
/// Requires a well-formed game that is in scope.
Attempt match_options(lists::Workshop& workshop, GameId game, const Window& window, Budget& budget);

/// Shows that the period holds for ever. `values` are the evaluator's, at least up to the threshold plus the length.
/// Requires the same.
Attempt prove_period(lists::Workshop& workshop, GameId game, ValueKind kind, const Window& window,
                     const std::vector<Value>& values, Budget& budget);

/// `grundy(n + p) == grundy(n)` or `lose(n + p) iff lose(n)`, over the game's coordinate.
ExprPtr recurrence(const Module& module, GameId game, ValueKind kind, std::uint64_t length);

}  // namespace gameproof::periods
