// Outcomes with draws, lengths of play and scores: of single positions and in tables, with the moves that attain them.
#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "differential/bench.hpp"
#include "differential/grammar.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

using evaluator::CellState;
using evaluator::Table;
using evaluator::TableRequest;

constexpr long naive_steps = 50'000;
/// An evaluator is left alone once this many questions in a row have been too much for it.
constexpr int most_misses = 3;
/// Long enough for a fast table of one heap to find its period and repeat it.
constexpr std::uint64_t last_of_long_table = 400;

std::string place(const Game& game, ValueKind kind, const Values& position) {
  return fmt::format("{} of {} at {}", facts_of(kind).plural, game.name, to_string(position));
}

Naive::Options scored(const std::vector<Option>& moves) {
  Naive::Options found;
  for (Option move : moves) {
    std::ranges::sort(move.parts);
    found[move.parts].insert(move.score);
  }
  return found;
}

/// What the evaluator gets wrong about the rules at a position, if anything.
const char* difference_in_rules(Bench& bench, evaluator::Evaluator& player, GameId id, const Values& position,
                                Budget& budget) {
  const Naive::Turn turn = bench.naive.turn(id, position);
  const Game& game = bench.module.games[id];
  const std::optional<std::size_t> ending = player.ending(id, position, budget);
  if (turn.ending != (ending ? std::optional(outcome_at(game, game.endings[*ending])) : std::nullopt))
    return "the ending";
  return turn.options == scored(player.options(id, position, SIZE_MAX, budget)) ? nullptr : "the options";
}

/// False if it was too much for the evaluator.
bool compare_position(Bench& bench, const std::string& name, evaluator::Evaluator& player, GameId id,
                      const Values& position, Budget& budget) {
  const Game& game = bench.module.games[id];
  const auto complain = [&](const char* what, const std::string& detail) {
    bench.fault(fmt::format("{}: {} differs from the naive interpreter's", name, what), detail);
  };
  try {
    const bool is_position = bench.naive.has_position(id, position);
    const std::string here = game.name + " at " + to_string(position);
    if (is_position != player.is_position(id, position, budget)) complain("a position", here);
    if (!is_position) return true;
    if (const char* what = difference_in_rules(bench, player, id, position, budget))
      complain("a turn", here + ": " + what);
    for (const ValueKind kind : kinds_of(game)) {
      const Integer expected = bench.naive.value_at(id, kind, position);
      const Integer found = player.value(id, kind, position, budget);
      if (found != expected) {
        complain("a value",
                 fmt::format("{}: {}, not {}", place(game, kind, position), found.to_string(), expected.to_string()));
      }
      bench.report.count(name + " values", found == expected ? "agree" : "differ");
      if (!are_best_moves(bench, id, kind, position, player.best_moves(id, kind, position, SIZE_MAX, budget))) {
        complain("a list of best moves", place(game, kind, position));
      }
    }
  } catch (const Naive::GivesUp&) {
    return true;
  } catch (const LimitReached&) {
    return false;
  }
  return true;
}

void compare_positions(Bench& bench, const std::string& name, evaluator::Evaluator& player, GameId id,
                       const std::vector<Values>& positions) {
  bench.naive.allow(naive_steps);
  Budget whole(8 * glance);
  int misses = 0;
  for (const Values& position : positions) {
    Budget share = whole.share(glance / 2);
    misses = compare_position(bench, name, player, id, position, share) ? 0 : misses + 1;
    if (misses == most_misses) return;
  }
}

/// Empty where it is undecided.
std::optional<Integer> value_in(const Table& table, std::uint64_t cell, const Integer& where_undefined) {
  if (table.state(cell) == CellState::Undecided) return std::nullopt;
  return table.is_known(cell) ? table.integer(cell) : where_undefined;
}

Values position_of(const Table& table, std::uint64_t cell) {
  Values position;
  for (std::size_t i = 0; i < table.last().size(); ++i)
    position.emplace_back(cell / table.strides()[i] % (table.last()[i] + 1));
  return position;
}

/// A term of the request is -3 - 2 * its kind's query.
void compare_tables(Bench& bench, const TableRequest& request) {
  const auto table_by = [&](evaluator::Evaluator& evaluator) {
    return within(6 * glance, [&](Budget& budget) { return evaluator.table(request, budget); });
  };
  // One that has been asked before would answer from memory.
  evaluator::Evaluator fresh(bench.module);
  const std::optional<Table> fast = table_by(fresh);
  const std::optional<Table> plain = table_by(bench.plain);
  if (!fast) return;
  const auto shown = [&](const Integer& value) { return request.term ? -3 - 2 * value : value; };
  const Integer undefined = shown(no_remoteness);
  bench.naive.allow(naive_steps / 5);
  for (std::uint64_t cell = 0; cell < fast->cells(); ++cell) {
    const Values position = position_of(*fast, cell);
    const auto complain = [&](const char* kind) {
      bench.fault(kind, place(bench.module.games[request.game], request.kind, position));
    };
    if (plain && plain->is_position(cell) != fast->is_position(cell))
      return complain("fast: a table differs from plain");
    const std::optional<Integer> found = fast->is_position(cell) ? value_in(*fast, cell, undefined) : std::nullopt;
    if (!found) continue;
    if (plain && value_in(*plain, cell, undefined).value_or(*found) != *found)
      return complain("fast: a table differs from plain");
    const auto expected =
        within(glance, [&](Budget&) { return bench.naive.value_at(request.game, request.kind, position); });
    if (expected && shown(*expected) != *found) return complain("fast: a table differs from the naive interpreter's");
  }
  bench.report.count(request.term ? "fast tables of terms" : "fast tables of values", "agree");
}

