// Decides first-order claims about digits with finite automata, in base k or in the numeration of a recurrence.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "automata/total.hpp"
#include "core/budget.hpp"
#include "core/finding.hpp"
#include "core/limited.hpp"

namespace gameproof::automata {

/// Remembers each solution that it has shown to obey its game's equation, and answers from them as an Oracle.
class Decider : public Oracle {
 public:
  /// `hints` supplies the finitely many values that a stated solution leaves out. They are checked, not trusted.
  Decider(const Module& module, Oracle& hints);
  ~Decider() override;

  /// Requires that all which the claim and the facts depend on is well-formed. The facts are proved claims.
  /// Gives Proved (defined and true), Refuted or Undefined with the smallest values, or Unknown with the reason.
  /// A claim outside the logic is turned down quickly, as is one that needs_lists(). Only an interrupt throws.
  /// The proof of a proved claim is an AutomataProof.
  Finding decide(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget);

  /// Whether the claim asks about a game whose moves decide() has found to be outside the logic.
  bool may_bracket(ClaimId claim);
  /// While the loan lives, decide() puts such a game between two that are inside it. If that does not decide the claim,
  /// its reason speaks only of a solution that was not confirmed, or of a limit, and may be empty.
  [[nodiscard]] Override<bool> allow_brackets() { return {allows_brackets_, true}; }

  /// Where the solution stated by the last claim broke its game's equation, if it did: the smallest such position.
  std::optional<Values> broken_position() const;
  /// The game of that position.
  std::optional<GameId> broken_game() const;

  /// The counts and sums that each finding so far has rested on, one finding after another.
  const std::vector<Total>& totals() const;

  /// Whether the outcomes of all its positions are known.
  bool is_solved(GameId game) const;

  /// The rest take time about in proportion to the digits, and throw LimitReached at the end of their budget.
  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position, Budget& budget);
  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;
  /// The first `most` winning moves; empty if the game is not solved, or a bracket cannot tell which they are.
  std::optional<MoveList> winning_moves(GameId game, const Values& position, std::size_t most, Budget& budget);
  /// The losing positions of a solved game, if their automaton has at most `most_states` states and few edges.
  std::optional<DigitAutomaton> losing_automaton(GameId game, std::size_t most_states, Budget& budget);

 private:
  struct State;
  std::unique_ptr<State> state_;
  bool allows_brackets_ = false;
};

}  // namespace gameproof::automata
