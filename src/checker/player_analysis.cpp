#include "checker/player_analysis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_listed_moves = 8;

/// Moves that differ only in their scores are one to the outcome.
void drop_repeated_targets(std::vector<Play>& moves) {
  std::set<std::pair<std::size_t, Board>> seen;
  std::erase_if(moves, [&](const Play& play) { return !seen.emplace(play.heap, play.option.parts).second; });
}

void put_first(const Play& first, Answer& answer) {
  std::erase_if(answer.moves, [&](const Play& play) { return play.option.parts == first.option.parts; });
  answer.moves.insert(answer.moves.begin(), first);
  answer.moves = first_few(std::move(answer.moves), most_listed_moves);
}

void add_remoteness(Player& player, std::optional<Patience> patience, Answer& outcome, Analysis& analysis) {
  if (outcome.outcome() == Outcome::Draw) return;
  if (analysis.end) {
    analysis.remoteness = 0;
    return;
  }
  const bool is_endless = player.game().allows_endless_play;
  if (is_endless) patience = Patience::Full;
  const std::optional<Pace> pace = patience ? player.pace(analysis.board, outcome.outcome(), *patience) : std::nullopt;
  if (!pace) return;
  analysis.remoteness = pace->remoteness;
  if (is_endless && outcome.outcome() == Outcome::Win) put_first(pace->play, outcome);
}

struct Answers {
  Limited<Answer> score;
  Limited<Answer> outcome;
};

/// Both questions get their quick steps before either gets its long ones, and no step takes all the time while
/// something else waits for it. The outcome is most often the easier, so it starts.
Answers answer_in_turns(Player& player, const Board& board, bool precedes_line) {
  const auto quickly = [&](ValueKind kind, double share) {
    return Limited<Answer>{.value = player.answer_quickly(kind, board, most_listed_moves, share)};
  };
  const auto at_length = [&](ValueKind kind, double share) {
    return within_limits([&] { return player.answer_at_length(kind, board, most_listed_moves, share); });
  };
  Limited<Answer> outcome = quickly(ValueKind::Outcome, 1.0 / 3);
  const double share_of_score = outcome.value ? 1 : 0.5;
  Limited<Answer> score = quickly(ValueKind::Score, share_of_score);
  if (!score.value) score = at_length(ValueKind::Score, share_of_score);
  if (!outcome.value) outcome = at_length(ValueKind::Outcome, precedes_line && score.value ? 0.5 : 1);
  return {std::move(score), std::move(outcome)};
}

/// Names the claim that would have answered, since the file seems to hold the answer.
std::string unproved_note(const Player& player, ValueKind kind) {
  const std::optional<std::string> claim = player.unproved_solution(kind);
  return claim ? fmt::format("; `{}` would give it, but was not proved (`check` says why)", *claim) : "";
}

}  // namespace

Analysis analyse(Player& player, const Board& board, std::optional<Patience> patience) {
  player.require_position(board);
  Analysis analysis = {.board = board, .has_score = player.has_score(board)};
  const auto solve = [&] { return player.solve(board, most_listed_moves); };
  Answers answers = analysis.has_score ? answer_in_turns(player, board, patience == Patience::Full)
                                       : Answers{.outcome = within_limits(solve)};
  Limited<Answer>& score = answers.score;
  Limited<Answer>& outcome = answers.outcome;
  if (const std::optional<LimitReached>& stop = score.stop ? score.stop : outcome.stop) {
    std::string reason = fmt::format("neither search nor a proved solution reached this position: {}", stop->what());
    if (analysis.has_score) reason += unproved_note(player, score.stop ? ValueKind::Score : ValueKind::Outcome);
    if (!score.value && !outcome.value) throw LimitReached(stop->limit(), reason);
    analysis.unreached = reason;
  }
  const auto has_move = [](const Limited<Answer>& answer) { return answer.value && !answer.value->moves.empty(); };
  if (!has_move(outcome) && !has_move(score)) {
    // A proved solution may give the answer where even the first move is out of reach.
    analysis.end = within_limits([&] { return player.end_at(board); }).value.value_or(std::nullopt);
  }
  if (outcome.value) {
    if (has_scores(player.game())) drop_repeated_targets(outcome.value->moves);
    if (analysis.end) outcome.value->has_more_moves = false;
    add_remoteness(player, analysis.has_score && patience ? Patience::Brief : patience, *outcome.value, analysis);
  }
  analysis.outcome = std::move(outcome.value);
  analysis.score = std::move(score.value);
  return analysis;
}

std::optional<std::string> winner_of(const Game& game, const Board& board, Outcome outcome) {
  if (game.players.empty() || outcome == Outcome::Draw) return std::nullopt;
  const std::size_t mover = mover_of(game, board);
  return game.players[outcome == Outcome::Win ? mover : 1 - mover];
}

}  // namespace gameproof::checker
