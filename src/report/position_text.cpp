#include "report/position_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "core/lists.hpp"
#include "core/text.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t longest_whole_list = 40;
constexpr std::size_t shown_at_each_end = 2;

/// `item` gives the text of one place.
template <typename Item>
std::string row_text(std::size_t length, std::string_view separator, const Item& item) {
  std::vector<std::string> items;
  for (std::size_t place = 0; place < length; ++place) {
    if (length > longest_whole_list && place == shown_at_each_end) {
      items.push_back(fmt::format("... {} more ...", length - 2 * shown_at_each_end));
      place = length - shown_at_each_end;
    }
    items.push_back(item(place));
  }
  return joined(items, separator);
}

bool is_long(const Integer& value) { return value.is_list() && List::unboxed(value).length() > longest_whole_list; }

std::string position_text(const Values& position) {
  const std::string text = joined(mapped(position, value_text));
  return position.size() == 1 ? text : "(" + text + ")";
}

std::string stretch_text(const List& stretch) {
  return stretch.length() == 1 ? stretch[0].to_string() : value_text(stretch.boxed());
}

/// The shortest stretch outside which the lists agree.
std::string list_change_text(const List& before, const List& after) {
  const std::size_t shorter = std::min(before.length(), after.length());
  std::size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < shorter && before[before.length() - 1 - tail] == after[after.length() - 1 - tail]) ++tail;
  return fmt::format("{} -> {} at index {}", stretch_text(before.slice(head, before.length() - head - tail)),
                     stretch_text(after.slice(head, after.length() - head - tail)), head);
}

}  // namespace

std::string value_text(const Integer& value) {
  if (!is_long(value)) return value.to_string();
  const List list = List::unboxed(value);
  return "[" + row_text(list.length(), ", ", [&](std::size_t place) { return list[place].to_string(); }) + "]";
}

std::string settings_text(const language::Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) parts.push_back(fmt::format("{}={}", name, value_text(value)));
  return joined(parts, " ");
}

std::string board_text(const checker::Board& board) {
  if (board.empty()) return "[]";
  return row_text(board.size(), " & ", [&](std::size_t heap) { return position_text(board[heap]); });
}

bool is_abbreviated(const checker::Board& board) {
  return board.size() > longest_whole_list || (board.size() == 1 && std::ranges::any_of(board[0], is_long));
}

std::string change_text(const Game& game, const checker::Board& board, const checker::Play& play) {
  const checker::Board& parts = play.option.parts;
  if (!is_abbreviated(board)) return board_text(checker::after(board, play));
  if (board.size() > 1) {
    return fmt::format("{} -> {} at index {}", position_text(board[play.heap]), board_text(parts), play.heap);
  }
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < game.variables.size(); ++i) {
    const Integer& before = board[0][i];
    const Integer& after = parts[0][i];
    if (before == after) continue;
    const std::string change = before.is_list() ? list_change_text(List::unboxed(before), List::unboxed(after))
                                                : fmt::format("{} -> {}", before.to_string(), after.to_string());
    changes.push_back(game.variables.size() == 1 ? change : fmt::format("{} in {}", change, game.variables[i].name));
  }
  return listed(changes);
}

}  // namespace gameproof::report
