// `gameproof solve`.
#include <fmt/core.h>

#include <algorithm>

#include "checker/player.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/sweep.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/files.hpp"
#include "report/json.hpp"
#include "report/position_text.hpp"

namespace gameproof::cli {
namespace {

using checker::Board;
using report::Json;

constexpr std::size_t most_listed_moves = 8;
constexpr std::size_t longest_line = 10'000;
/// Each step holds a whole board, so a line from a long one is shorter.
constexpr std::size_t most_numbers_in_a_line = 2'000'000;

struct Line {
  struct Step {
    checker::Play play;
    Board board;  // After it.
  };
  std::vector<Step> steps;
  std::optional<std::string> cut_short;  // Why it stops before the game does.
  bool has_met_limit = false;
};

Line perfect_line(checker::Player& player, Board board, const Options& options) {
  Line line;
  const Budget budget = options.check.budget();
  std::size_t numbers = 0;
  try {
    while (const std::optional<checker::Play> play = player.best_play(board)) {
      if (line.steps.size() == longest_line || numbers >= most_numbers_in_a_line) {
        line.cut_short = "play goes on beyond " + counted(line.steps.size(), "move");
        break;
      }
      numbers += checker::length_of(board);
      board = checker::after(std::move(board), *play);
      line.steps.push_back({*play, board});
      budget.check();
    }
  } catch (const LimitReached& stop) {
    line.cut_short = stop.what();
    line.has_met_limit = true;
  }
  return line;
}

/// One run of the command.
class Solution {
 public:
  Solution(language::Document& document, const Options& options)
      : options_(options),
        module_(document.module),
        id_(choose_fixed_game(document, options)),
        game_(module_.games[id_]),
        board_(read_board(document, game_, options)),
        player_(document.module, id_, options.check) {
    player_.require_position(board_);
    try {
      answer_ = player_.solve(board_, most_listed_moves);
    } catch (const LimitReached& stop) {
      throw LimitReached(stop.limit(),
                         fmt::format("neither search nor a proved solution reached this position: {}", stop.what()));
    }
  }

  void add_line() { line_ = perfect_line(player_, board_, options_); }
  ExitCode code() const { return line_ && line_->has_met_limit ? checker::exit_not_as_declared : checker::exit_done; }

  std::string answer_text() const {
    std::string text =
        fmt::format("{}: the player to move {}", report::board_text(board_), answer_.wins ? "wins" : "loses");
    const std::vector<checker::Play>& moves = answer_.winning_moves;
    const bool is_long = report::is_abbreviated(board_);
    const std::string_view by = is_long ? ", by moving" : ", by moving to";
    if (answer_.lacks_move()) {
      text += ", but no winning move was found.\n";
    } else if (moves.empty()) {
      text += answer_.wins ? ", having no move.\n" : ".\n";
    } else if (moves.size() == 1 && !answer_.has_more_moves) {
      text += fmt::format("{} {}.\n", by, move_text(moves[0]));
    } else {
      text += fmt::format("{}\n", by);
      for (const checker::Play& play : moves) text += fmt::format("  {}\n", move_text(play));
      if (answer_.has_more_moves) text += "  (other moves may win too)\n";
    }
    if (!answer_.basis) return text + "Found by search.\n";
    return text + "Beyond a quick search; found with " +
           (answer_.is_discovered ? "a solution that gameproof discovered and proved.\n"
                                  : "`" + *theorem() + "`, which was proved first.\n");
  }

  std::string line_text() const {
    std::string text = "\nA line of perfect play:\n";
    const auto player = [](std::size_t turn) { return turn % 2 == 0 ? "first" : "second"; };
    const std::vector<Line::Step>& steps = line_->steps;
    for (std::size_t turn = 0; turn < steps.size(); ++turn) {
      const Board& before = turn == 0 ? board_ : steps[turn - 1].board;
      text += fmt::format("{:>4}. {:<6} {} {}{}\n", turn + 1, player(turn), name_of(steps[turn].play),
                          report::is_abbreviated(before) ? "" : "to ",
                          report::change_text(game_, before, steps[turn].play));
    }
    if (line_->cut_short) return text + "The line stops here: " + *line_->cut_short + ".\n";
    return text + fmt::format("The {} player has no move, and {}.\n", player(steps.size()),
                              game_.is_misere ? "wins" : "loses");
  }

