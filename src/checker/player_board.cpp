#include "checker/player_board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_values_in_advice = 8;

[[noreturn]] void refuse_count(const Game& game, const Values& values) {
  const std::vector<std::string> names = mapped(game.variables, &Variable::name);
  std::string mend = "give " + joined(names, " ");
  if (names.size() == 1 && values.size() <= most_values_in_advice && std::ranges::none_of(values, &Integer::is_list)) {
    mend += game.variables[0].is_list
                ? fmt::format(" as one list: '{}'", List(values).to_string())
                : fmt::format(", or heaps side by side: '{}'", joined(mapped(values, &Integer::to_string), " & "));
  }
  throw UsageError(fmt::format("a position of `{}` has {}, not {}; {}", game.name, counted(names.size(), "value"),
                               values.size(), mend));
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

Board board_of(const Game& game, const Values& values) {
  if (values.size() == 1 && values[0].is_list() && is_one_heap_game(game)) {
    return mapped(List::unboxed(values[0]).to_values(), [](const Integer& heap) { return Values{heap}; });
  }
  if (values.size() == 1 && values[0].is_list() && !has_list(game.variables)) {
    throw UsageError(fmt::format("only heaps of one number stand side by side, and `{}` has {}; give {}", game.name,
                                 counted(game.variables.size(), "coordinate"),
                                 joined(mapped(game.variables, &Variable::name), " ")));
  }
  if (values.size() != game.variables.size()) refuse_count(game, values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Variable& coordinate = game.variables[i];
    if (coordinate.is_list == values[i].is_list()) continue;
    throw UsageError(fmt::format("`{}` of `{}` is {}", coordinate.name, game.name,
                                 coordinate.is_list ? fmt::format("a list; write '[{}]'", values[i].to_string())
                                                    : "a number, not a list; give one number"));
  }
  return {values};
}

}  // namespace gameproof::checker
