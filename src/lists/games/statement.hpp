// Claims about one position of a game with lists, read as sets of winners and losers.
#pragma once

#include <optional>
#include <vector>

#include "lists/summaries/session.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {

/// What a formula says of the positions of one game.
struct Statement {
  GameRules game;
  Exprs position;  // Variables. The formula's other variables stay as they are from move to move.
  ExprPtr wins;
  ExprPtr loses;
  ExprPtr has_value;  // Null unless it gives Grundy values,
  ExprPtr value;      // and then this is the value there.
  std::optional<ClaimId> fact;
};

/// The questions in an expanded formula that the integer provers cannot be asked.
Exprs queries_in(Session& session, const ExprPtr& formula);
/// Whether the coordinates are variables of the formula, all different.
bool are_free_variables(const Exprs& position, const ExprPtr& formula);
/// Empty unless it asks for the outcome or Grundy value of one position, whose coordinates are variables, in a game
/// without draws.
std::optional<Statement> statement_of(Session& session, const ExprPtr& formula);
/// A part of the statement at another position; a condition also says that its variables can take those values.
ExprPtr at(Terms& terms, const Statement& statement, const ExprPtr& part, const Exprs& position);

/// The latest facts that speak of one position of the game, and of nothing else.
std::vector<Statement> facts_about(Session& session, const GameRules& game);
/// The step, with the facts among the statements as its lemmas.
ProofStep citing(const std::vector<Statement>& statements, ProofStep step);

}  // namespace gameproof::lists
