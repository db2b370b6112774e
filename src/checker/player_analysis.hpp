// All that `solve` and the library tell about one board.
#pragma once

#include <optional>
#include <string>

#include "checker/player.hpp"

namespace gameproof::checker {

struct Analysis {
  Board board;
  std::optional<End> end;
  /// With endless play and a known remoteness, the first of its moves is a quickest win.
  std::optional<Answer> outcome;
  std::optional<Integer> remoteness;
  bool has_score = false;  // As Player::has_score().
  std::optional<Answer> score;
  /// Why a board that has a score lacks that or the outcome. It never lacks both.
  std::optional<std::string> unreached;
};

/// The remoteness is sought only with some `patience`, and with all of it where play may be endless.
/// Throws UsageError if the board is no position, and LimitReached if nothing is found.
Analysis analyse(Player& player, const Board& board, std::optional<Patience> patience);

/// The name of the player who wins where the one to move has this outcome; empty at a draw, or without players.
std::optional<std::string> winner_of(const Game& game, const Board& board, Outcome outcome);

}  // namespace gameproof::checker
