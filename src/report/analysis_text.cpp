#include <fmt/core.h>

#include <algorithm>

#include "core/players.hpp"
#include "core/text.hpp"
#include "report/analysis.hpp"
#include "report/position_text.hpp"

namespace gameproof::report {
namespace {

using checker::Answer;
using checker::Board;
using checker::Line;

std::string moves_count(const Integer& count) { return count.to_string() + (count == 1 ? " move" : " moves"); }

/// The two sides, by the number of moves made from a board.
class Sides {
 public:
  Sides(const Game& game, const Board& board) : game_(game), first_(checker::mover_of(game, board)) {}

  /// "alice", or "first".
  std::string label(std::size_t turn) const {
    if (game_.players.empty()) return turn % 2 == 0 ? "first" : "second";
    return game_.players[(first_ + turn) % 2];
  }
  /// "alice", or "the first player".
  std::string name(std::size_t turn) const {
    return game_.players.empty() ? "the " + label(turn) + " player" : label(turn);
  }
  std::string mover() const { return game_.players.empty() ? "the player to move" : label(0); }

 private:
  const Game& game_;
  std::size_t first_;
};

class AnalysisWriter {
 public:
  explicit AnalysisWriter(const Solved& solved)
      : solved_(solved), game_(solved.game()), analysis_(solved.analysis), sides_(game_, analysis_.board) {}

  std::string text() const {
    std::string text = position_text(game_, analysis_.board) + ": ";
    if (!analysis_.has_score) return text + outcome_text(analysis_.outcome.value()) + unscored_text();
    const std::string unreached = "out of reach: " + analysis_.unreached.value_or("") + ".\n";
    text += analysis_.score ? score_text(*analysis_.score) : "the score is " + unreached;
    return text + "Scores aside, " +
           (analysis_.outcome ? outcome_text(*analysis_.outcome) : "the outcome is " + unreached);
  }

 private:
  std::string outcome_text(const Answer& answer) const {
    const std::string mover = sides_.mover();
    std::string text;
    switch (answer.outcome()) {
      case Outcome::Loss:
        text = mover + (game_.players.empty() ? " loses.\n" : " loses, and " + sides_.label(1) + " wins.\n");
        break;
      case Outcome::Win:
        text = mover + " wins";
        if (analysis_.end) {
          text += analysis_.end->ending ? ".\n" : ", having no move.\n";
        } else if (answer.moves.empty()) {
          text += ", but no winning move was found.\n";
        } else {
          text += ", by" + moves_text(answer, false, "win");
        }
        break;
      case Outcome::Draw:
        text = "it is a draw";
        if (analysis_.end) {
          text += ".\n";
        } else if (answer.moves.empty()) {
          text += ", but no move was found that keeps it.\n";
        } else {
          text += ", which " + mover + " keeps by" + moves_text(answer, false, "keep it");
        }
        break;
    }
    return text + end_text() + length_text(answer) + basis_text(answer);
  }

  std::string score_text(const Answer& answer) const {
    std::string text = fmt::format("the score is {} for {}", answer.value.to_string(), sides_.mover());
    if (analysis_.end) {
      text += ", who has no move.\n";
    } else if (answer.moves.empty()) {
      text += ", but no best move was found.\n";
    } else {
      text += ", by" + moves_text(answer, true, "score as much");
    }
    return text + basis_text(answer);
  }

  std::string moves_text(const Answer& answer, bool shows_gain, std::string_view others_may) const {
    const auto move_text = [&](const checker::Play& play) {
      return fmt::format("{} ({})", change_text(game_, analysis_.board, play),
                         move_label(game_, play.option, shows_gain));
    };
    std::string text = is_abbreviated(analysis_.board) ? " moving" : " moving to";
    if (answer.moves.size() == 1 && !answer.has_more_moves)
      return fmt::format("{} {}.\n", text, move_text(answer.moves[0]));
    text += '\n';
    for (const checker::Play& play : answer.moves) text += fmt::format("  {}\n", move_text(play));
    if (answer.has_more_moves) text += fmt::format("  (other moves may {} too)\n", others_may);
    return text;
  }

  std::string end_text() const {
    if (!analysis_.end || !analysis_.end->ending) return "";
    return fmt::format("The game is over by `{}`.\n", ending_text(solved_.module, solved_.id, *analysis_.end->ending));
  }

  /// Only with endless play does it matter which of the winning moves is played.
  std::string length_text(const Answer& answer) const {
    if (!game_.allows_endless_play || analysis_.end || answer.outcome() == Outcome::Draw) return "";
    const bool wins = answer.outcome() == Outcome::Win;
    if (!analysis_.remoteness) {
      return wins && !answer.moves.empty()
                 ? "Only the outcome is known: a winning move keeps the win, but need not bring the end nearer.\n"
                 : "";
    }
    const std::string length = moves_count(*analysis_.remoteness);
    if (!wins) return fmt::format("The longest defence lasts {}.\n", length);
    if (answer.moves.size() == 1) return fmt::format("The quickest win takes {}.\n", length);
    return fmt::format(
        "The quickest win takes {}, and starts with the first of these. The others may only put it off.\n", length);
  }

