// `gameproof play`.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "checker/player_line.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/move_entry.hpp"
#include "cli/position_entry.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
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
    introduce();
    for (;; is_users_turn_ = !is_users_turn_) {
      if (const std::optional<checker::End> end = player_.end_at(board_)) return say(result_text(*end));
      const bool is_repeated = game_.allows_endless_play && !history_.emplace(board_, history_.size()).second;
      if (!is_users_turn_) {
        reply();
      } else if (const bool offers_draw = is_repeated && is_drawn(); !take_turn(offers_draw)) {
        return say(fmt::format("Game {} at {}.{}", offers_draw ? "drawn" : "left", board_text(), totals_text()));
      }
      drop_empty_heaps();
    }
  }

 private:
  static void say(const std::string& line) { report::write_output(line + '\n'); }

  void introduce() const {
    if (!game_.documentation.empty()) say(report::valid_text(game_.documentation));
    if (!game_.players.empty()) {
      say(fmt::format("You are {}, and gameproof is {}.", game_.players[user_], game_.players[1 - user_]));
    }
    if (has_named_endings(game_)) {
      std::vector<std::string> rules;
      for (std::size_t ending = 0; ending < game_.endings.size(); ++ending) add_once(rules, ending_text(ending));
      say(fmt::format("The game can end by {}.", listed(rules)));
    }
    if (game_.allows_endless_play) say("Play that never ends is a draw.");
    if (has_scores(game_) && !keeps_score_) say(report::unscored_note(game_));
    const std::string aim = fmt::format("{} has no move {}", has_named_endings(game_) ? "Otherwise whoever" : "Whoever",
                                        verb_of(outcome_without_move(game_)));
    say(fmt::format("{}. Type a position or a move's name; or `hint`, `moves`, `help`, `quit`.",
                    keeps_score_ ? "The greater total wins" : aim));
  }

  std::string ending_text(std::size_t ending) const {
    return "`" + report::ending_text(document_.module, id_, ending) + "`";
  }

  /// With a space before it.
  std::string totals_text() const {
    return keeps_score_ ? fmt::format(" You have {}, and gameproof has {}.", users_total_.to_string(),
                                      gameproofs_total_.to_string())
                        : "";
  }

  Outcome users_result(const checker::End& end) const {
    if (!keeps_score_) return is_users_turn_ ? end.outcome : opposite(end.outcome);
    if (users_total_ == gameproofs_total_) return Outcome::Draw;
    return users_total_ > gameproofs_total_ ? Outcome::Win : Outcome::Loss;
  }

  static std::string_view verdict_text(Outcome users) {
    if (users == Outcome::Draw) return "It is a draw.";
    return users == Outcome::Win ? "You win!" : "gameproof wins.";
  }

  std::string result_text(const checker::End& end) const {
    const std::string cause =
        end.ending && game_.endings[*end.ending].outcome
            ? fmt::format("The game is over at {}, by {}", board_text(), ending_text(*end.ending))
            : fmt::format("{} no move at {}", is_users_turn_ ? "You have" : "gameproof has", board_text());
    return fmt::format("{}.{} {}", cause, totals_text(), verdict_text(users_result(end)));
  }

  bool is_drawn() {
    return within_limits([&] { return player_.solve(board_, 1).outcome(); }).value == Outcome::Draw;
  }

  std::string board_text() const { return report::board_text(game_, board_); }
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
    if (shows_targets()) return report::board_text(game_, parts);
    if (board_.size() == 1) return evaluator::describe_change(game_, board_[0], parts[0]);
    return fmt::format("{} -> {}", to_string(board_[play.heap]), report::board_text(parts));
  }

  std::string play_text(const Play& play) const {
    return fmt::format("{} ({})", change_text(play), report::move_label(game_, play.option, keeps_score_));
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
    const Play play = policy_.choose(board_, history_).play;
    say(fmt::format("gameproof moves {}{}.", to(), play_text(play)));
    gameproofs_total_ += play.option.score;
    board_ = checker::after(board_, play);
  }

  /// False if the user leaves.
  bool take_turn(bool offers_draw) {
    say("");
    if (offers_draw)
      say("This position has come up before, and neither side can force a win. Play on, or `quit` for a draw.");
    if (keeps_score_) say(std::string(report::trimmed(totals_text())));
    say(fmt::format("At {} you may move {}{}", board_text(), to(), plays_text(moves_in_prompt, ", ")));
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
      EnteredMove move =
          apply_entry(entry, board_, {document_, id_, player_.evaluator(), options_.check, keeps_score_});
      board_ = std::move(move.board);
      users_total_ += move.gain;
      return true;
    }
    return false;
  }

  void hint() {
    if (keeps_score_) return hint_for_score();
    const checker::Answer solved = player_.solve(board_, 1);
    const Outcome outcome = solved.outcome();
    if (outcome == Outcome::Loss) return say("Every move loses against perfect play.");
    if (outcome == Outcome::Draw) {
      if (solved.moves.empty()) return say("It is a draw, but no move was found that keeps it.");
      return say(
          fmt::format("You cannot force a win, but keep the draw by moving {}{}.", to(), play_text(solved.moves[0])));
    }
    const auto pace = game_.allows_endless_play ? player_.pace(board_, outcome, checker::Patience::Full) : std::nullopt;
    if (!pace && solved.moves.empty()) return say("You can win, but no winning move was found.");
    const std::string move = fmt::format("by moving {}{}", to(), play_text(pace ? pace->play : solved.moves[0]));
    if (pace || !game_.allows_endless_play) return say(fmt::format("You win {}.", move));
    say(fmt::format("You keep the win {}, though that need not bring the end nearer.", move));
  }

  void hint_for_score() {
    const checker::Answer best = player_.score(board_, 1);
    const Integer lead = users_total_ - gameproofs_total_ + best.value;
    const std::string result = lead == 0 ? "level" : abs(lead).to_string() + (lead > 0 ? " ahead" : " behind");
    if (best.moves.empty()) return say(fmt::format("At best you end {}, but no such move was found.", result));
    say(fmt::format("At best you end {}, by moving {}{}.", result, to(), play_text(best.moves[0])));
  }

  void help() {
    say(fmt::format("Type the position that you move to, such as {}, or a move's name and its numbers:",
                    report::board_text(game_, first_plays(1).at(0).option.parts)));
    for (const Move& move : checker::declared_game(document_.module, id_).game.moves) {
      if (move.player && move.player != user_) continue;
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
    if (keeps_score_) say("If several moves lead to the position that you type, you get the one that scores most.");
    say(fmt::format("`hint` shows a {} move, `moves` lists the legal ones, and `quit` ends the game.",
                    keeps_score_ || has_draws(game_) ? "best" : "winning"));
  }

  const language::Document& document_;
  GameId id_;
  const Game& game_;
  const Options& options_;
  Board board_;
  checker::Player player_;
  checker::History history_;
  bool is_users_turn_ = !options_.moves_second;
  std::size_t user_ = (checker::mover_of(game_, board_) + (is_users_turn_ ? 0 : 1)) % 2;
  bool keeps_score_ = player_.has_score(board_);
  checker::Policy policy_{player_, keeps_score_ ? checker::Policy::Stake::Score : checker::Policy::Stake::Outcome};
  Integer users_total_;
  Integer gameproofs_total_;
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
