// Endings, draws, endless play, lengths and scores, case by case. Each runs in both modes unless it is about speed.
#include <gtest/gtest.h>

#include <fmt/core.h>
#include <set>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "evaluator/evaluator.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::read_module;

constexpr Work some_work = 200 * work_per_millisecond;
constexpr Declaration first_game = {Declaration::Kind::Game, 0};

const std::string back_and_forth =
    "game g(n) { endless play draws  move take(k) where k in {1, 2}: n - k\n"
    "  move put_back where n % 3 == 0 and n >= 9: n + 1 }\n";
/// All from 2 on are draws, but no finite part of the graph shows it.
const std::string climb = "game g(n) { endless play draws  move up where n >= 1: n + 1  move down where n == 1: 0 }\n";
const std::string collect = "game g(n) { move take(k) where k in {5, 7}: n - k scores k }\n";
const std::string tie = "game g(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }\n";
const std::string handicap =
    "game g(n) where n >= 1 { players alice, bob  bob wins when n == 1\n"
    "  move diminish: n - 1  move halve by bob: ceil(n / 2) }\n";

/// "refuted 5".
void expect_verdict(const std::string& text, const std::string& expected) {
  const Module module = read_module(text);
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    Budget budget(5 * some_work);
    const Finding finding = Evaluator(module, mode).sweep(module.claims.size() - 1, std::nullopt, budget).finding;
    const std::string values = finding.counterexample.empty() ? "" : " " + to_string(finding.counterexample);
    EXPECT_EQ(std::string(to_string(finding.verdict)) + values, expected) << text << '\n' << finding.reason;
  }
}

std::string explanation(const std::string& text, const Values& values) {
  const Module module = read_module(text);
  Budget budget(some_work);
  return joined(Evaluator(module).explain(0, values, budget), "\n");
}

/// The cause and the mend of what the probe finds.
std::string fault_of(const std::string& text) {
  const Module module = read_module(text);
  Budget budget(some_work / 20);
  try {
    const std::vector<Diagnostic> warnings = Evaluator(module).probe(first_game, budget);
    return warnings.empty() ? "" : warnings[0].cause;
  } catch (const RuleFault& fault) {
    return fault.diagnostic().cause + "; " + fault.diagnostic().mend;
  }
}

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)

TEST(Play, TheFirstEndingDecides) {
  const std::string game =
      "game g(n) { mover wins when n == 4  draw when even(n) and n <= 6  ends when n <= 6  move m: n - 1 }\n";
  expect_verdict(game + "lemma l: win(4) and draw(6) and lose(5) and draw(7) and remoteness(4) == 0", "proved");
  const Module module = read_module(game);
  Budget budget;
  EXPECT_EQ(Evaluator(module).ending(0, {6}, budget), 1U);
  EXPECT_EQ(Evaluator(module).ending(0, {7}, budget), std::nullopt);
}

TEST(Play, TablesOfBitsHeedNamedEndings) {
  for (const std::string play : {"", "misere"}) {
    const Module module = read_module("game g(a, b) { " + play +
                                      " ends when a == 3  mover wins when a + b <= 4 or b == 70\n"
                                      " move m(k) where k in {1, 4}: (a - k, b)  move n(k) where k >= 2: (a, b - k) }");
    Budget budget;
    const Table fast = Evaluator(module).table({.last = {9, 99}}, budget);
    const Table plain = Evaluator(module, Mode::Plain).table({.last = {9, 99}}, budget);
    for (std::uint64_t cell = 0; cell < fast.cells(); ++cell) ASSERT_EQ(fast.value(cell), plain.value(cell)) << cell;
  }
}

TEST(Play, ADrawIsNeitherWinNorLoss) {
  expect_verdict(tie + "lemma l(n): lose(n) iff not win(n)", "refuted 1");
  expect_verdict(tie + "lemma l(n) where n <= 5000: draw(n) iff n % 5 in {1, 4}", "proved");
  expect_verdict(tie + "lemma l(n) where n >= 3000: remoteness(n) >= 0", "undefined 3001");
  expect_verdict(tie + "lemma l: exists n where n <= 9: remoteness(n) >= 0", "undefined");
  expect_verdict(collect + "lemma l(n) where n <= 5000: not draw(n)", "proved");
}

