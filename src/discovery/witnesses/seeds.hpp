// The terms that enumeration starts from: parts of the claim and the rules, and the solutions of their comparisons.
#pragma once

#include "discovery/witnesses/term_bank.hpp"

namespace gameproof::discovery {

/// A move's rule at a position of the claim. Its parameters are the variables from the slot `scope` on.
struct MoveAt {
  MoveAt(const Module& module, const Game& game, const Move& move, const Exprs& position, std::size_t scope);

  Exprs parameters;
  ExprPtr guard;
  std::vector<Exprs> targets;  // The coordinates, for each way through the move's `if`s.
};

/// Whether it is an integer term over the first `scope` variables, with no quantifier and no query.
bool is_plain_term(const Expr& term, std::size_t scope);
/// The comparisons in it, outermost first.
Exprs comparisons_in(const ExprPtr& formula);

/// The claim's variables, constants and subterms, and the inverses of the squares in its comparisons.
Grammar grammar_of_claim(const Subject& subject);
/// Adds the plain terms in `source`, and its constants.
void add_subterms(Grammar& grammar, const ExprPtr& source, std::size_t scope, int cost);
/// Adds the parts of a rule, the ends of its parameters' ranges, and its guard's terms at those ends.
void add_rule(Grammar& grammar, const Subject& subject, const Game& game, const MoveAt& move);

}  // namespace gameproof::discovery
