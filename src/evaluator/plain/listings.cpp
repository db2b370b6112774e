#include "evaluator/plain/listings.hpp"

#include <algorithm>
#include <bit>

#include "evaluator/plain/moves.hpp"

namespace gameproof::evaluator {
namespace {

/// The positions of just this magnitude.
std::vector<Values> positions_of_size(Interpreter& interpreter, GameId game, const Conditions& conditions,
                                      const Integer& size) {
  std::vector<Values> found;
  std::size_t bytes = 0;
  Tuples tuples(interpreter.analysis, conditions, {}, {.shell = Shell{size - 1, size}});
  while (tuples.next() == Tuples::Step::Found) {
    if (!is_position(interpreter, game, tuples.values())) continue;
    bytes += bytes_of(tuples.values());
    interpreter.budget->require_memory(bytes, "the table");
    found.push_back(tuples.values());
  }
  interpreter.spend(20 * found.size() * std::bit_width(found.size()));
  std::ranges::sort(found);
  return found;
}

}  // namespace

void visit_positions(Interpreter& interpreter, GameId game, const Integer& size,
                     const std::function<void(const Values&)>& visit) {
  const Game& source = interpreter.module.games[game];
  Conditions conditions = {.variables = source.variables};
  conditions.require(source.where, interpreter.simplifier);
  for (Integer radius = 0; radius <= size; radius += 1) {
    interpreter.spend(100);
    for (const Values& position : positions_of_size(interpreter, game, conditions, radius)) visit(position);
  }
}

void visit_winning_moves(Interpreter& interpreter, GameId game, const std::vector<Values>& heaps, std::size_t most,
                         const std::function<void(std::size_t, const Option&)>& visit) {
  const auto all_but = [&](std::size_t left_out) {
    interpreter.spend(10 * heaps.size());
    Values coordinates;
    for (std::size_t place = 0; place < heaps.size(); ++place) {
      if (place != left_out) coordinates.insert(coordinates.end(), heaps[place].begin(), heaps[place].end());
    }
    return coordinates;
  };
  if (!interpreter.wins(game, all_but(heaps.size()))) return;
  for (std::size_t place = 0; place < heaps.size() && most > 0; ++place) {
    for (const Option& option :
         interpreter.options(game, heaps[place], most, Interpreter::Pick::Winning, all_but(place))) {
      visit(place, option);
      --most;
    }
  }
}

}  // namespace gameproof::evaluator
