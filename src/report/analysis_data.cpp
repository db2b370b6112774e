// The JSON of `solve`, and its row in a sweep.
#include <fmt/core.h>

#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/analysis.hpp"
#include "report/position_text.hpp"

namespace gameproof::report {
namespace {

using checker::Answer;
using checker::Board;
using checker::Play;
using Text = std::optional<std::string>;

Text outcome_word(const std::optional<Answer>& answer) {
  return answer ? Text(word_of(answer->outcome())) : std::nullopt;
}

Text winner(const Solved& solved) {
  const std::optional<Answer>& answer = solved.analysis.outcome;
  return answer ? checker::winner_of(solved.game(), solved.analysis.board, answer->outcome()) : std::nullopt;
}

Text method_of(const std::optional<Answer>& answer) { return answer ? Text(method_word(answer)) : std::nullopt; }

Text theorem_of(const Solved& solved, const std::optional<Answer>& answer) {
  if (!answer || !answer->basis || answer->is_discovered) return std::nullopt;
  return solved.module.claims[*answer->basis].name;
}

Text mover_name(const Game& game, const Board& board) {
  return game.players.empty() ? Text() : game.players[checker::mover_of(game, board)];
}

Text ending_of(const Solved& solved, const std::optional<checker::End>& end) {
  return end && end->ending ? Text(ending_text(solved.module, solved.id, *end->ending)) : std::nullopt;
}

Board shown_after(const Game& game, const Board& board, const Play& play) {
  return checker::without_mover(game, checker::after(board, play));
}

/// "to" lists a position's coordinates, or else all the heaps that are left.
Json::Members move_members(const Solved& solved, const Board& board, const Play& play) {
  const Game& game = solved.game();
  Json::Members members = {{"move", game.moves[play.option.move].name},
                           {"to", flattened(shown_after(game, board, play))}};
  if (solved.analysis.board.size() > 1) members.emplace_back("heap", play.heap);
  return members;
}

std::vector<Json> moves_json(const Solved& solved, const std::optional<Answer>& answer, bool shows_gain) {
  if (!answer) return {};
  return mapped(answer->moves, [&](const Play& play) {
    Json::Members members = move_members(solved, solved.analysis.board, play);
    if (shows_gain) members.emplace_back("scores", play.option.score);
    return Json::object(members);
  });
}

Json::Members line_members(const Solved& solved, const checker::Line& line) {
  std::vector<Json> steps;
  const Board* before = &solved.analysis.board;
  for (const checker::Line::Step& step : line.steps) {
    Json::Members members = move_members(solved, *before, step.play);
    if (const Text mover = mover_name(solved.game(), *before)) members.emplace_back("player", *mover);
    if (solved.analysis.has_score) {
      members.emplace_back("scores", step.play.option.score);
      members.emplace_back("totals", Values(step.totals.begin(), step.totals.end()));
    }
    steps.push_back(Json::object(members));
    before = &step.board;
  }
  return {{"line", steps},
          {"line_cut_short", line.cut_short},
          {"line_is_optimal", line.is_optimal},
          {"line_repeats", line.repeats},
          {"line_ending", ending_of(solved, line.end)}};
}

/// Tells the first of the answer's moves, in the row's cells too.
std::string first_move(const Solved& solved, const Answer& answer, const std::string& prefix, Row& row) {
  const Game& game = solved.game();
  const Board& board = solved.analysis.board;
  const Play& play = answer.moves[0];
  const std::string& name = row.cells[prefix + "move"] = game.moves[play.option.move].name;
  row.cells[prefix + "to"] = describe_target({.parts = shown_after(game, board, play)});
  return fmt::format("move {}{} ({})", is_abbreviated(board) ? "" : "to ", change_text(game, board, play), name);
}

}  // namespace

std::string_view method_word(const std::optional<Answer>& answer) {
  if (!answer) return "";
  return !answer->basis ? "search" : answer->is_discovered ? "discovery" : "theorem";
}

Json analysis_json(const Solved& solved, const language::Settings& settings) {
  const checker::Analysis& analysis = solved.analysis;
  const std::optional<Answer>& outcome = analysis.outcome;
  const std::optional<Answer>& score = analysis.score;
  const bool is_drawn = outcome && outcome->outcome() == Outcome::Draw;
  const std::vector<Json> moves = moves_json(solved, outcome, false);
  Json::Members members = {
      {"schema", json_schema},
      {"position", flattened(checker::without_mover(solved.game(), analysis.board))},
      {"outcome", outcome_word(outcome)},
      {"method", method_of(outcome)},
      {"winning_moves", is_drawn ? std::vector<Json>() : moves},
      {"all_moves_listed", outcome && !outcome->has_more_moves},
      {"theorem", theorem_of(solved, outcome)},
      {"settings", to_json(settings)},
      {"mover", mover_name(solved.game(), analysis.board)},
      {"winner", winner(solved)},
      {"drawing_moves", is_drawn ? moves : std::vector<Json>()},
      {"is_over", analysis.end.has_value()},
      {"ending", ending_of(solved, analysis.end)},
      {"remoteness", analysis.remoteness},
  };
  if (has_scores(solved.game())) {
    members.insert(members.end(), {{"score", score ? Json(score->value) : Json()},
                                   {"best_moves", moves_json(solved, score, true)},
                                   {"all_best_moves_listed", score && !score->has_more_moves},
                                   {"score_method", method_of(score)},
                                   {"score_theorem", theorem_of(solved, score)},
                                   {"unreached", analysis.unreached}});
  }
  if (solved.line) members = concatenated(std::move(members), line_members(solved, *solved.line));
  return Json::object(members);
}

std::vector<std::string> analysis_columns(const Game& game) {
  std::vector<std::string> columns = {"outcome", "move", "to", "method"};
  if (!game.players.empty()) columns.emplace_back("winner");
  if (has_scores(game)) columns.insert(columns.end(), {"score", "best_move", "best_to"});
  return columns;
}

Row analysis_row(const Solved& solved) {
  const checker::Analysis& analysis = solved.analysis;
  Row row = {.outcome = outcome_word(analysis.outcome).value_or("unknown")};
  row.cells = {{"outcome", row.outcome}, {"method", method_of(analysis.outcome).value_or("")}};
  std::vector<std::string> details;
  if (const Text name = winner(solved)) {
    row.cells["winner"] = *name;
    row.outcome = *name + " wins";
  }
  if (const std::optional<Answer>& answer = analysis.outcome) {
    if (answer->lacks_move())
      details.emplace_back(answer->outcome() == Outcome::Win ? "no winning move was found"
                                                             : "no drawing move was found");
    if (!answer->moves.empty()) details.push_back(first_move(solved, *answer, "", row));
  }
  if (const std::optional<Answer>& score = analysis.score) {
    row.cells["score"] = score->value.to_string();
    const std::string move = score->moves.empty() ? "" : ", " + first_move(solved, *score, "best_", row);
    details.push_back("for a score of " + score->value.to_string() + move);
  }
  if (analysis.unreached) details.push_back(*analysis.unreached);
  row.details = joined(details, "; ");
  return row;
}

}  // namespace gameproof::report
