// `gameproof solve`.
#include <fmt/core.h>

#include "checker/player.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "report/files.hpp"
#include "report/json.hpp"

namespace gameproof::cli {
namespace {

using checker::Board;
using report::Json;

constexpr std::size_t most_listed_moves = 8;
constexpr std::size_t longest_line = 10'000;

struct Line {
  struct Step {
    checker::Play play;
    Board board;  // After it.
  };
  std::vector<Step> steps;
  std::optional<std::string> cut_short;  // Why it stops before the game does.
};

Line perfect_line(checker::Player& player, Board board, const Options& options) {
  Line line;
  const Budget budget = options.check.budget();
  try {
    while (const std::optional<checker::Play> play = player.best_play(board)) {
      if (line.steps.size() == longest_line) {
        line.cut_short = fmt::format("play goes on beyond {} moves", longest_line);
        break;
      }
      board = checker::after(std::move(board), *play);
      line.steps.push_back({*play, board});
      budget.check();
    }
  } catch (const LimitReached& stop) {
    line.cut_short = stop.what();
  }
  return line;
}

std::string answer_text(const Module& module, const Game& game, const Values& position, const checker::Answer& answer) {
  std::string text = fmt::format("{}: the player to move {}", to_string(position), answer.wins ? "wins" : "loses");
  const std::vector<checker::Play>& moves = answer.winning_moves;
  const auto move_text = [&](const Option& option) {
    return fmt::format("{} ({})", describe_target(option), game.moves[option.move].name);
  };
  if (moves.empty()) {
    text += answer.wins ? ", having no move.\n" : ".\n";
  } else if (moves.size() == 1 && !answer.has_more_moves) {
    text += ", by moving to " + move_text(moves[0].option) + ".\n";
  } else {
    text += ", by moving to\n";
    for (const checker::Play& play : moves) text += "  " + move_text(play.option) + '\n';
    if (answer.has_more_moves) text += "  (other moves may win too)\n";
  }
  if (!answer.basis) return text + "Found by search.\n";
  return text + "Beyond a quick search; found with " +
         (answer.is_discovered ? "a solution that gameproof discovered and proved.\n"
                               : "`" + module.claims[*answer.basis].name + "`, which was proved first.\n");
}

std::string line_text(const Game& game, const Line& line) {
  std::string text = "\nA line of perfect play:\n";
  const auto player = [](std::size_t turn) { return turn % 2 == 0 ? "first" : "second"; };
  for (std::size_t turn = 0; turn < line.steps.size(); ++turn) {
    const Line::Step& step = line.steps[turn];
    text += fmt::format("{:>4}. {:<6} {} to {}\n", turn + 1, player(turn), game.moves[step.play.option.move].name,
                        describe_target({.parts = step.board}));
  }
  if (line.cut_short) return text + "The line stops here: " + *line.cut_short + ".\n";
  return text + fmt::format("The {} player has no move, and {}.\n", player(line.steps.size()),
                            game.is_misere ? "wins" : "loses");
}

/// "to" lists a position's coordinates, or else the heaps that are left.
Json move_json(const Game& game, const Option& option, const Board& board) {
  Values flat;
  for (const Values& part : board) flat.insert(flat.end(), part.begin(), part.end());
  return Json::object({{"move", game.moves[option.move].name}, {"to", flat}});
}

Json answer_json(const Module& module, const Game& game, const Values& position, const checker::Answer& answer,
                 const std::optional<Line>& line) {
  std::vector<Json> moves;
  for (const checker::Play& play : answer.winning_moves)
    moves.push_back(move_json(game, play.option, play.option.parts));
  const char* method = answer.is_discovered ? "discovery" : "theorem";
  Json::Members members = {
      {"schema", report::json_schema},
      {"position", position},
      {"outcome", answer.wins ? "win" : "lose"},
      {"method", answer.basis ? method : "search"},
      {"winning_moves", moves},
      {"all_moves_listed", !answer.has_more_moves},
      {"theorem", answer.basis && !answer.is_discovered ? Json(module.claims[*answer.basis].name) : Json()},
  };
  if (line) {
    std::vector<Json> steps;
    for (const Line::Step& step : line->steps) steps.push_back(move_json(game, step.play.option, step.board));
    members.insert(members.end(), {{"line", steps}, {"line_cut_short", line->cut_short}});
  }
  return Json::object(members);
}

}  // namespace

ExitCode run_solve(const Options& options) {
  return with_document(options, [&](language::Document& document) {
    const GameId id = choose_game(document, options);
    const Game& game = document.module.games[id];
    checker::Player player(document.module, id, options.check);
    player.require_position(options.values);

    checker::Answer answer;
    try {
      answer = player.solve({options.values}, most_listed_moves);
    } catch (const LimitReached& stop) {
      throw LimitReached(stop.limit(),
                         fmt::format("neither search nor a proved solution reached this position: {}", stop.what()));
    }
    if (!options.json) report::write_output(answer_text(document.module, game, options.values, answer));
    std::optional<Line> line;
    if (options.line) line = perfect_line(player, {options.values}, options);
    if (options.json) {
      report::write_output(answer_json(document.module, game, options.values, answer, line).line());
    } else if (line) {
      report::write_output(line_text(game, *line));
    }
    const bool has_met_limit = line && line->cut_short && line->steps.size() < longest_line;
    return has_met_limit ? checker::exit_not_as_declared : checker::exit_done;
  });
}

}  // namespace gameproof::cli
