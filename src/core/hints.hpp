// What may follow a claim's body. A hint only chooses among true statements, so a wrong one proves nothing.
// Their terms stand in the scope of the claim's variables, and need not be defined.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/expr.hpp"

namespace gameproof {

/// One item of `using`: an earlier claim, or the claim itself.
struct LemmaHint {
  std::size_t claim = 0;
  Exprs arguments;  // None, or one for each of that claim's variables.
  Span span;
};

/// One item of a `strategy`.
struct MoveHint {
  std::size_t game = 0;
  std::size_t move = 0;  // In Game::moves.
  Exprs parameters;      // One for each of the move's.
  Span span;
};

struct Strategy {
  /// The `v` of `strategy to v`. It is in scope in the parameters, in the slot after the claim's variables.
  std::optional<Variable> value;
  std::vector<MoveHint> moves;
  Span span;
};

struct Hints {
  std::vector<LemmaHint> lemmas;
  std::vector<Strategy> strategies;
  Exprs witnesses;

  bool empty() const { return lemmas.empty() && strategies.empty() && witnesses.empty(); }
};

}  // namespace gameproof
