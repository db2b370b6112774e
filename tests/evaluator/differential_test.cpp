// Seeded random cases. Inferred ranges are held against trying every value, and Mode::Fast against Mode::Plain.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "evaluator/evaluator.hpp"
#include "evaluator/random_text.hpp"
#include "evaluator/soak.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::RandomText;
using testing::read_module;

std::string show(const std::optional<Integer>& value) { return value ? value->to_string() : "undefined"; }

/// The values of `count`, `exists` and `forall` over x in -6..9 and y in 0..7, each of which is evaluated by itself.
std::vector<std::string> by_every_value(const Module& module, const Claim& claim, const Values& origin) {
  Evaluator evaluator(module, Mode::Plain);
  Budget budget;
  int holding = 0;
  int failing = 0;
  for (int x = -6; x <= 9; ++x) {
    for (int y = 0; y <= 7; ++y) {
      const Values values = {origin[0] + x, y};
      const std::optional<Integer> applies = evaluator.evaluate(claim.where, values, budget);
      if (applies == 0) continue;
      const std::optional<Integer> holds = applies ? evaluator.evaluate(claim.body, values, budget) : applies;
      if (!holds) return {3, "undefined"};
      ++(*holds == 1 ? holding : failing);
    }
  }
  return {std::to_string(holding), holding > 0 ? "1" : "0", failing == 0 ? "1" : "0"};
}

TEST(Differential, QuantifiersMissNoValueAndNoUndefinedTerm) {
  unsigned defined = 0;
  for (unsigned seed = 0; seed < cases(1500); ++seed) {
    RandomText random(seed, seed % 3 == 0);
    const std::string origin = seed % 3 == 0 ? random.number() : "0";
    const std::string where = random.condition({"x", "y"}, 1 + seed % 2);
    const std::string range =
        fmt::format("where x - {} in -6..9 and y <= 7 and {}: {}", origin, where, random.condition({"x", "y"}, 2));
    const std::string text = fmt::format(
        "{0}lemma all(x: int, y) {1}\ndef origin: {2}\ndef counted: count x: int, y {1}\n"
        "def some: exists x: int, y {1}\ndef each: forall x: int, y {1}",
        RandomText::definitions, range, origin);
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    Budget budget;
    const Integer start = Evaluator(module, Mode::Plain).evaluate(module.definitions[3].body, {}, budget).value();
    const std::vector<std::string> expected = by_every_value(module, module.claims[0], {start});
    defined += expected[0] == "undefined" ? 0 : 1;
    for (const Mode mode : {Mode::Plain, Mode::Fast}) {
      Evaluator evaluator(module, mode);
      if (seed % 2 == 0) evaluator.assume_well_formed({Declaration::Kind::Definition, 2});
      for (std::size_t i = 0; i < expected.size(); ++i) {
        ASSERT_EQ(show(evaluator.evaluate(module.definitions[4 + i].body, {}, budget)), expected[i]) << i;
      }
      const Verdict verdict = evaluator.sweep(0, std::nullopt, budget).finding.verdict;
      ASSERT_EQ(verdict == Verdict::Proved, expected[2] == "1");
      if (expected[2] == "0") {
        ASSERT_EQ(verdict, Verdict::Refuted);
      }
    }
  }
  EXPECT_GT(defined, cases(1500) / 3);
}

