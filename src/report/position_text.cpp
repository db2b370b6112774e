#include "report/position_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "evaluator/list_text.hpp"

namespace gameproof::report {
namespace {

using evaluator::abridged_position;
using evaluator::longest_whole_list;

bool is_long(const Integer& value) { return evaluator::is_longer_than(value, longest_whole_list); }

}  // namespace

std::string value_text(const Integer& value) { return evaluator::abridged(value); }

std::string settings_text(const language::Settings& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings) parts.push_back(fmt::format("{}={}", name, value_text(value)));
  return joined(parts, " ");
}

std::string board_text(const checker::Board& board) {
  if (board.empty()) return "[]";
  return evaluator::abridged_row(board.size(), " & ", [&](std::size_t heap) { return abridged_position(board[heap]); });
}

bool is_abbreviated(const checker::Board& board) {
  return board.size() > longest_whole_list || (board.size() == 1 && std::ranges::any_of(board[0], is_long));
}

std::string change_text(const Game& game, const checker::Board& board, const checker::Play& play) {
  const checker::Board& parts = play.option.parts;
  if (!is_abbreviated(board)) return board_text(checker::after(board, play));
  if (board.size() > 1) {
    return fmt::format("{} -> {} at index {}", abridged_position(board[play.heap]), board_text(parts), play.heap);
  }
  return evaluator::describe_change(game, board[0], parts[0]);
}

}  // namespace gameproof::report
