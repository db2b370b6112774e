// A game's rules as automata.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "automata/logic/theory.hpp"

namespace gameproof::automata {

/// One way through a move. Its source is on the tracks from 0, and the two after those are left free for the source's
/// value. A coordinate that the move keeps stays on its track, so only those that change are ever quantified.
struct Step {
  struct Parameter {
    Linear value;
    Exponent exponent;  // If set, `value` is the parameter's weight.
  };

  std::size_t move = 0;
  std::vector<Parameter> parameters;
  std::vector<Tracks> parts;  // Where each position that it leaves is held. They are not yet known to be positions.
  Dfas conditions;            // Apart from those on the source alone, which are in Rules::movers().
  /// Only in a game of possible moves: the conditions that may hold where they do not, by their place, each with the
  /// set where it surely holds.
  std::map<std::size_t, Dfa> doubts;
  Linear gain;    // What the mover scores; 0 outside Rules::scored_steps().
  Tracks hidden;  // All tracks but the source's.
  Track first_unused = 0;
};

/// Requires a well-formed game. Rules outside the logic throw Unsupported when they are first needed.
class Rules {
 public:
  Rules(Theory& theory, GameId game);

  const Game& game() const { return game_; }
  Theory& theory() const { return theory_; }
  const Signature& coordinates() const { return coordinates_; }
  /// The track after a position's.
  Track value_track() const { return static_cast<Track>(coordinates_.width()); }

  const Dfa& positions() const { return positions_; }
  /// The positions at which no ending holds.
  const Dfa& movers() { return with_moves().movers_; }
  /// Those with the fewest hidden tracks first.
  const std::vector<Step>& steps() { return with_moves().steps_; }
  /// The same moves with their gains, which may lie outside the logic even where the moves do not.
  const std::vector<Step>& scored_steps();
  bool has_scored_steps() { return !with_moves().refusal_of_scores_; }

  /// Whether steps() was refused in a way that no other numeration mends.
  bool has_moves_outside_logic() const { return refusal_ && !refusal_->wanted; }
  /// Another game, with the same positions and endings, that has at least the moves of this one. `precision` is that
  /// of Unknowns. Requires has_moves_outside_logic().
  Rules with_possible_moves(int precision) const;
  /// Of such a game: the one with only those of its moves that are surely legal.
  Rules with_sure_moves() const;

  /// The step's conditions, and that all which it leaves lies in `to`.
  Dfas into(const Step& step, const Dfa& to) const;
  /// The members of `from` with a move into `to`. Requires sets of positions.
  Dfa has_option(const Dfa& from, const Dfa& to);
  /// The positions with no move.
  const Dfa& dead_ends();
  /// Those of them with this outcome.
  Dfa ends_in(Outcome outcome);
  /// A position, followed by the `parts` positions that one of its moves leaves, in any order.
  const Dfa& legal(std::size_t parts);

 private:
  /// Compiles them at the first call.
  Rules& with_moves();
  /// Gives the positions at which none holds.
  Dfa compile_endings(std::map<Outcome, Dfas>& ended);
  std::vector<Step> compile_steps(const Dfa& movers, bool has_gains, std::optional<int> precision = std::nullopt);
  void set_estimated_steps(std::vector<Step> steps);

  Theory& theory_;
  Algebra& algebra_;
  const Game& game_;
  std::vector<Variable> variables_;
  Signature coordinates_;
  Dfa positions_;
  Dfa movers_;
  Dfa dead_ends_;
  std::map<Outcome, Dfas> ended_;  // Where each ending is the first that holds.
  std::vector<Step> steps_;
  std::vector<Step> scored_steps_;
  std::optional<Unsupported> refusal_;
  std::optional<Unsupported> refusal_of_scores_;
  std::map<std::size_t, Dfa> legal_;
};

}  // namespace gameproof::automata
