// Guesses a move by the recipes that worked at earlier positions. Like all guesses, each is checked in full.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "checker/engines.hpp"
#include "checker/player_moves.hpp"
#include "checker/player_recipes.hpp"

namespace gameproof::checker {

class Habits {
 public:
  Habits(Engines& engines, GameId game) : engines_(engines), game_(game) {}

  /// A legal move that is wanted, among those that leave at most one number open. Empty if no guess gave one.
  std::optional<Play> guess(const Board& board, const Clues& clues, const std::function<bool(const Play&)>& is_wanted,
                            Budget& budget);

 private:
  enum class Source : std::uint8_t { Xors, Amounts, Extremes, Constant };

  /// A recipe that says where its amount comes from, and so suits any position.
  struct Habit {
    std::size_t move = 0;
    Recipe::Form form = Recipe::Form::Amount;
    Source source = Source::Constant;
    std::size_t index = 0;  // In the source.
    std::size_t member = 0;

    friend bool operator==(const Habit&, const Habit&) = default;
  };
  struct Situation;

  const Sites& sites_of(std::size_t move, Situation& situation) const;
  std::vector<Habit> all_habits(std::size_t move, Situation& situation) const;
  std::optional<Play> follow(const Habit& habit, Situation& situation);

  Engines& engines_;
  GameId game_;
  std::vector<Habit> proven_;  // One that works moves a step to the front.
};

}  // namespace gameproof::checker