  std::string basis_text(const Answer& answer) const {
    if (!answer.basis) return "Found by search.\n";
    if (answer.is_discovered)
      return "Beyond a quick search; found with a solution that gameproof discovered and proved.\n";
    return fmt::format("Beyond a quick search; found with `{}`, which was proved first.\n",
                       solved_.module.claims[*answer.basis].name);
  }

  std::string unscored_text() const { return has_scores(game_) ? unscored_note(game_) + '\n' : ""; }

  const Solved& solved_;
  const Game& game_;
  const checker::Analysis& analysis_;
  Sides sides_;
};

class LineWriter {
 public:
  LineWriter(const Solved& solved, const Line& line)
      : solved_(solved),
        game_(solved.game()),
        analysis_(solved.analysis),
        line_(line),
        sides_(game_, analysis_.board) {}

  std::string text() const {
    std::string text = fmt::format("\n{}:\n", heading());
    for (std::size_t turn = 0; turn < line_.steps.size(); ++turn) text += step_text(turn);
    if (line_.end) text += end_text(*line_.end);
    if (line_.cut_short) {
      text += fmt::format("The line stops here: {}{}.\n", *line_.cut_short,
                          line_.repeats && is_drawn() ? ", and it is a draw" : "");
    }
    if (line_.is_optimal) return text;
    if (!game_.allows_endless_play || line_.end) {
      return text + "The remoteness is out of reach, so this may not be the quickest win or the longest defence.\n";
    }
    return text + "Only the outcome is known. These moves keep it, but need not bring the end nearer.\n";
  }

 private:
  bool is_drawn() const { return analysis_.outcome && analysis_.outcome->outcome() == Outcome::Draw; }

  std::string heading() const {
    if (analysis_.has_score) {
      return fmt::format("A line of perfect play for the score, with the totals of {} and {}", sides_.name(0),
                         sides_.name(1));
    }
    if (!line_.is_optimal && game_.allows_endless_play && !line_.end) return "A line that keeps the outcome";
    const std::optional<Integer> length = line_.end ? line_.steps.size() : analysis_.remoteness;
    if (is_drawn() || !line_.is_optimal || !length || line_.steps.empty()) return "A line of perfect play";
    return "A line of perfect play, in which the quickest win against the longest defence takes " +
           moves_count(*length);
  }

  std::string step_text(std::size_t turn) const {
    const Line::Step& step = line_.steps[turn];
    const Board& before = turn == 0 ? analysis_.board : line_.steps[turn - 1].board;
    const std::size_t width = std::max(sides_.label(0).size(), sides_.label(1).size());
    std::string text =
        fmt::format("{:>4}. {:<{}} {} {}{}", turn + 1, sides_.label(turn), width, move_name(game_, step.play.option),
                    is_abbreviated(before) ? "" : "to ", change_text(game_, before, step.play));
    if (analysis_.has_score) {
      text += fmt::format(", scores {} ({} to {})", step.play.option.score.to_string(), step.totals[0].to_string(),
                          step.totals[1].to_string());
    }
    return text + '\n';
  }

  std::string end_text(const checker::End& end) const {
    const std::size_t turn = line_.steps.size();
    const std::string stuck =
        (game_.players.empty() ? "The " + sides_.label(turn) + " player" : sides_.label(turn)) + " has no move";
    const std::string over =
        end.ending ? fmt::format("The game is over by `{}`", ending_text(solved_.module, solved_.id, *end.ending))
                   : stuck;
    if (analysis_.has_score) return fmt::format("{}. {}.\n", over, result_by_totals());
    if (!end.ending || !game_.endings[*end.ending].outcome) {
      return fmt::format("{}, and {}.\n", stuck, verb_of(end.outcome));
    }
    if (end.outcome == Outcome::Draw) return over + ": it is a draw.\n";
    return fmt::format("{}: {} wins.\n", over, sides_.name(end.outcome == Outcome::Win ? turn : turn + 1));
  }

  std::string result_by_totals() const {
    const std::array<Integer, 2> totals = line_.steps.empty() ? std::array<Integer, 2>() : line_.steps.back().totals;
    if (totals[0] == totals[1]) return "The totals are level, at " + totals[0].to_string();
    const std::size_t leader = totals[0] > totals[1] ? 0 : 1;
    return fmt::format("By the totals {} wins, {} to {}", sides_.name(leader), totals.at(leader).to_string(),
                       totals.at(1 - leader).to_string());
  }

  const Solved& solved_;
  const Game& game_;
  const checker::Analysis& analysis_;
  const Line& line_;
  Sides sides_;
};

}  // namespace

std::string analysis_text(const Solved& solved) { return AnalysisWriter(solved).text(); }

std::string line_text(const Solved& solved) { return solved.line ? LineWriter(solved, *solved.line).text() : ""; }

}  // namespace gameproof::report
