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

}  // namespace

Analysis analyse(Player& player, const Board& board, std::optional<Patience> patience) {
  player.require_position(board);
  Analysis analysis = {.board = board, .has_score = player.has_score(board)};
  Limited<Answer> score;
  if (analysis.has_score) score = within_limits([&] { return player.score(board, most_listed_moves); });
  Limited<Answer> outcome = within_limits([&] { return player.solve(board, most_listed_moves); });
  if (const std::optional<LimitReached>& stop = score.stop ? score.stop : outcome.stop) {
    const std::string reason =
        fmt::format("neither search nor a proved solution reached this position: {}", stop->what());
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