TEST(Play, EndlessPlayIsDecidedWhereAPartOfTheGraphTells) {
  expect_verdict(back_and_forth + "lemma l(n) where n <= 20000: draw(n) iff n >= 9", "proved");
  // Whatever lies further up, two neighbours can shelter each other.
  expect_verdict(
      "game g(n) { endless play draws  ends when n == 0  move up: n + 1  move down: n - 1 }\n"
      "lemma l(n) where n <= 3000: draw(n) iff n >= 2",
      "proved");
  expect_verdict(
      "game g(n) { endless play draws  move out where even(n): n + 1  move back where odd(n): n - 1 }\n"
      "lemma l: draw(10 ^ 30)",
      "proved");
  expect_verdict(
      "game g(n) where n >= 1 { endless play draws  ends when n == 1  move up: n + 1\n"
      "  move divide(p) where is_prime(p) and p divides n: floor(n / p) }\n"
      "lemma l(n) where 1 <= n <= 26: lose(n) iff n in {1, 4, 6, 10, 14, 16, 22, 25}",
      "proved");
  expect_verdict(
      "game g(n) { endless play draws  ends when n == 0  move up: n + 1  move take(k) where k >= 1: n - k }\n"
      "lemma l: win(10 ^ 20) and remoteness(10 ^ 20) == 1",
      "proved");
  expect_verdict(
      "game g(h: list) { endless play draws\n"
      "  move drop(r: list) where h == [0] ++ r: r  move turn(x, r: list) where h == [x] ++ r and x > 0: r ++ [x] }\n"
      "lemma l(h: list) where len(h) <= 4 and (forall x in h: x <= 2): draw(h) iff sum(h) > 0",
      "proved");
}

TEST(Play, AnUndecidedPositionSaysSo) {
  const Module module = read_module(climb + "lemma l(n): win(n) iff n == 1");
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    Evaluator evaluator(module, mode);
    Budget budget(some_work / 2);
    const Table table = evaluator.table({.last = {99}}, budget);
    EXPECT_EQ(table.count(CellState::Undecided), 98U);
    EXPECT_EQ(table.count_drawn(), 0U);
    EXPECT_HAS(table.reason(CellState::Undecided), "the outcome of 2 in `g` is undecided");
    const auto stop = within_limits([&] { return evaluator.outcome(0, {5}, budget); }).stop;
    EXPECT_TRUE(stop && stop->limit() == Limit::Size);
    const MoveList moves = evaluator.winning_moves(0, {1}, 5, budget);
    EXPECT_TRUE(moves.moves.size() == 1 && !moves.is_complete);
    const Sweep sweep = evaluator.sweep(0, std::nullopt, budget);
    EXPECT_EQ(sweep.checked_up_to, 1);
    EXPECT_HAS(sweep.finding.reason, "undecided");
  }
}

TEST(Play, ARemotenessWaitsForTheQuickestWin) {
  // The slow way down is found first.
  expect_verdict(
      "game g(n) { endless play draws  ends when n == 0 or n == 1000\n"
      "  move down where n <= 99: n - 1  move up where n >= 99: n + 53 }\n"
      "lemma l: remoteness(99) == 17",
      "proved");
}

TEST(Play, SweepsOfEndlessPlayAreLinear) {
  const Module module = read_module(back_and_forth + "lemma l(n): draw(n) iff n >= 9");
  Budget budget(cross_check_work);
  EXPECT_GT(Evaluator(module).sweep(0, std::nullopt, budget).checked_up_to, 100'000);
}

TEST(Play, SeveralHeapsPlayAsTheListOfThem) {
  constexpr std::string_view text = R"(
    game kayles(n) {{ {0}  move knock(i, k) where k in 1..2: i & n - k - i }}
    game row(h: list) {{ {0}
      move knock(l: list, n, r: list, i, j) where h == l ++ [n] ++ r and n - i - j in 1..2:
        l ++ [x for x in [i, j] where x > 0] ++ r
    }}
    lemma l(a, b) where a <= 6 and b <= 4: kayles.remoteness(a & b) == row.remoteness([a, b])
      and kayles.remoteness(a) == row.remoteness([a]) and kayles.longest([a, b, 1]) == a + b + 1
      and kayles.shortest(a & b) == row.shortest([a, b]))";
  for (const char* play : {"", "misere"}) expect_verdict(fmt::format(text, play), "proved");
}

TEST(Play, ScoresAreExact) {
  expect_verdict(collect + "lemma l(n) where n >= 7: score(n) == 7 - score(n - 7)", "refuted 17");
  expect_verdict("game g(n) { move m: n - 1 scores 2 ^ (70 * n) }\nlemma l: score(2) == 2 ^ 140 - 2 ^ 70", "proved");
  expect_verdict("game g(n) { move m: n - 1 scores -1 }\nlemma l(n): score(n) >= 0", "refuted 1");
  // The parameter changes the score alone.
  expect_verdict("game g(n) { move m(k) where k <= 9000: n - 1 scores k % 7001 }\nlemma l: score(1) == 7000", "proved");
  // The moves cannot tell the orders of the list apart, but the score can.
  expect_verdict(
      "game g(h: list) { move m(l: list, x, r: list) where h == l ++ [x] ++ r: l ++ r scores x * len(l) }\n"
      "lemma l: score([1, 5]) == 5 and score([5, 1]) == 1",
      "proved");
}

