#include "checker/player_facts.hpp"

#include <numeric>
#include <set>

#include "checker/player_guesses.hpp"
#include "checker/solutions.hpp"
#include "checker/stages.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t first_tried_options = 1000;
constexpr std::size_t most_tried_options = 1'000'000;
constexpr std::size_t most_tried_heaps = 16;

/// flattened(after(board, play)), without a copy of the board.
Values row_after(const Board& board, const Play& play) {
  Values row;
  row.reserve(board.size() + play.option.parts.size());
  for (std::size_t heap = 0; heap < board.size(); ++heap) {
    if (heap != play.heap) {
      row.insert(row.end(), board[heap].begin(), board[heap].end());
      continue;
    }
    for (const Values& part : play.option.parts) row.insert(row.end(), part.begin(), part.end());
  }
  return row;
}

/// A solution may leave out a few small positions, such as the empty ones.
std::optional<Integer> value_by_facts_or_search(Engines& engines, FactOracle& facts, GameId game, ValueKind kind,
                                                const Values& row, Budget& budget) {
  if (std::optional<Integer> known = facts.value_by_formula(game, kind, row)) return known;
  if (std::optional<Integer> known = facts.value(game, kind, row)) return known;
  constexpr Work member_work = 2000;
  Budget share = budget.share(work_for(stage::uncovered_position, engines.options()) + member_work * length_of({row}));
  return within_limits([&] { return engines.evaluator().value(game, kind, row, share); }).value;
}

/// A move from one heap to heaps of the Grundy value `wanted`.
std::optional<Option> move_to_value(Engines& engines, GameId game, const Values& heap, const Integer& value,
                                    const Integer& wanted, Budget& budget) {
  FactOracle facts(engines, budget);
  const auto gap = [&](const Play& play) -> std::optional<Integer> {
    const Values row = flattened(play.option.parts);
    const std::optional<Integer> found = value_by_facts_or_search(engines, facts, game, ValueKind::Grundy, row, budget);
    return found ? std::optional(*found - wanted) : std::nullopt;
  };
  const Goal goal = {[&](const Play& play) { return gap(play) == Integer(0); }, gap};
  const Clues clues = {.amounts = {wanted, value - wanted}};
  if (std::optional<Play> play = guess_move(engines, game, {heap}, clues, goal, budget)) return play->option;

  std::size_t tried = 0;
  for (std::size_t most = first_tried_options; most <= most_tried_options; most *= 10) {
    const std::vector<Option> options = engines.evaluator().options(game, heap, most, budget);
    for (; tried < options.size(); ++tried) {
      if (goal.is_reached({.option = options[tried]})) return options[tried];
    }
    if (options.size() < most) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Play> move_by_formula(Engines& engines, GameId game, const Board& board, Budget& budget) {
  FactOracle facts(engines, budget);
  const std::optional<FactOracle::Instance> here = facts.instance(game, ValueKind::Outcome, flattened(board));
  const ExprPtr gap = here ? gap_in(here->formula) : nullptr;
  const auto is_reached = [&](const Play& play) {
    const Values row = row_after(board, play);
    return value_by_facts_or_search(engines, facts, game, ValueKind::Outcome, row, budget) == Integer(0);
  };
  const auto gap_after = [&](const Play& play) -> std::optional<Integer> {
    const auto there = gap ? facts.instance(game, ValueKind::Outcome, row_after(board, play)) : std::nullopt;
    if (!there || there->formula != here->formula) return std::nullopt;
    return engines.evaluator().evaluate(gap, there->values, budget);
  };
  const Clues clues =
      here ? clues_in(here->formula, here->values, engines.module(), engines.evaluator(), budget) : Clues();
  return guess_move(engines, game, board, clues, {is_reached, gap_after}, budget);
}

std::optional<Values> values_of_heaps(Engines& engines, GameId game, const Board& board, Budget& budget) {
  FactOracle facts(engines, budget);
  Values values;
  values.reserve(board.size());
  for (const Values& heap : board) {
    std::optional<Integer> value = facts.value_by_formula(game, ValueKind::Grundy, heap);
    if (!value) value = facts.value(game, ValueKind::Grundy, heap);
    if (!value && heap[0].is_small() && facts.has_formula(game, ValueKind::Grundy)) {
      value = value_by_facts_or_search(engines, facts, game, ValueKind::Grundy, heap, budget);
    }
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return values;
}

std::vector<Play> moves_by_values(Engines& engines, GameId game, const Board& board, const Values& values,
                                  std::size_t most, Budget& budget) {
  const Integer total = std::accumulate(values.begin(), values.end(), Integer(0), bit_xor);
  std::vector<Play> plays;
  std::set<Values> tried;
  for (std::size_t heap = 0; heap < board.size() && plays.size() < most && tried.size() < most_tried_heaps; ++heap) {
    // Every smaller value is that of some option.
    const Integer wanted = bit_xor(values[heap], total);
    if (wanted >= values[heap] || !tried.insert(board[heap]).second) continue;
    Budget share =
        budget.share(plays.empty() ? budget.remaining() / 2 : work_for(stage::list_of_moves, engines.options()));
    const auto seek = [&] { return move_to_value(engines, game, board[heap], values[heap], wanted, share); };
    if (auto option = within_limits(seek).value.value_or(std::nullopt)) plays.push_back({heap, std::move(*option)});
  }
  return plays;
}

}  // namespace gameproof::checker