/// Shells are skipped, clipped and ended early. None of that may lose an instance or move the smallest counterexample.
TEST(Differential, SweepsMissNoInstanceOfAnEquation) {
  constexpr int radius = 24;
  for (unsigned seed = 0; seed < cases(150); ++seed) {
    RandomText random(seed, false);
    const std::string side =
        random.pick({"x + y", "x - y", "x * y", "3 * x - 5 * y", "x * x + y * y", "(abs(x) xor y)"});
    const std::string text =
        fmt::format("lemma t(x: int, y) where {} {} {} and (x + 2 * y) % 7 != {}: (3 * x + y) % {} != 1", side,
                    random.pick({"==", ">=", "% 41 =="}), random.below(60), random.below(7), 2 + random.below(60));
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    Evaluator plain(module, Mode::Plain);
    Budget budget;
    bool has_instance = false;
    Values smallest;
    for (int x = -radius; x <= radius; ++x) {
      for (int y = 0; y <= radius; ++y) {
        const Instance instance = plain.replay(0, {x, y}, budget);
        has_instance = has_instance || instance != Instance::Excluded;
        if (instance == Instance::Fails && (smallest.empty() || comes_before({x, y}, smallest))) smallest = {x, y};
      }
    }
    for (const Mode mode : {Mode::Plain, Mode::Fast}) {
      const Sweep sweep = Evaluator(module, mode).sweep(0, radius, budget);
      ASSERT_EQ(sweep.has_instance, has_instance);
      ASSERT_EQ(to_string(sweep.finding.counterexample), to_string(smallest));
      ASSERT_EQ(sweep.finding.is_smallest, !smallest.empty());
    }
  }
}

TEST(Differential, CompiledTermsAgreeAtTheEdgesOfTheWord) {
  for (unsigned seed = 0; seed < cases(1000); ++seed) {
    RandomText random(seed, true);
    // A quantifier is compiled, and this one has a single term.
    const std::string term =
        seed % 2 == 0 ? random.term({"x", "y"}, 2) : "if " + random.condition({"x", "y"}, 1) + " then 1 else 0";
    std::string text = RandomText::definitions + ("def f(x: int, y: int): sum i where i == 0: " + term);
    for (int i = 0; i < 12; ++i) text += "\ndef v" + std::to_string(i) + ": " + random.number();
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    Evaluator plain(module, Mode::Plain);
    Evaluator fast(module);
    Budget budget;
    for (std::size_t i = 4; i + 1 < module.definitions.size(); ++i) {
      const Values values = {plain.evaluate(module.definitions[i].body, {}, budget).value(),
                             plain.evaluate(module.definitions[i + 1].body, {}, budget).value()};
      const ExprPtr& body = module.definitions[3].body;
      ASSERT_EQ(show(fast.evaluate(body, values, budget)), show(plain.evaluate(body, values, budget)))
          << to_string(values);
    }
  }
}

std::string summary(const Module& module, Mode mode, const Integer& up_to) {
  Budget budget;
  try {
    const Sweep sweep = Evaluator(module, mode).sweep(0, up_to, budget);
    return std::string(to_string(sweep.finding.verdict)) + " " + to_string(sweep.finding.counterexample);
  } catch (const RuleFault&) {
    return "fault";
  }
}

