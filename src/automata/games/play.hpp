// Uses of a proved solution: the values of single positions, winning moves, and the automaton written out.
#pragma once

#include <optional>
#include <vector>

#include "automata/games/game_solver.hpp"
#include "automata/machine/completer.hpp"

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

/// One winning move at each of many positions of a game, in a microsecond or two once its tables are made.
class MoveFinder {
 public:
  /// Empty shows nothing: it declines long numbers, large automata, and the first few calls, which may be all.
  std::optional<Option> find(Rules& rules, const Solution& solution, const Values& position);

 private:
  struct Way {
    Step step;
    Completer completer;
  };

  void prepare(Rules& rules, const Solution& solution);

  std::size_t calls_ = 0;
  std::optional<ColumnSpeller> speller_;  // Set once it is prepared.
  std::vector<Way> ways_;
};

}  // namespace gameproof::automata
