// Telling what happens at one position of a proof: how play ends there, or which move decides.
#pragma once

#include "smt/proof/derivation.hpp"

namespace gameproof::smt {

/// Gives a term's value in a model or a playout, or some other term if that leaves it open.
using Judge = std::function<Term(Term)>;

/// That play is over at the call's position, if the judge says so.
std::optional<Play> final_play(Theory& theory, Term call, const Judge& judge);
/// The outcome of a position at which play goes on, with the first of `moves` that wins.
Play outcome_play(Theory& theory, Term call, const std::vector<Step>& moves, const Judge& judge);
/// The first of `moves` that attains a length of play or a score.
std::optional<Play> optimum_play(Theory& theory, Term call, const std::vector<Step>& moves, const Judge& judge);

}  // namespace gameproof::smt