/// Every cell's value; empty if the rules are at fault within the box.
std::vector<int> cells_of(const Module& module, Mode mode, const TableRequest& request) {
  Budget budget(2'000 * work_per_millisecond);
  std::vector<int> cells;
  try {
    const Table table = Evaluator(module, mode).table(request, budget);
    for (std::uint64_t cell = 0; cell < table.cells(); ++cell) {
      const bool is_grundy = request.kind == ValueKind::Grundy;
      cells.push_back(!table.is_position(cell) ? -1
                      : is_grundy              ? static_cast<int>(table.grundy(cell))
                      : table.loses(cell)      ? 0
                                               : 1);
    }
  } catch (const RuleFault&) {
    cells.clear();
  }
  return cells;
}

/// The targets of all moves with parameters in -2..most, each of which is evaluated by itself.
std::set<Values> targets_by_every_value(const Module& module, const Values& position, int most) {
  const Game& game = module.games[0];
  Evaluator evaluator(module, Mode::Plain);
  Budget budget;
  std::set<Values> targets;
  const auto holds = [&](const ExprPtr& condition, const Values& values) {
    return evaluator.evaluate(condition, values, budget) == 1;
  };
  if (std::ranges::any_of(ending_conditions(game), [&](const ExprPtr& ending) { return holds(ending, position); }))
    return targets;
  for (const Move& move : game.moves) {
    const int size = most + 3;
    for (int code = 0; code < (move.variables.empty() ? 1 : move.variables.size() == 1 ? size : size * size); ++code) {
      Values values = position;
      bool is_allowed = true;
      for (std::size_t i = 0; i < move.variables.size(); ++i) {
        values.emplace_back((i == 0 ? code % size : code / size) - 2);
        is_allowed = is_allowed && (move.variables[i].is_signed || values.back() >= 0);
      }
      for (const Branch& branch : branches(move)) {
        if (!is_allowed || !holds(move.where, values) || !holds(make(Op::And, branch.guards), values)) continue;
        Values target;
        for (const ExprPtr& coordinate : branch.target->args)
          target.push_back(evaluator.evaluate(coordinate, values, budget).value());
        const bool is_heaps = branch.target->op == Op::Heaps;
        if (is_heaps) std::ranges::sort(target);
        const auto is_heap = [&](const Integer& heap) { return evaluator.is_position(0, {heap}, budget); };
        if (is_heaps ? std::ranges::all_of(target, is_heap) : evaluator.is_position(0, target, budget))
          targets.insert(target);
      }
    }
  }
  return targets;
}

void expect_options(const Module& module, const Values& position) {
  Evaluator evaluator(module);
  Budget budget;
  if (!evaluator.is_position(0, position, budget)) return;
  std::set<Values> listed;
  for (const Option& option : evaluator.options(0, position, 1000, budget)) {
    Values target;
    for (const Values& part : option.parts) target.insert(target.end(), part.begin(), part.end());
    if (option.parts.size() > 1) std::ranges::sort(target);
    listed.insert(target);
  }
  const std::set<Values> expected =
      targets_by_every_value(module, position, static_cast<int>(magnitude(position).small()) + 2);
  EXPECT_TRUE(listed == expected) << "at " << to_string(position);
}

TEST(Differential, GamesHaveTheSameOptionsValuesAndVerdicts) {
  unsigned sound = 0;
  for (unsigned seed = 0; seed < cases(200); ++seed) {
    RandomText random(seed, false);
    const bool is_pair = seed % 2 == 0;
    const std::string claim =
        is_pair ? random.pick({"(x, y) where position(x, y) and lose(x, y): x + y < 9 + N or C",
                               "(x, y, z) where legal(x, y -> z, y): win(x, y) or win(z, y) and x + z < 14",
                               "(x, y) where position(x, y): (count u, v where legal(x, y -> u, v): lose(u, v)) <= P"})
                : random.pick({"(x) where position(x): x < 40 or win(x) or C",
                               "(x, y) where legal(x -> y): x < 30 or lose(y) or C",
                               "(x) where position(x) and win(x): x < 9 or exists y where legal(x -> y): lose(y)",
                               "(x) where x >= 30: exists d where d <= P: lose(x + d)"});
    const std::string text = RandomText::definitions + random.game(is_pair) + "lemma t" + random.fill(claim, {"x"}, 2);
    SCOPED_TRACE(text);
    const Module module = read_module(text);
    const bool is_grundy = !module.games[0].is_misere && seed % 3 == 0;
    const TableRequest request = {
        .kind = is_grundy ? ValueKind::Grundy : ValueKind::Outcome,
        .last = is_pair ? std::vector<std::uint64_t>{11, 12} : std::vector<std::uint64_t>{seed % 5 == 0 ? 600U : 70U}};
    const std::vector<int> expected = cells_of(module, Mode::Plain, request);
    ASSERT_EQ(cells_of(module, Mode::Fast, request), expected);
    if (expected.empty()) continue;
    ++sound;
    expect_options(module, is_pair ? Values{random.below(12), random.below(12)} : Values{random.below(70)});
    // A table may meet a fault that lies beyond the claim's own positions.
    const std::string fast = summary(module, Mode::Fast, is_pair ? 11 : 60);
    if (fast != "fault") {
      ASSERT_EQ(fast, summary(module, Mode::Plain, is_pair ? 11 : 60));
    }
  }
  EXPECT_GT(sound, cases(200) / 2);
}

}  // namespace
}  // namespace gameproof::evaluator
