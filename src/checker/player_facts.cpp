#include "checker/player_facts.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "checker/player_guesses.hpp"
#include "checker/player_periods.hpp"
#include "checker/solutions.hpp"
#include "checker/stages.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t first_tried_options = 1000;
constexpr std::size_t most_tried_options = 1'000'000;
constexpr std::size_t most_tried_heaps = 16;
constexpr std::size_t most_listed_options = 256;
constexpr std::size_t most_listed_numbers = 100'000;
/// Each has cost a search, and the facts are then unlikely to cover the rest.
constexpr std::size_t most_undecided_options = 8;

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

/// By how much a move with this gain, to the heaps in `row`, misses the aim's optimum.
std::optional<Integer> shortfall(Engines& engines, FactOracle& facts, GameId game, const Aim& aim, const Values& row,
                                 const Integer& gain, Budget& budget) {
  const std::optional<Integer> there = value_by_facts_or_search(engines, facts, game, aim.kind, row, budget);
  if (!there) return std::nullopt;
  return aim.optimum - (aim.kind == ValueKind::Score ? gain - *there : *there + 1);
}

/// Empty if that is not known.
std::optional<bool> meets(Engines& engines, FactOracle& facts, GameId game, const Aim& aim, const Values& row,
                          const Integer& gain, Budget& budget) {
  if (aim.outcome) {
    const auto there = value_by_facts_or_search(engines, facts, game, ValueKind::Outcome, row, budget);
    if (!there) return std::nullopt;
    if (*there != value_of(opposite(*aim.outcome))) return false;
  }
  if (!is_optimum(aim.kind)) return true;
  const std::optional<Integer> missed = shortfall(engines, facts, game, aim, row, gain, budget);
  return missed ? std::optional(*missed == 0) : std::nullopt;
}

/// A move from one heap to heaps of the Grundy value `wanted`.
std::optional<Option> move_to_value(Engines& engines, GameId game, const Values& heap, const Integer& value,
                                    const Integer& wanted, Budget& budget) {
  const std::vector<Option> periodic = moves_by_period(engines, game, heap, wanted, 1, budget);
  if (!periodic.empty()) return periodic[0];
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

std::optional<Play> move_by_formula(Engines& engines, GameId game, const Board& board, const Aim& aim, Budget& budget) {
  FactOracle facts(engines, budget);
  const std::optional<FactOracle::Instance> here = facts.instance(game, aim.kind, flattened(board));
  const ExprPtr gap = here && !is_optimum(aim.kind) ? gap_in(here->formula) : nullptr;
  const auto is_reached = [&](const Play& play) {
    return meets(engines, facts, game, aim, row_after(board, play), play.option.score, budget) == true;
  };
  const auto gap_after = [&](const Play& play) -> std::optional<Integer> {
    if (is_optimum(aim.kind)) {
      return shortfall(engines, facts, game, aim, row_after(board, play), play.option.score, budget);
    }
    const auto there = gap ? facts.instance(game, ValueKind::Outcome, row_after(board, play)) : std::nullopt;
    if (!there || there->formula != here->formula) return std::nullopt;
    return engines.evaluator().evaluate(gap, there->values, budget);
  };
  const Clues clues =
      here ? clues_in(here->formula, here->values, engines.module(), engines.evaluator(), budget) : Clues();
  return guess_move(engines, game, board, clues, {is_reached, gap_after}, budget);
}

MoveList moves_by_facts(Engines& engines, GameId game, const Values& position, const Aim& aim, std::size_t most,
                        Budget& budget) {
  FactOracle facts(engines, budget);
  const std::size_t listed =
      std::clamp<std::size_t>(most_listed_numbers / (length_of({position}) + 1), 2, most_listed_options);
  const std::vector<Option> options = engines.evaluator().options(game, position, listed, budget);
  const bool has_more = options.size() == listed;
  const bool is_win = aim.kind == ValueKind::Outcome && aim.outcome == Outcome::Win;
  if (has_more && is_win && !engines.needs_lists({Declaration::Kind::Game, game})) {
    const auto by_automata = [&](Budget& share) {
      return engines.decider().winning_moves(game, position, most, share);
    };
    auto found = run_stage(stage::list_of_moves, engines.options(), budget, by_automata).value_or(std::nullopt);
    if (found) return std::move(*found);
  }
  MoveList found;
  std::size_t undecided = 0;
  for (const Option& option : options) {
    const std::optional<bool> is_best = meets(engines, facts, game, aim, flattened(option.parts), option.score, budget);
    if (is_best == true) found.moves.push_back(option);
    if (!is_best) ++undecided;
    if (found.moves.size() == most || undecided == most_undecided_options) break;
  }
  found.is_complete = !has_more && undecided == 0 && found.moves.size() < most;
  if (!found.moves.empty() || !has_more) return found;
  if (auto play = move_by_formula(engines, game, {position}, aim, budget)) found.moves = {std::move(play->option)};
  return found;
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
