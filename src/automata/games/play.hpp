// Uses of a proved solution: the values of single positions, winning moves, and the automaton written out.
#pragma once

#include <optional>

#include "automata/games/game_solver.hpp"

namespace gameproof::automata {

/// The contents of a position's tracks; empty if it is no position.
std::optional<Values> position_tracks(Rules& rules, const Values& position);
Outcome outcome_of(Rules& rules, const Solution& solution, const Values& tracks);
/// Gives `no_remoteness` at a draw.
Integer optimum_at(Rules& rules, const Optimum& optimum, const Values& tracks);
/// Empty if the solution does not tell.
std::optional<Integer> grundy_at(Rules& rules, const Solution& solution, const Values& tracks);
/// The first `most` moves to different losing targets, in the order of the rules. Fewer only if there are no more.
/// Empty if their scores lie outside the logic.
std::optional<MoveList> winning_moves_at(Rules& rules, const Solution& solution, const Values& tracks,
                                         std::size_t most);
/// The same by the moves that are surely legal. Empty if they are fewer than `most`, and there may be others.
std::optional<MoveList> winning_moves_at(Bracket& bracket, const Solution& solution, const Values& tracks,
                                         std::size_t most);
/// Without the state from which nothing loses. Empty if it is too large, or if a coordinate can be negative.
std::optional<DigitAutomaton> written_out(Rules& rules, const Solution& solution, std::size_t most_states);

}  // namespace gameproof::automata
