// Lengths of play and scores. Each is the best value that an option offers, or 0 if none offers any.
//
// All four are taken to be 0 outside the game's positions, and the remoteness at a draw too. No claim can tell, since
// it is undefined there.
#pragma once

#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// Whether the greatest offer is best, and not the least. For the remoteness that depends on who wins.
Term seeks_greatest(Theory& theory, Term optimum_call);
/// Whether a step from the call's position makes an offer, if it is legal. A winner takes no step that gives up the
/// win.
Term makes_offer(Theory& theory, Term optimum_call, const Step& step);
/// What the call is worth if play starts with this step.
Term offer_of(Theory& theory, Term optimum_call, const Step& step);

/// That a remoteness has the parity which winners have, and losers have not. Nothing if an ending names the
/// opposite of having no move.
std::optional<Term> has_winning_parity(const Module& module, Term remoteness_call);

/// No offer is better than the call's value, and some offer attains it.
Term optimum_equation(Theory& theory, Term optimum_call);
/// What holds of the call by itself: a length is not negative, and the parity of a remoteness may tell who wins.
Instances optimum_lemmas(Theory& theory, Term optimum_call);
/// Requires a call of a length of play.
Instance zero_length_lemma(Theory& theory, Term length_call);
/// Requires a game without endless play.
Instance length_order_lemma(Theory& theory, Term remoteness_call);

inline bool is_length_call(Term term) { return is_optimum_call(term) && !is_call(term, Symbol::Score); }
/// Whether the goal compares a length of play with a number so small that the last moves decide.
bool asks_about_last_moves(Term goal);
/// That some move is legal with its parameters at their least. Most positions that have a move have such a one.
Term has_least_move(Theory& theory, Term game_call);

}  // namespace gameproof::smt
