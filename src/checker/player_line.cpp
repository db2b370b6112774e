#include "checker/player_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t longest_line = 10'000;
/// With endless play: so many moves in a row of a win whose end is not known to come within the longest line.
constexpr std::size_t most_moves_far_from_end = 1000;
/// Each step holds a whole board, so a line from a long one is shorter.
constexpr std::size_t most_numbers_in_a_line = 2'000'000;
constexpr std::size_t most_candidates = 8;
/// After this many moves without a remoteness, it is sought only once in as many.
constexpr std::size_t most_misses = 100;

const std::vector<Play>& moves_of(const Answer& answer, const char* fact) {
  if (answer.lacks_move()) throw LimitReached(Limit::Size, fact);
  if (answer.moves.empty()) throw InternalFault("perfect play found no move where the game goes on");
  return answer.moves;
}

/// A guess at how far a position is from the end: the sum of its numbers.
Integer bulk_of(const Values& position) {
  Integer total;
  for (const Integer& coordinate : position) {
    for (const Integer& member : members_of(coordinate)) total += abs(member);
  }
  return total;
}

}  // namespace

std::optional<Pace> Policy::pace(const Board& board, Outcome outcome) {
  const bool is_endless = player_.game().allows_endless_play;
  const bool is_wanted =
      is_endless ? misses_ < most_misses || misses_ % most_misses == 0 : stake_ == Stake::Remoteness && misses_ == 0;
  std::optional<Pace> found = is_wanted ? player_.pace(board, outcome, Patience::Full) : std::nullopt;
  misses_ = found ? 0 : misses_ + 1;
  return found;
}

Policy::Choice Policy::choose(const Board& board, const History& history) {
  if (stake_ == Stake::Score) {
    return {moves_of(player_.score(board, 1), "the score is known, but no best move was found")[0]};
  }
  const bool is_endless = player_.game().allows_endless_play;
  const Answer answer = player_.solve(board, is_endless ? most_candidates : 1);
  const auto has_come_up = [&](const Play& play) { return history.contains(play.option.parts); };
  if (answer.outcome() == Outcome::Draw) {
    const std::vector<Play>& moves = moves_of(answer, "the position is drawn, but no move was found that keeps it so");
    const auto back = std::ranges::find_if(moves, has_come_up);
    return {back != moves.end() ? *back : moves[0]};
  }
  if (std::optional<Pace> found = pace(board, answer.outcome()))
    return {std::move(found->play), true, found->remoteness};
  if (answer.outcome() == Outcome::Loss) return {player_.first_plays(board, 1).at(0), false};

  const std::vector<Play>& moves = moves_of(answer, "the position wins, but no winning move was found");
  if (!is_endless) return {moves[0], false};
  const auto distance = [&](const Play& play) {
    const Values& target = play.option.parts[0];
    return std::tuple(has_come_up(play), player_.hinted_measure(target), bulk_of(target));
  };
  return {*std::ranges::min_element(moves, {}, distance), false};
}

Line perfect_line(Player& player, Board board, const Budget& budget) {
  Line line;
  Policy policy(player, player.has_score(board) ? Policy::Stake::Score : Policy::Stake::Remoteness);
  History history;
  std::array<Integer, 2> totals;
  std::size_t numbers = 0;
  std::size_t moves_far_from_end = 0;
  try {
    while (!(line.end = player.end_at(board))) {
      const std::size_t length = line.steps.size();
      if (player.game().allows_endless_play && !history.emplace(board, length).second) {
        const std::size_t first = history.at(board);
        line.repeats = first;
        line.cut_short = first == 0 ? "the first position has come up again"
                                    : fmt::format("the position after move {} has come up again", first);
        break;
      }
      if (length == longest_line || numbers >= most_numbers_in_a_line ||
          moves_far_from_end == most_moves_far_from_end) {
        line.cut_short = "play goes on beyond " + counted(length, "move");
        break;
      }
      Policy::Choice choice = policy.choose(board, history);
      if (!choice.is_optimal) budget.check();  // The remoteness may have been missed only for want of time.
      line.is_optimal = line.is_optimal && choice.is_optimal;
      const bool is_far = !choice.is_optimal || choice.remoteness > Integer(longest_line - length);
      moves_far_from_end = is_far && player.game().allows_endless_play ? moves_far_from_end + 1 : 0;
      numbers += length_of(board);
      totals.at(length % 2) += choice.play.option.score;
      board = after(std::move(board), choice.play);
      line.steps.push_back({std::move(choice.play), board, totals});
      budget.check();
    }
  } catch (const LimitReached& stop) {
    line.cut_short = stop.what();
    line.has_met_limit = true;
  }
  return line;
}

}  // namespace gameproof::checker