void compare_all_tables(Bench& bench, GameId id) {
  const Game& game = bench.module.games[id];
  const std::size_t heaps = game.variables.size() - (game.players.empty() ? 0 : 1);
  TableRequest request = {.game = id};
  request.last.assign(game.variables.size(), heaps == 1 ? last_of_long_table : radius_for(heaps));
  if (!game.players.empty()) request.last[mover_slot(game)] = 1;
  for (const ValueKind kind : kinds_of(game)) {
    request.kind = kind;
    compare_tables(bench, request);
  }
  const std::string_view query = operator_of(facts_of(request.kind).query).name;
  const std::string term = fmt::format("-3 - 2 * {}({})", query, names(as_written(bench.module).games[id].variables));
  request.term = language::read_term_over(bench.module, id, term);
  compare_tables(bench, request);
}

}  // namespace

std::vector<ValueKind> kinds_of(const Game& game) {
  std::vector kinds = {ValueKind::Outcome};
  if (!game.allows_endless_play) kinds.insert(kinds.end(), {ValueKind::Shortest, ValueKind::Longest});
  kinds.push_back(ValueKind::Remoteness);
  if (has_scores(game) && !game.allows_endless_play && !splits_heaps(game)) kinds.push_back(ValueKind::Score);
  return kinds;
}

bool are_best_moves(Bench& bench, GameId id, ValueKind kind, const Values& position, const MoveList& list) {
  const auto value_after = [&](ValueKind asked, const Naive::Parts& parts) {
    return bench.naive.value_at(id, asked, position, parts);
  };
  const auto outcome = static_cast<Outcome>(value_after(ValueKind::Outcome, {position}).small());
  const Integer value = value_after(kind, {position});
  const auto attains = [&](const Naive::Parts& parts, const Integer& score) {
    if (kind == ValueKind::Score) return score - value_after(kind, parts) == value;
    if (kind == ValueKind::Shortest || kind == ValueKind::Longest) return value_after(kind, parts) + 1 == value;
    if (value_after(ValueKind::Outcome, parts) != value_of(opposite(outcome))) return false;
    if (outcome == Outcome::Draw) return true;
    return kind == ValueKind::Outcome ? outcome == Outcome::Win : value_after(kind, parts) + 1 == value;
  };
  const Naive::Options listed = scored(list.moves);
  std::size_t legal = 0;
  for (const auto& option : bench.naive.turn(id, position).options) {
    const auto is_best = [&](const Integer& score) { return attains(option.first, score); };
    const auto found = listed.find(option.first);
    if (found == listed.end()) {
      if (list.is_complete && std::ranges::any_of(option.second, is_best)) return false;
      continue;
    }
    if (!std::ranges::includes(option.second, found->second) || !std::ranges::all_of(found->second, is_best))
      return false;
    ++legal;
  }
  return legal == listed.size();
}

void compare_values(Bench& bench, GameId id) {
  const std::vector<Values> small = small_positions(bench.module, bench.naive, bench.module.games[id]);
  const std::vector<Values> far = far_neighbourhoods(bench.module, bench.naive, {Declaration::Kind::Game, id});
  compare_positions(bench, "plain", bench.plain, id, small);
  compare_positions(bench, "fast", bench.fast, id, small);
  compare_positions(bench, "plain, far out", bench.plain, id, far);
  compare_positions(bench, "fast, far out", bench.fast, id, far);
  // A loop or an undefined rule may lie where the evaluators gave up.
  bench.naive.allow(naive_steps / 2);
  for (const Values& position : far) {
    attempt(glance, [&](Budget&) {
      if (bench.naive.has_position(id, position)) bench.naive.value_at(id, ValueKind::Outcome, position);
    });
  }
  if (!has_list(bench.module.games[id].variables)) compare_all_tables(bench, id);
}

void judge_solved_values(Bench& bench, GameId id) {
  const Declaration declaration{Declaration::Kind::Game, id};
  if (!bench.well_formed.contains(declaration) || needs_lists(bench.module, declaration)) return;
  const Game& game = bench.module.games[id];
  const std::vector<Values> positions = concatenated(far_neighbourhoods(bench.module, bench.naive, declaration),
                                                     first_few(small_positions(bench.module, bench.naive, game), 30));
  bench.naive.allow(naive_steps);
  for (const Values& position : positions) {
    attempt(glance, [&](Budget& budget) {
      if (!bench.naive.has_position(id, position)) return;
      for (const ValueKind kind : kinds_of(game)) {
        const std::optional<Integer> value = bench.decider.value(id, kind, position, budget);
        if (!value) continue;
        if (*value != bench.naive.value_at(id, kind, position))
          bench.fault("automata: a wrong value", place(game, kind, position));
        bench.report.count("automata values", "compared");
      }
    });
  }
}

}  // namespace gameproof::differential
