// `gameproof play`.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "checker/player.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/move_entry.hpp"
#include "core/text.hpp"
#include "evaluator/list_text.hpp"
#include "report/files.hpp"
#include "report/markup.hpp"
#include "report/position_text.hpp"

namespace gameproof::cli {
namespace {

using checker::Board;
using checker::Play;

constexpr std::size_t moves_in_prompt = 4;
constexpr std::size_t moves_in_list = 40;

/// Empty at the end of input, and at an interrupt.
std::optional<std::string> read_line() {
  std::string line;
  int c = std::getchar();
  for (; c != EOF && c != '\n'; c = std::getchar()) line += static_cast<char>(c);
  if (std::ferror(stdin) != 0 || (c == EOF && line.empty())) return std::nullopt;
  return line;
}

class Match {
 public:
  Match(language::Document& document, GameId game, const Options& options)
      : document_(document),
        id_(game),
        game_(document.module.games[game]),
        options_(options),
        board_(read_board(document, game_, options)),
        player_(document.module, game, options.check) {
    player_.require_position(board_);
  }

  void run() {
    if (!game_.documentation.empty()) say(report::valid_text(game_.documentation));
    say(fmt::format("Whoever has no move {}. Type a position or a move's name; or `hint`, `moves`, `help`, `quit`.",
                    game_.is_misere ? "wins" : "loses"));
    bool is_users_turn = !options_.moves_second;
    for (; !first_plays(1).empty(); is_users_turn = !is_users_turn) {
      if (!is_users_turn) {
        reply();
      } else if (!take_turn()) {
        return say("Game left at " + board_text() + ".");
      }
      drop_empty_heaps();
    }
    say(fmt::format("{} no move at {}. {}", is_users_turn ? "You have" : "gameproof has", board_text(),
                    is_users_turn == game_.is_misere ? "You win!" : "gameproof wins."));
  }

 private:
  static void say(const std::string& line) { report::write_output(line + '\n'); }

  std::string board_text() const { return report::board_text(board_); }
  /// Whether a move is told by where it leads, and not by what it changes.
  bool shows_targets() const {
    const auto is_long = [](const Integer& value) {
      return evaluator::is_longer_than(value, evaluator::longest_glanced_list);
    };
    return board_.size() == 1 && std::ranges::none_of(board_[0], is_long);
  }
  std::string_view to() const { return shows_targets() ? "to " : ""; }

  /// "50", among several heaps "7 -> 4 & 1", or in a long list "7 -> 4 at index 2".
  std::string change_text(const Play& play) const {
    const Board& parts = play.option.parts;
    if (shows_targets()) return report::board_text(parts);
    if (board_.size() == 1) return evaluator::describe_change(game_, board_[0], parts[0]);
    return fmt::format("{} -> {}", to_string(board_[play.heap]), report::board_text(parts));
  }

  std::string play_text(const Play& play) const {
    return fmt::format("{} ({})", change_text(play), game_.moves[play.option.move].name);
  }

  std::vector<Play> first_plays(std::size_t most) { return player_.first_plays(board_, most); }

  std::string plays_text(std::size_t most, std::string_view separator) {
    std::vector<std::string> texts;
    for (const Play& play : first_plays(most + 1)) texts.push_back(texts.size() < most ? play_text(play) : "...");
    return joined(texts, separator);
  }

  /// Heaps of 0 that offer no move would only clutter the board.
  void drop_empty_heaps() {
    const Values empty = {0};
    if (board_.size() == 1 || std::ranges::find(board_, empty) == board_.end()) return;
    Budget budget = options_.check.budget();
    if (!player_.evaluator().options(id_, empty, 1, budget).empty()) return;
    std::erase(board_, empty);
    if (board_.empty()) board_ = {empty};
  }

  void reply() {
    const std::optional<Play> play = player_.best_play(board_);
    if (!play) throw InternalFault("perfect play found no move at " + board_text());
    say(fmt::format("gameproof moves {}{}.", to(), play_text(*play)));
    board_ = checker::after(board_, *play);
  }

  /// False if the user leaves.
  bool take_turn() {
    say(fmt::format("\nAt {} you may move {}{}", board_text(), to(), plays_text(moves_in_prompt, ", ")));
    while (report::write_output("> ")) {
      const std::optional<std::string> line = read_line();
      const std::string entry = printable(report::trimmed(line.value_or("")));
      if (!line || isatty(STDIN_FILENO) == 0) say(entry);
      if (!line || means(entry, "quit") || means(entry, "q") || means(entry, "exit")) return false;
      try {
        if (answer(entry)) return true;
      } catch (const UsageError& mistake) {
        say(fmt::format("Try again: {}.", mistake.what()));
      } catch (const LimitReached& stop) {
        say(fmt::format("That could not be worked out: {}.", stop.what()));
      }
    }
    return false;
  }

  /// A move's name comes before a command's.
  bool means(const std::string& entry, std::string_view command) const {
    return entry == command && std::ranges::find(game_.moves, entry, &Move::name) == game_.moves.end();
  }

  /// True if the entry was a move.
  bool answer(const std::string& entry) {
    if (means(entry, "hint") || entry == "?") {
      hint();
    } else if (means(entry, "moves")) {
      say("  " + plays_text(moves_in_list, "\n  "));
    } else if (means(entry, "help")) {
      help();
    } else if (!entry.empty()) {
      board_ = apply_entry(entry, board_, {document_, id_, player_.evaluator(), options_.check});
      return true;
    }
    return false;
  }

  void hint() {
    const checker::Answer solved = player_.solve(board_, 1);
    if (solved.lacks_move()) return say("You can win, but no winning move was found.");
    if (solved.winning_moves.empty()) return say("Every move loses against perfect play.");
    say(fmt::format("You win by moving {}{}.", to(), play_text(solved.winning_moves[0])));
  }

  void help() {
    say(fmt::format("Type the position that you move to, such as {}, or a move's name and its numbers:",
                    report::board_text(first_plays(1).at(0).option.parts)));
    for (const Move& move : game_.moves) {
      std::string line = "  " + move.name;
      for (const Variable& parameter : move.variables) line += " " + parameter.name;
      say(line);
    }
    if (splits_heaps(game_)) {
      say("Among several heaps, put the one that you move in first: 7 -> 4 & 1.");
    } else if (board_.size() > 1 || std::ranges::count_if(game_.variables, &Variable::is_list) == 1) {
      say("To change one heap, you may type just that: 7 -> 4, or 7 -> 4 at index 2.");
    }
    if (has_list(game_.variables)) say("A list is [3, 4]. You may leave out the lists that a pattern matches.");
    say("`hint` shows a winning move, `moves` lists the legal ones, and `quit` ends the game.");
  }

  const language::Document& document_;
  GameId id_;
  const Game& game_;
  const Options& options_;
  Board board_;
  checker::Player player_;
};

}  // namespace

ExitCode run_play(const Options& options) {
  if (options.paths[0] == "-")
    throw UsageError("`play` reads your moves from standard input; give the rules as a file");
  return with_document(options, [&](language::Document& document) {
    Match(document, choose_fixed_game(document, options), options).run();
    return checker::exit_done;
  });
}

}  // namespace gameproof::cli
