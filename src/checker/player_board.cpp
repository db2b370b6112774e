#include "checker/player_board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/players.hpp"
#include "language/reporter.hpp"
#include "language/written.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_values_in_advice = 8;
constexpr std::size_t searchable_bits = 34;

/// "a b", or "alice a b".
std::string usage_of(const Game& game) {
  const std::string names = joined(mapped(shown_coordinates(game), &Variable::name), " ");
  return game.players.empty() ? names : game.players[0] + " " + names;
}

[[noreturn]] void refuse_count(const Game& game, const Values& values) {
  const std::vector<Variable> coordinates = shown_coordinates(game);
  std::string mend = "give " + usage_of(game);
  const bool are_few_numbers =
      values.size() <= most_values_in_advice && std::ranges::none_of(values, &Integer::is_list);
  if (coordinates.size() == 1 && are_few_numbers && !values.empty()) {
    if (coordinates[0].is_list) mend += fmt::format(" as one list: '{}'", List(values).to_string());
    if (is_one_heap_game(game)) {
      mend += fmt::format(", or heaps side by side: '{}'", joined(mapped(values, &Integer::to_string), " & "));
    }
  }
  throw UsageError(fmt::format("a position of `{}` has {}{}, not {}; {}", game.name,
                               counted(coordinates.size(), "value"), game.players.empty() ? "" : " after the player",
                               values.size(), mend));
}

[[noreturn]] void refuse_heaps(const Game& game) {
  if (!admits_sums(game)) {
    throw UsageError(fmt::format("heaps of `{}` cannot stand side by side, since it has {}; give {}", game.name,
                                 language::bar_to_sums(game), usage_of(game)));
  }
  throw UsageError(fmt::format("only heaps of one number stand side by side, and `{}` has {}; give {}", game.name,
                               counted(game.variables.size(), "coordinate"), usage_of(game)));
}

}  // namespace

Board after(Board board, const Play& play) {
  const auto place = board.erase(board.begin() + static_cast<std::ptrdiff_t>(play.heap));
  board.insert(place, play.option.parts.begin(), play.option.parts.end());
  return board;
}

std::size_t length_of(const Board& board) {
  std::size_t length = 0;
  for (const Values& heap : board) {
    for (const Integer& value : heap) length += value.is_list() ? List::unboxed(value).length() : 1;
  }
  return length;
}

bool is_near(const Board& board) {
  return std::ranges::all_of(board, [](const Values& heap) { return magnitude(heap).bit_length() <= searchable_bits; });
}

Board board_of(const Game& game, const Values& values, std::size_t mover) {
  if (values.size() == 1 && values[0].is_list() && is_one_heap_game(game)) {
    return mapped(List::unboxed(values[0]).to_values(), [](const Integer& heap) { return Values{heap}; });
  }
  if (values.size() == 1 && values[0].is_list() && !has_list(game.variables)) refuse_heaps(game);
  const std::vector<Variable> coordinates = shown_coordinates(game);
  if (values.size() != coordinates.size()) refuse_count(game, values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Variable& coordinate = coordinates[i];
    if (coordinate.is_list == values[i].is_list()) continue;
    throw UsageError(fmt::format("`{}` of `{}` is {}", coordinate.name, game.name,
                                 coordinate.is_list ? fmt::format("a list; write '[{}]'", values[i].to_string())
                                                    : "a number, not a list; give one number"));
  }
  return {with_mover(game, values, mover)};
}

std::vector<Variable> shown_coordinates(const Game& game) {
  return {game.variables.begin() + (game.players.empty() ? 0 : 1), game.variables.end()};
}

Board without_mover(const Game& game, Board board) {
  if (!game.players.empty()) board[0].erase(board[0].begin());
  return board;
}

Values with_mover(const Game& game, Values shown, std::size_t mover) {
  if (!game.players.empty()) shown.insert(shown.begin(), Integer(mover));
  return shown;
}

std::size_t mover_of(const Game& game, const Board& board) { return game.players.empty() || board[0][0] == 0 ? 0 : 1; }

std::size_t find_player(const Game& game, std::string_view name) {
  const auto found = std::ranges::find(game.players, name);
  if (found != game.players.end()) return static_cast<std::size_t>(found - game.players.begin());
  const std::string choice =
      fmt::format("start with `{}` or `{}`, as in: {}", game.players[0], game.players[1], usage_of(game));
  if (name.empty()) throw UsageError(fmt::format("a position of `{}` names the player to move; {}", game.name, choice));
  throw UsageError(fmt::format("{} is not a player of `{}`; {}", language::quote(name), game.name,
                               language::suggest(name, game.players, choice)));
}

WrittenGame declared_game(const Module& module, GameId game) {
  const Module& written = language::as_written(module);
  const GameId id = game < written.games.size() ? game : module.games[game].extends.value();
  return {written, id, written.games[id]};
}

}  // namespace gameproof::checker
