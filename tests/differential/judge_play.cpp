// The values and moves of single positions, by each interpreter, by the tables and by the automata.
#include <algorithm>

#include "core/trace.hpp"
#include "differential/bench.hpp"

namespace gameproof::differential {
namespace {

constexpr std::uint64_t far_heap = 1100;
constexpr long naive_steps = 20'000;
constexpr long naive_steps_with_lists = 70'000;

std::set<std::vector<Values>> targets(const std::vector<Option>& options) {
  std::set<std::vector<Values>> found;
  for (Option option : options) {
    std::ranges::sort(option.parts);
    found.insert(std::move(option.parts));
  }
  return found;
}

std::string place(const Game& game, const Values& position) { return game.name + " at " + to_string(position); }

/// The Grundy value; in misère play, 1 for a win.
template <typename Player>
Integer worth(Player& player, const Game& game, GameId id, const Values& position, Budget& budget) {
  return game.is_misere ? Integer(player.wins(id, position, budget) ? 1 : 0) : player.grundy(id, position, budget);
}

bool has_right_winning_moves(Bench& bench, evaluator::Evaluator& player, GameId id, const Values& position,
                             Budget& budget) {
  std::set<Naive::Parts> winning = bench.naive.options(id, position);
  std::erase_if(winning, [&](const Naive::Parts& parts) { return bench.naive.worth(id, position, parts) != 0; });
  const MoveList found = player.winning_moves(id, position, SIZE_MAX, budget);
  const std::set<Naive::Parts> reached = targets(found.moves);
  return found.is_complete ? reached == winning : std::ranges::includes(winning, reached);
}

/// What the player gets wrong, if anything.
const char* difference(Bench& bench, evaluator::Evaluator& player, GameId id, const Values& position, Budget& budget) {
  const std::optional<Integer> expected = bench.naive.worth(id, position);
  if (expected.has_value() != player.is_position(id, position, budget)) return "whether it is a position";
  if (!expected) return nullptr;
  if ((*expected != 0) != player.wins(id, position, budget)) return "the outcome";
  if (*expected != worth(player, bench.module.games[id], id, position, budget)) return "the value";
  if (bench.naive.options(id, position) != targets(player.options(id, position, SIZE_MAX, budget))) return "options";
  const bool tries_moves = bench.has_lists || bench.has_givens || &player != &bench.plain;
  return !tries_moves || has_right_winning_moves(bench, player, id, position, budget) ? nullptr : "winning moves";
}

void compare_with_naive(Bench& bench, const std::string& name, evaluator::Evaluator& player, GameId id,
                        const std::vector<Values>& positions, Budget& budget) {
  bench.naive.allow(bench.has_lists ? naive_steps_with_lists : naive_steps);
  for (const Values& position : positions) {
    if (const char* what = difference(bench, player, id, position, budget)) {
      return bench.fault(name + ": plays otherwise than the naive interpreter",
                         place(bench.module.games[id], position) + ": " + what);
    }
    bench.report.count(name + " positions", "agree");
  }
}

class SymmetryWatch final : public Trace {
 public:
  bool wants_queries() const override { return false; }
  void record(const TraceEvent& event) override { has_seen_one |= event.path.back().starts_with("symmetry of"); }

  bool has_seen_one = false;
};

/// The largest positions come first, so that they are searched before a table holds them.
void compare_sorted_search(Bench& bench, GameId id, std::vector<Values> positions, Budget& budget) {
  std::erase_if(positions, [&](const Values& position) { return !bench.plain.is_position(id, position, budget); });
  if (positions.empty()) return;
  SymmetryWatch watch;
  Run run;
  run.set_trace(&watch);
  Budget watched(budget.remaining(), Budget::forever, budget.memory(), &run);
  evaluator::Evaluator fresh(bench.module);
  const Declaration game = {Declaration::Kind::Game, id};
  if (bench.well_formed.contains(game)) fresh.assume_well_formed(game);
  fresh.wins(id, positions.front(), watched);
  std::ranges::reverse(positions);
  if (watch.has_seen_one) compare_with_naive(bench, "sorted search", fresh, id, positions, budget);
}

void compare_table(Bench& bench, GameId id, ValueKind kind, Budget& budget) {
  const Game& game = bench.module.games[id];
  const int radius = radius_for(game.variables.size());
  const evaluator::Table table =
      bench.fast.table({id, kind, std::vector<std::uint64_t>(game.variables.size(), radius)}, budget);
  for (const Values& position : box(std::vector<Variable>(game.variables.size()), radius)) {
    std::uint64_t cell = 0;
    for (std::size_t i = 0; i < position.size(); ++i) cell += table.strides()[i] * position[i].small();
    bool agrees = table.is_position(cell) == bench.plain.is_position(id, position, budget);
    if (agrees && table.is_position(cell)) {
      agrees = table.loses(cell) != bench.plain.wins(id, position, budget) &&
               (kind == ValueKind::Outcome || table.grundy(cell) == bench.plain.grundy(id, position, budget));
    }
    if (!agrees) return bench.fault("fast: a wrong table", place(game, position));
  }
  bench.report.count("fast tables", "agree");
}

class SparseSpaceSpotter final : public Trace {
 public:
  bool wants_queries() const override { return false; }
  void record(const TraceEvent& event) override {
    is_used = is_used || event.result.find("sparse-space method") != std::string::npos;
  }

