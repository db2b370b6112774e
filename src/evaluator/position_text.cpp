#include "evaluator/position_text.hpp"

#include "core/players.hpp"
#include "evaluator/list_text.hpp"

namespace gameproof::evaluator {

std::string describe_coordinates(const Game& game, std::span<const Integer> position) {
  const std::span<const Integer> shown = position.subspan(first_coordinate(game));
  return abridged_position({shown.begin(), shown.end()});
}

std::string describe_position(const Game& game, std::span<const Integer> position) {
  const std::string coordinates = describe_coordinates(game, position);
  return game.players.empty() ? coordinates : mover_name(game, position) + " to move at " + coordinates;
}

const std::string& mover_name(const Game& game, std::span<const Integer> position) {
  static const std::string nobody = "neither player";  // A query may name any number, and is then undefined.
  const Integer& mover = position[mover_slot(game)];
  return mover == 0 || mover == 1 ? game.players[mover.small()] : nobody;
}

std::string describe_values(const Game& game, std::vector<Variable> variables, Values values) {
  if (game.players.empty()) return describe(variables, values);
  const std::string mover = mover_name(game, values);
  const auto slot = static_cast<std::ptrdiff_t>(mover_slot(game));
  variables.erase(variables.begin() + slot);
  values.erase(values.begin() + slot);
  return describe(variables, values) + " with " + mover + " to move";
}

}  // namespace gameproof::evaluator
