// Where a proof got stuck, read off the solver's last model. That model may be impossible, so whatever is shown of this
// must first be held against the evaluator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/expr.hpp"

namespace gameproof {

struct OpenGoal {
  /// What was not shown of the subject.
  enum class Kind : std::uint8_t {
    Arithmetic,     // There is no subject.
    WinningMove,    // That some move wins.
    SavingMove,     // That some move avoids a loss.
    NoWinningMove,  // That none does.
    NoSavingMove,
    SmallerValue,  // That each smaller Grundy value is reached.
    NoEqualValue,  // That no move keeps the Grundy value.
    Value,         // Any other value of a game or def.
    Witness,       // That some value meets an `exists`.
  };

  Kind kind = Kind::Arithmetic;
  ExprPtr subject;                  // A query about a position, a call of a def, or an `exists`.
  std::optional<std::size_t> move;  // The one that the model takes for good, in Game::moves.
  /// The scope of all these terms: the claim's variables, then the parameters and witnesses that the model chose.
  std::vector<Variable> variables;
  Values values;  // The model's.
  Exprs cases;    // The conditions on the claim's variables under which it got stuck.
  /// All else that the model relies on, simplest first. A lemma that these exclude each other removes the model.
  Exprs assumptions;
  ExprPtr uncovered;  // A call one step away, of which neither the hypothesis nor a lemma says anything; or null.
};

}  // namespace gameproof
