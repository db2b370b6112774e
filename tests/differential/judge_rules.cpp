// Games and defs: whether they are well-formed, and the values and moves of single positions.
#include <algorithm>

#include "differential/bench.hpp"
#include "differential/labels.hpp"

namespace gameproof::differential {
namespace {

constexpr long naive_steps = 15'000;
constexpr Work rules_work_factor = 3;

/// About a hundred tuples; in one coordinate, more than a machine word has bits.
int radius_for(const Head& head) {
  constexpr int radii[] = {0, 70, 8, 3, 2};
  return head.variables.size() < std::size(radii) ? radii[head.variables.size()] : 1;
}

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

void compare_with_naive(Bench& bench, GameId id, Budget& budget) {
  const Game& game = bench.module.games[id];
  bench.naive.allow(naive_steps);
  for (const Values& position : box(game.variables, radius_for(game))) {
    const std::optional<Integer> expected = bench.naive.worth(id, position);
    bool agrees = expected.has_value() == bench.plain.is_position(id, position, budget);
    if (agrees && expected) {
      agrees = (*expected != 0) == bench.plain.wins(id, position, budget) &&
               *expected == worth(bench.plain, game, id, position, budget) &&
               bench.naive.options(id, position) == targets(bench.plain.options(id, position, SIZE_MAX, budget));
    }
    if (!agrees) return bench.fault("plain: plays otherwise than the naive interpreter", place(game, position));
  }
}

void compare_table(Bench& bench, GameId id, ValueKind kind, Budget& budget) {
  const Game& game = bench.module.games[id];
  const int radius = radius_for(game);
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

/// Runs one comparison as far as its work allows.
template <typename Compare>
void attempt(Work work, const Compare& compare) {
  within(work, [&](Budget& budget) {
    compare(budget);
    return true;
  });
}

/// Why the references find the rules ill-formed, if they do. On the way, games are played and compared.
std::optional<std::string> find_flaw(Bench& bench, Declaration declaration) {
  const GameId id = declaration.index;
  try {
    attempt(glance, [&](Budget& budget) { bench.plain.probe(declaration, budget); });
    if (declaration.kind != Declaration::Kind::Game || bench.plan.is_for_mutants) return std::nullopt;
    attempt(4 * glance, [&](Budget& budget) { compare_with_naive(bench, id, budget); });
    attempt(4 * glance, [&](Budget& budget) { compare_table(bench, id, ValueKind::Outcome, budget); });
    if (bench.module.games[id].is_misere) return std::nullopt;
    attempt(4 * glance, [&](Budget& budget) { compare_table(bench, id, ValueKind::Grundy, budget); });
  } catch (const RuleFault& fault) {
    return fault.what();
  } catch (const Naive::BadRules& bad) {
    return "by the naive interpreter, " + bad.what;
  }
  return std::nullopt;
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
  const std::optional<bool> wins = bench.decider.wins(id, position);
  if (!wins) return;
  if (*wins != bench.plain.wins(id, position, budget)) bench.fault("automata: a wrong outcome", place(game, position));
  bench.report.count("automata positions", "agree");
  if (!with_moves) return;
  const auto moves = bench.decider.winning_moves(id, position, 2, budget);
  if (!moves) return;
  const bool must_move = *wins && !bench.plain.options(id, position, 1, budget).empty();
  const auto wins_by = [&](const Option& option) { return is_winning(bench, id, position, option, budget); };
  if (moves->moves.empty() == must_move || !std::ranges::all_of(moves->moves, wins_by)) {
    bench.fault("automata: wrong winning moves", place(game, position));
  }
}

}  // namespace

bool judge_rules(Bench& bench, Declaration declaration) {
  const Head& head = bench.module.head(declaration);
  const std::vector<Declaration> used = used_directly(expressions(bench.module, declaration));
  const bool stands_alone = std::ranges::all_of(used, [&](Declaration other) { return other == declaration; });
  const bool is_known_well_formed = stands_alone && head.documentation == label::well_formed;

  std::optional<std::string> flaw = find_flaw(bench, declaration);
  if (flaw && is_known_well_formed) bench.fault("evaluator: an error for well-formed rules", head.name + ": " + *flaw);
  if (!flaw && stands_alone && head.documentation == label::ill_formed) flaw = "by construction";
  if (!bench.rests_on_well_formed_rules(declaration)) return !flaw;

  Budget budget(rules_work_factor * bench.prover_work());
  WellFormedness found = bench.prover.check_well_formedness(declaration, budget);
  if (bench.plan.lie == Lie::WellFormed && flaw) found.is_proved = true;
  const auto error = std::ranges::find(found.diagnostics, Severity::Error, &Diagnostic::severity);
  const bool is_refused = error != found.diagnostics.end();
  bench.report.count("smt well-formedness", found.is_proved ? "proved" : is_refused ? "error" : "open");
  if (found.is_proved && flaw) bench.fault("smt: ill-formed rules called well-formed", head.name + ": " + *flaw);
  if (is_refused && is_known_well_formed)
    bench.fault("smt: an error for well-formed rules", head.name + ": " + error->cause);
  if (flaw || is_refused) return false;
  if (found.is_proved) {
    bench.well_formed.insert(declaration);
    bench.fast.assume_well_formed(declaration);
  }
  return true;
}

void judge_solution(Bench& bench, GameId game) {
  const Declaration declaration{Declaration::Kind::Game, game};
  if (!bench.well_formed.contains(declaration)) return;
  const Game& rules = bench.module.games[game];
  attempt(10 * glance, [&](Budget& budget) {
    std::size_t tried = 0;
    for (const Values& position : box(rules.variables, radius_for(rules))) {
      compare_with_automata(bench, game, position, tried++ % 9 == 0, budget);
    }
  });
  for (const Values& position : far_points(bench.module, declaration)) {
    attempt(glance / 4, [&](Budget& budget) { compare_with_automata(bench, game, position, false, budget); });
  }
}

}  // namespace gameproof::differential
