// Whether a claim calls for number theory, and how soon.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

/// A place among the other attempts. The inductions meant are those of level 1.
enum class Turn : std::uint8_t { First, BeforeInductions, AfterInductions };

struct DivisibilityAttempt {
  Turn turn = Turn::First;
  bool is_induction = false;  // Otherwise it unfolds no game.
  Work percent = 0;           // Of the work that is left at its turn.
  /// Without the earlier claims of pure arithmetic, whose instances drown most proofs that do not need them.
  bool is_lean = false;
};

/// By what the claim, the rules of its games and its recursive defs speak of. Most claims get none.
std::vector<DivisibilityAttempt> plan_divisibility(Theory& theory, const Statement& statement);
/// `by` may have no measure.
Problem by_divisibility(const Statement& statement, const Induction& by, bool is_lean);

}  // namespace gameproof::smt