  bool is_used = false;
};

/// A sparse space shows only beyond the reach of plain search. So a few far values are held to their plain options.
void compare_far_heaps(Bench& bench, GameId id, Budget& budget) {
  SparseSpaceSpotter spotter;
  Run run;
  run.set_trace(&spotter);
  Budget traced(budget.remaining(), Budget::forever, budget.memory(), &run);
  const evaluator::Table table = bench.fast.table({id, ValueKind::Grundy, {far_heap}}, traced);
  for (std::uint64_t heap = far_heap - 2; heap <= far_heap; ++heap) {
    if (!table.is_position(heap)) continue;
    std::set<Integer> values;
    for (const Option& option : bench.plain.options(id, {heap}, SIZE_MAX, budget)) {
      Integer sum;
      for (const Values& part : option.parts) sum = bit_xor(sum, bench.fast.grundy(id, part, budget));
      values.insert(sum);
    }
    std::uint32_t mex = 0;
    while (values.contains(mex)) ++mex;
    if (mex != table.grundy(heap)) return bench.fault("fast: a wrong table", place(bench.module.games[id], {heap}));
  }
  bench.report.count(spotter.is_used ? "sparse-space tables" : "far tables of splits", "agree");
}

/// Whether a move that the automata call winning is legal, and leaves a loss.
bool is_winning(Bench& bench, GameId id, const Values& position, const Option& option, Budget& budget) {
  if (!targets(bench.plain.options(id, position, SIZE_MAX, budget)).contains(*targets({option}).begin())) return false;
  if (option.parts.size() == 1) return !bench.plain.wins(id, option.parts[0], budget);
  Integer sum;
  for (const Values& part : option.parts) sum = bit_xor(sum, bench.plain.grundy(id, part, budget));
  return sum == 0;
}

void compare_with_automata(Bench& bench, GameId id, const Values& position, bool with_moves, Budget& budget) {
  const Game& game = bench.module.games[id];
  if (!bench.plain.is_position(id, position, budget)) return;
  const std::optional<Integer> value = bench.decider.grundy(id, position);
  if (value && *value != bench.plain.grundy(id, position, budget)) {
    bench.fault("automata: a wrong Grundy value", place(game, position));
  }
  const std::optional<Integer> outcome = bench.decider.value(id, ValueKind::Outcome, position);
  if (!outcome) return;
  const bool wins = *outcome == value_of(Outcome::Win);
  if (wins != bench.plain.wins(id, position, budget)) bench.fault("automata: a wrong outcome", place(game, position));
  bench.report.count("automata positions", "agree");
  if (!with_moves) return;
  const auto moves = bench.decider.winning_moves(id, position, 2, budget);
  if (!moves) return;
  const bool must_move = wins && !bench.plain.options(id, position, 1, budget).empty();
  const auto wins_by = [&](const Option& option) { return is_winning(bench, id, position, option, budget); };
  if (moves->moves.empty() == must_move || !std::ranges::all_of(moves->moves, wins_by)) {
    bench.fault("automata: wrong winning moves", place(game, position));
  }
}

}  // namespace

void compare_play(Bench& bench, GameId id) {
  const Game& game = bench.module.games[id];
  const std::vector<Values> positions = small_positions(bench.module, bench.naive, game);
  const Work work = (bench.has_lists ? 10 : 4) * glance;
  attempt(work, [&](Budget& budget) { compare_with_naive(bench, "plain", bench.plain, id, positions, budget); });
  if (bench.has_lists || bench.has_givens) {
    attempt(work, [&](Budget& budget) { compare_with_naive(bench, "fast", bench.fast, id, positions, budget); });
  }
  if (has_list(game.variables)) return;
  if (game.variables.size() > 1)
    attempt(work, [&](Budget& budget) { compare_sorted_search(bench, id, positions, budget); });
  attempt(4 * glance, [&](Budget& budget) { compare_table(bench, id, ValueKind::Outcome, budget); });
  if (game.is_misere) return;
  attempt(4 * glance, [&](Budget& budget) { compare_table(bench, id, ValueKind::Grundy, budget); });
  if (!splits_heaps(game) || game.variables.size() != 1) return;
  attempt(40 * glance, [&](Budget& budget) { compare_far_heaps(bench, id, budget); });
}

void judge_solution(Bench& bench, GameId game) {
  const Declaration declaration{Declaration::Kind::Game, game};
  if (!bench.well_formed.contains(declaration) || needs_lists(bench.module, declaration)) return;
  const Game& rules = bench.module.games[game];
  attempt(10 * glance, [&](Budget& budget) {
    std::size_t tried = 0;
    for (const Values& position : small_positions(bench.module, bench.naive, rules)) {
      compare_with_automata(bench, game, position, tried++ % 9 == 0, budget);
    }
  });
  for (const Values& position : far_points(bench.module, bench.naive, declaration)) {
    attempt(glance / 4, [&](Budget& budget) { compare_with_automata(bench, game, position, false, budget); });
  }
}

}  // namespace gameproof::differential