TEST(Play, CompiledRulesForListsAgreeWithTheReference) {
  for (const std::string play : {"", "misere"}) {
    const Module module = read_module(
        "game g(h: list) { players x, y " + play +
        " draw when sum(h) == 2 and len(h) == 2  y wins when sum(h) == 1\n"
        "  move take(l: list, n, r: list, k) where h == l ++ [n] ++ r and k in {1, 3}: l ++ [n - k] ++ r scores n * k "
        "- 4\n"
        "  move drop(l: list, n, r: list) by x where h == l ++ [n] ++ r and even(n): l ++ r scores len(h) }");
    Evaluator fast(module);
    Evaluator plain(module, Mode::Plain);
    Budget budget;
    std::set<Outcome> outcomes;
    plain.for_each_position(0, 3, budget, [&](const Values& position) {
      outcomes.insert(plain.outcome(0, position, budget));
      for (const ValueKind kind :
           {ValueKind::Outcome, ValueKind::Shortest, ValueKind::Longest, ValueKind::Remoteness, ValueKind::Score}) {
        EXPECT_EQ(fast.value(0, kind, position, budget), plain.value(0, kind, position, budget)) << to_string(position);
      }
    });
    EXPECT_EQ(outcomes.size(), 3U);
  }
}

TEST(Play, FaultsInScoresAreFound) {
  EXPECT_HAS(fault_of("game g(n) { move m: n - 1 scores 7 % abs(n - 5) }"), "undefined at n = 5");
  EXPECT_EQ(fault_of("game g(n) { move m: n - 1 scores 7 % n }"), "");
  EXPECT_HAS(fault_of("game g(n) { move m(k): n - 1 scores k }"), "infinitely many options or scores");
  EXPECT_HAS(fault_of("game g(h: list) { move m(x, r: list) where h == [x] ++ r: r scores r[0] }"), "undefined");
}

TEST(Play, CyclesAreFaultsUnlessTheyAreAllowed) {
  const std::string fault = fault_of("game g(n) { players alice, bob  move down: n - 1  move up by bob: n + 1 }");
  EXPECT_HAS(fault, "from 1, alice plays down to 0, bob plays up to 1");
  EXPECT_HAS(fault, "endless play draws");
  EXPECT_EQ(fault_of(climb), "");
  EXPECT_EQ(fault_of("game g(h: list) { endless play draws  decreases len(h)  move stay: h }"), "");
  EXPECT_EQ(fault_of(tie), "");
}

TEST(Play, ExplanationsNameThePlayers) {
  EXPECT_HAS(explanation(handicap + "lemma l(n): lose(bob, n)", {5}), "bob to move at 5 wins: halve to 3");
  EXPECT_HAS(explanation(handicap + "lemma l(n): win(alice, n)", {5}),
             "alice to move at 5 loses: diminish to 4 wins for bob");
  EXPECT_HAS(explanation(handicap + "lemma l(n): win(alice, n)", {1}), "the game has ended, as `n == 1` holds");
  EXPECT_HAS(explanation(tie + "lemma l(n): win(n)", {4}), "4 draws: take(3) to 1, which draws");
  EXPECT_HAS(explanation(tie + "lemma l(n): remoteness(n) == 0", {4}), "4 is a draw");
  EXPECT_HAS(explanation(tie + "lemma l(n): remoteness(n) == 0", {5}), "5 loses in 2 moves");
  EXPECT_HAS(explanation(collect + "lemma l(n): score(n) == 0", {17}),
             "17 has the score 3: take(5) to 12 for 5, which has the score 2");
}

TEST(Play, TablesHoldAnyTerm) {
  const Module module = read_module(tie + "def f(n): remoteness(n) - 2 ^ n\ndef r(n): remoteness(n)");
  for (const Mode mode : {Mode::Plain, Mode::Fast}) {
    Budget budget;
    const Table table = Evaluator(module, mode).table({.last = {99}, .term = module.definitions[0].body}, budget);
    EXPECT_EQ(table.integer(5), 2 - 32);
    EXPECT_EQ(table.integer(95), 38 - power(2, 95));
    EXPECT_EQ(table.count(CellState::Undefined), 40U);
    EXPECT_HAS(table.reason(CellState::Undefined), "at n = 1,");
    const Table direct = Evaluator(module, mode).table({.last = {99}, .term = module.definitions[1].body}, budget);
    EXPECT_EQ(direct.kind(), ValueKind::Remoteness);
  }
}

TEST(Play, AnOracleIsAskedForEveryKind) {
  struct Constant final : Oracle {
    std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& /*position*/) override { return 2; }
  } oracle;
  const Module module = read_module(collect + "lemma l(n): draw(n) and score(n) + longest(n) + remoteness(n) == 6");
  Budget budget(some_work);
  EXPECT_EQ(Evaluator(module).replay(0, {power(10, 30)}, budget, &oracle), Instance::Holds);
}

}  // namespace
}  // namespace gameproof::evaluator
