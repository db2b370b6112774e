// The evaluator works out the remoteness of every position below a board. Where the outcomes are known, far fewer may
// do: a winner chooses only among winning moves. In a game that halves, that leaves a few positions for each digit.
#include "checker/player_remoteness.hpp"

#include <algorithm>

#include "checker/player_facts.hpp"
#include "checker/solutions.hpp"
#include "checker/stages.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// The evaluator tries small options first, so ties are broken among a few, in the order of the rules.
constexpr std::size_t most_ties = 8;
constexpr std::size_t most_options = 2000;
constexpr Work position_work = 1500;
constexpr Work number_work = 50;
constexpr Work bits_per_work = 4;
/// A remoteness seldom has a formula, so its discovery gets one such part of the work for an outcome's.
constexpr Work parts_of_discovery = 8;

/// A position whose remoteness awaits those of its options.
struct Frame {
  Values position;
  Outcome outcome = Outcome::Loss;
  std::vector<Option> options;  // Those that keep the outcome.
  std::size_t next = 0;
  std::optional<Pace> best;

  void take_next(const Integer& remoteness) {
    const Integer length = remoteness + 1;
    const bool is_better = !best || (outcome == Outcome::Win ? length < best->remoteness : length > best->remoteness);
    if (is_better) best = {length, {.option = std::move(options[next])}};
    ++next;
  }
};

}  // namespace

std::optional<Pace> Pacer::find(const Board& board, Outcome outcome, Patience patience, Budget& budget) {
  if (const auto known = board.size() == 1 ? known_.find(board[0]) : known_.end(); known != known_.end()) {
    return known->second;
  }
  std::optional<Pace> found = lessons_.latest() ? from_facts(board, outcome, budget) : std::nullopt;
  if (!found) found = search(stage::brief_remoteness, board, budget);
  if (!found) found = search_winning_lines(stage::brief_remoteness, board, outcome, budget);
  if (!found && patience == Patience::Full && !has_failed_) {
    while (!found && lessons_.learn_stated(budget)) found = from_facts(board, outcome, budget);
    if (!found) found = search_winning_lines(stage::winning_lines, board, outcome, budget);
    if (!found) found = search(is_near(board) ? stage::long_remoteness : stage::far_remoteness, board, budget);
    if (!found) found = from_discovery(board, outcome, budget);
    has_failed_ = true;
  }
  if (found) has_failed_ = false;
  return found;
}

std::optional<Pace> Pacer::from_facts(const Board& board, Outcome outcome, Budget& budget) {
  const auto look_up = [&](Budget& share) -> std::optional<Pace> {
    const auto remoteness = FactOracle(engines_, share).value(game_, ValueKind::Remoteness, flattened(board));
    if (!remoteness) return std::nullopt;
    const Aim aim = {outcome, ValueKind::Remoteness, *remoteness};
    if (board.size() != 1) {
      const std::optional<Play> play = move_by_formula(engines_, game_, board, aim, share);
      return play ? std::optional(Pace{*remoteness, *play}) : std::nullopt;
    }
    const MoveList list = moves_by_facts(engines_, game_, board[0], aim, 1, share);
    return list.moves.empty() ? std::nullopt : std::optional(Pace{*remoteness, {.option = list.moves[0]}});
  };
  return run_stage(stage::answer_from_facts, engines_.options(), budget, look_up).value_or(std::nullopt);
}

std::optional<Pace> Pacer::from_discovery(const Board& board, Outcome outcome, Budget& budget) {
  if (!engines_.module().games[game_].allows_endless_play) return std::nullopt;
  Budget share = budget.share(work_for(stage::discovery_for_play, engines_.options()) / parts_of_discovery);
  return lessons_.learn_quickly(Scope::Position, share) ? from_facts(board, outcome, budget) : std::nullopt;
}

std::optional<Pace> Pacer::search(const Stage& stage, const Board& board, Budget& budget) {
  const auto ask = [&](Budget& share) -> std::optional<Pace> {
    evaluator::Evaluator& evaluator = engines_.evaluator();
    const Integer remoteness = evaluator.value(game_, ValueKind::Remoteness, flattened(board), share);
    // With endless play, each further tie may cost a search of its own.
    const std::size_t most = engines_.module().games[game_].allows_endless_play ? 1 : most_ties;
    const auto moves = evaluator.best_heap_moves(game_, ValueKind::Remoteness, board, most, share);
    return moves.empty() ? std::nullopt : std::optional(Pace{remoteness, {moves[0].heap, moves[0].option}});
  };
  return run_stage(stage, engines_.options(), budget, ask).value_or(std::nullopt);
}

std::optional<Pace> Pacer::search_winning_lines(const Stage& stage, const Board& board, Outcome outcome,
                                                Budget& budget) {
  const Game& rules = engines_.module().games[game_];
  if (board.size() != 1 || splits_heaps(rules) || rules.allows_endless_play) return std::nullopt;
  return run_stage(stage, engines_.options(), budget,
                   [&](Budget& share) { return follow_winning_lines(board[0], outcome, share); });
}

/// Depth first. Each position is charged for its size, so the work bounds the memory too.
Pace Pacer::follow_winning_lines(const Values& root, Outcome outcome, Budget& budget) {
  evaluator::Evaluator& evaluator = engines_.evaluator();
  FactOracle facts(engines_, budget);
  const auto is_lost = [&](const Option& option) {
    const Values& target = option.parts[0];
    if (const auto known = facts.value_by_formula(game_, ValueKind::Outcome, target)) {
      return *known == value_of(Outcome::Loss);
    }
    return evaluator.outcome(game_, target, budget) == Outcome::Loss;
  };
  std::vector<Frame> frames;
  const auto open = [&](Values position, Outcome own) {
    std::vector<Option> options = evaluator.options(game_, position, most_options, budget);
    if (options.size() == most_options) throw LimitReached(Limit::Size, "a position has too many options");
    const Work size = length_of({position}) * (number_work + magnitude(position).bit_length() / bits_per_work);
    budget.spend((1 + options.size()) * (position_work + size));
    if (own == Outcome::Win) options = filtered(std::move(options), is_lost);
    frames.push_back({std::move(position), own, std::move(options)});
  };
  for (open(root, outcome); !frames.empty();) {
    Frame& frame = frames.back();
    if (frame.next == frame.options.size()) {
      known_.emplace(std::move(frame.position), std::move(frame.best).value_or(Pace()));
      frames.pop_back();
      continue;
    }
    const Values& target = frame.options[frame.next].parts[0];
    if (const auto known = known_.find(target); known != known_.end()) {
      frame.take_next(known->second.remoteness);
    } else {
      open(target, opposite(frame.outcome));
    }
  }
  return known_.at(root);
}

}  // namespace gameproof::checker