  Json json() const {
    std::vector<Json> moves;
    for (const checker::Play& play : answer_.winning_moves) moves.push_back(move_json(board_, play));
    Json::Members members = {
        {"schema", report::json_schema}, {"position", flattened(board_)},
        {"outcome", outcome()},          {"method", method()},
        {"winning_moves", moves},        {"all_moves_listed", !answer_.has_more_moves},
        {"theorem", theorem()},          {"settings", report::to_json(options_.settings)},
    };
    if (line_) {
      std::vector<Json> steps;
      for (const Line::Step& step : line_->steps) {
        steps.push_back(move_json(steps.empty() ? board_ : line_->steps[steps.size() - 1].board, step.play));
      }
      members.insert(members.end(), {{"line", steps}, {"line_cut_short", line_->cut_short}});
    }
    return Json::object(members);
  }

  static std::vector<std::string> columns() { return {"outcome", "move", "to", "method"}; }

  report::Row row() const {
    report::Row row = {.outcome = outcome(), .cells = {{"outcome", outcome()}, {"method", method()}}};
    if (options_.json) row.json = json();
    if (answer_.lacks_move()) row.details = "no winning move was found";
    if (answer_.winning_moves.empty()) return row;
    const checker::Play& play = answer_.winning_moves[0];
    row.details = (report::is_abbreviated(board_) ? "move " : "move to ") + move_text(play);
    row.cells["move"] = name_of(play);
    row.cells["to"] = describe_target({.parts = checker::after(board_, play)});
    return row;
  }

 private:
  std::string outcome() const { return answer_.wins ? "win" : "lose"; }
  std::string method() const { return !answer_.basis ? "search" : answer_.is_discovered ? "discovery" : "theorem"; }
  std::optional<std::string> theorem() const {
    if (!answer_.basis || answer_.is_discovered) return std::nullopt;
    return module_.claims[*answer_.basis].name;
  }
  const std::string& name_of(const checker::Play& play) const { return game_.moves[play.option.move].name; }

  std::string move_text(const checker::Play& play) const {
    return fmt::format("{} ({})", report::change_text(game_, board_, play), name_of(play));
  }

  /// "to" lists a position's coordinates, or else all the heaps that are left.
  Json move_json(const Board& board, const checker::Play& play) const {
    Json::Members members = {{"move", name_of(play)}, {"to", flattened(checker::after(board, play))}};
    if (board_.size() > 1) members.emplace_back("heap", play.heap);
    return Json::object(members);
  }

  const Options& options_;
  const Module& module_;
  GameId id_;
  const Game& game_;
  Board board_;
  checker::Player player_;
  checker::Answer answer_;
  std::optional<Line> line_;
};

ExitCode sweep_solve(const Options& options) {
  if (options.line && !options.json) throw UsageError("a row has no room for --line; add --json, or leave it out");
  const auto prepare = [&](std::vector<language::Document>& documents) {
    language::Document& first = documents[0];
    if (!first.has_errors()) read_board(first, first.module.games[choose_fixed_game(first, options)], options);
    return Solution::columns();
  };
  const auto work = [](language::Document document, const Options& row) -> SweepRow {
    if (document.has_errors()) return refused_row(document);
    Solution solution(document, row);
    if (row.line) solution.add_line();
    return {solution.row(), solution.code(), document.diagnostics};
  };
  return run_sweep(options, {prepare, work});
}

}  // namespace

ExitCode run_solve(const Options& options) {
  if (is_sweep(options)) return sweep_solve(options);
  return with_document(options, [&](language::Document& document) {
    Solution solution(document, options);
    if (!options.json) report::write_output(solution.answer_text());
    if (options.line) solution.add_line();
    if (options.json) {
      report::write_output(solution.json().line());
    } else if (options.line) {
      report::write_output(solution.line_text());
    }
    return solution.code();
  });
}

}  // namespace gameproof::cli
