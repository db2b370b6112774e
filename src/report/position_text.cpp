#include "report/position_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/list_text.hpp"
#include "evaluator/position_text.hpp"
#include "language/players.hpp"
#include "language/printer.hpp"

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

std::string board_text(const Game& game, const checker::Board& board) {
  return board_text(checker::without_mover(game, board));
}

std::string position_text(const Game& game, const checker::Board& board) {
  return game.players.empty() ? board_text(board) : evaluator::describe_position(game, board[0]);
}

bool is_abbreviated(const checker::Board& board) {
  return board.size() > longest_whole_list || (board.size() == 1 && std::ranges::any_of(board[0], is_long));
}

std::string change_text(const Game& game, const checker::Board& board, const checker::Play& play) {
  const checker::Board& parts = play.option.parts;
  if (!is_abbreviated(board)) return board_text(game, checker::after(board, play));
  if (board.size() > 1) {
    return fmt::format("{} -> {} at index {}", abridged_position(board[play.heap]), board_text(parts), play.heap);
  }
  return evaluator::describe_change(game, board[0], parts[0]);
}

std::string move_name(const Game& game, const Option& option) {
  const Move& move = game.moves[option.move];
  const bool shows_parameters = (!game.players.empty() || has_scores(game)) && !has_list(move.variables);
  if (!shows_parameters || option.parameters.empty()) return move.name;
  return fmt::format("{}({})", move.name, joined(mapped(option.parameters, value_text)));
}

std::string move_label(const Game& game, const Option& option, bool shows_gain) {
  return move_name(game, option) + (shows_gain ? ", scores " + option.score.to_string() : "");
}

std::string ending_text(const Module& module, GameId game, std::size_t ending) {
  const checker::WrittenGame written = checker::declared_game(module, game);
  const Ending& rule = language::written_ending(written.game, ending);
  return fmt::format("{} when {}", language::ending_words(written.game, rule),
                     language::print(written.module, *rule.condition, written.id));
}

std::string unscored_note(const Game& game) {
  return fmt::format("Scores are left out: there is no score {}.",
                     game.allows_endless_play ? "where play may be endless" : "among heaps side by side");
}

}  // namespace gameproof::report
