// List games, and heaps side by side: their values, the arguments about their rules, and their faults.
#include <gtest/gtest.h>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/rules/order.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::read_module;

constexpr const char* pick_one = "move m(l: list, x, r: list, k) where h == l ++ [x] ++ r";
constexpr const char* ordered_zeckendorf = R"(
game ordered(h: list) where (forall i in h: i >= 1) {
  move merge(l: list, i, j, r: list) where h == l ++ [i, j] ++ r and j == i + 1: l ++ [i + 2] ++ r
  move merge_ones(l: list, i, r: list) where h == l ++ [i, i] ++ r and i == 1: l ++ [2] ++ r
  move split(l: list, i, r: list) where h == l ++ [i, i] ++ r and i >= 2: l ++ [max(i - 2, 1), i + 1] ++ r
  move switch(l: list, i, j, r: list) where h == l ++ [i, j] ++ r and i > j: l ++ [j, i] ++ r
})";

Values list(Values members) { return {List(std::move(members)).boxed()}; }

/// PICK stands for the start of a move on any one heap.
std::string list_game(std::string rules, const std::string& head = "(h: list)") {
  for (std::size_t at = rules.find("PICK"); at != std::string::npos; at = rules.find("PICK")) {
    rules.replace(at, 4, pick_one);
  }
  return "def top(u: list): max([0] ++ u)\ndef first(u: list): (u ++ [0])[0]\ngame g" + head + " {\n" + rules + "\n}";
}

bool is_order_free(const std::string& text) {
  const Module module = read_module(text);
  Budget budget;
  return !order_free_coordinates({module, &budget}, module.games[0]).empty();
}

bool is_well_formed(const std::string& text) {
  const Module module = read_module(text);
  Budget budget;
  return Evaluator(module).is_evidently_well_formed(0, budget);
}

/// The same in both modes.
std::string fault_of(const std::string& text, const Values& position) {
  const Module module = read_module(text);
  std::vector<std::string> causes;
  for (const Mode mode : {Mode::Fast, Mode::Plain}) {
    Budget budget(1'000 * work_per_millisecond);
    try {
      Evaluator(module, mode).wins(0, position, budget);
      causes.emplace_back("no fault");
    } catch (const RuleFault& fault) {
      causes.emplace_back(fault.diagnostic().cause);
    }
  }
  EXPECT_EQ(causes[0], causes[1]);
  return causes[0];
}

std::vector<std::string> targets(const std::vector<Option>& options) {
  std::vector<std::string> texts;
  texts.reserve(options.size());
  for (const Option& option : options) texts.push_back(describe_target(option));
  return texts;
}

TEST(ListOrder, IsIgnoredWhereTheRulesSeeOnlyMembers) {
  for (const char* rules : {
           "PICK and k >= 1: l ++ [x - k] ++ r",
           "PICK and k >= 1 and x == max(h): [x - k] ++ r ++ l",
           "PICK and 1 <= k <= sum(l ++ r) and x == top(h): l ++ [x - k] ++ r",
           "PICK and 1 <= k < x: if even(len(h)) then l ++ [k, x - k] ++ r else sorted(l ++ r)",
           "ends when h == [] or xor(h) == 5\nmove m(k) where k in h: [x - k for x in h where x > k]",
           "move m(d: list) where len(d) == len(h) and (count x in d: x >= 1) in 1..2: h - d",
           "move m(l: list, x, r: list, a: list, b: list) where h == l ++ [x] ++ r and l ++ r == a ++ [x] ++ b: a ++ b",
       }) {
    EXPECT_TRUE(is_order_free(list_game(rules))) << rules;
  }
}

TEST(ListOrder, IsKeptWhereTheRulesMaySeeIt) {
  for (const char* rules : {
           "move m(x, r: list) where h == [x] ++ r: r",
           "move m(l: list, x, y, r: list) where h == l ++ [x, y] ++ r: l ++ [x + y] ++ r",
           "move m(l: list, x, c: list, y, r: list) where h == l ++ [x] ++ c ++ [y] ++ r: l ++ [x] ++ c ++ r",
           "move m(l: list, x) where h == l ++ [x] ++ l: l",
           "PICK and k == 0: r",
           "PICK and k == 0: l ++ l ++ r",
           "PICK and 1 <= k <= len(l): l ++ [x - k] ++ r",
           "PICK and 1 <= k <= h[0]: l ++ [x - k] ++ r",
           "PICK and 1 <= k <= first(l ++ r): l ++ [x - k] ++ r",
           "PICK and k == 1 and l ++ r == [1, 2]: l ++ [x - k] ++ r",
           "PICK and k == 1: if l == [] then l ++ r else l ++ [x - k] ++ r",
           "ends when h == sorted(h)\nPICK and k >= 1: l ++ [x - k] ++ r",
           "move m(l: list, x, r: list) where len(l) == 0 and h == l ++ [x] ++ r: l ++ r",
           "move m(d: list) where d == [1, 0] and len(h) == 2: h - d",
           "move m where len(h) >= 1: tail(h)",
           "move m where len(h) == 2: h - [1, 0]",
       }) {
    EXPECT_FALSE(is_order_free(list_game(rules))) << rules;
  }
  EXPECT_FALSE(is_order_free(list_game("PICK and k >= 1: l ++ [x - k] ++ r", "(h: list) where first(h) != 1")));
  EXPECT_FALSE(
      is_order_free(list_game("move m(l: list, x, r: int list) where h == l ++ [x] ++ r: l ++ r", "(h: int list)")));
}

TEST(ListOrder, MovesAreReportedInTheOrderThatWasGiven) {
  const Module module = read_module(list_game("PICK and k >= 1: l ++ [x - k] ++ r"));
  Budget budget;
  const MoveList found = Evaluator(module).winning_moves(0, list({5, 3, 4}), 9, budget);
  EXPECT_EQ(targets(found.moves), std::vector<std::string>{"[5, 1, 4]"});
  EXPECT_TRUE(found.is_complete);
}

TEST(ListTermination, SeesSumsLengthsAndTheShortlexOrder) {
  EXPECT_TRUE(is_well_formed(ordered_zeckendorf));
  for (const char* rules : {
           "PICK and k >= 1 and x == max(h): l ++ [x - k] ++ r",
           "PICK and 1 <= k < x: l ++ [k, x - k - 1] ++ r",
           "move m(x, y, r: list) where h == [x, y] ++ r: [x * y + 7] ++ r",
           "move m(d: list) where len(d) == len(h) and 1 in d and max(d) == 1: h - d",
           "move m(d: list) where len(d) == len(h) and 1 <= (count x in d: x >= 1) <= 2: h - d",
           "move m(k) where k >= 1 and len(h) >= 1: [x - k for x in h]",
           "move m(l: list, x, y, r: list, k) where h == l ++ [x, y] ++ r and 1 <= k <= y: l ++ [x + k, y - k] ++ r",
           "ends when h == []\nmove m: tail(h)",
       }) {
    EXPECT_TRUE(is_well_formed(list_game(rules))) << rules;
  }
  EXPECT_TRUE(
      is_well_formed("given s: list where len(s) >= 1 and min(s) >= 1\ngame g(n) { move m(k) where k in s: n - k }"));
  EXPECT_TRUE(is_well_formed("game g(n) { move m(p: list) where len(p) >= 2 and 0 not in p and sum(p) == n: p }"));
}

TEST(ListTermination, AcceptsNoEndlessPlayEndlessOptionsOrUndefinedRule) {
  for (const char* rules : {
           "PICK and k <= 1: l ++ [x - k] ++ r",
           "PICK and k == 1: l ++ [x - k, x] ++ r",
           "PICK and k == 1 and x >= 1: l ++ [x - k, 1] ++ r",
           "PICK and k == 1 and 6 % x == 0: l ++ [x - k] ++ r",
           "PICK and k == 1 and x >= max(l): l ++ [x - k] ++ r",
           "PICK and k == 1 and h[1] == 0: l ++ [x - k] ++ r",
           "move m(x, y, r: list, k) where h == [x, y] ++ r: [k] ++ r",
           "move m(x, r: list, p: list) where h == [x] ++ r and sum(p) == 0: [x - 1] ++ p",
           "move m(k) where k == 1: [x - k for x in h]",
           "move m(d: list) where sum(d) == 1: h - d",
           "move m(d: list) where len(d) == len(h) and 0 in d: h - d",
           "move m: tail(h)",
           "move m(x, y) where h == [x, y]: [x - 1, y + 1]\nmove n(x, y) where h == [x, y]: [x + 1, y - 1]",
           "move m(x, y) where h == [x, y]: [x + y]\nmove n(x) where h == [x]: [x, 0]",
           "move m(l: list, x, r: list) where h == l ++ [x] ++ r and x >= 1: r ++ [x] ++ l",
       }) {
    EXPECT_FALSE(is_well_formed(list_game(rules))) << rules;
  }
  EXPECT_FALSE(is_well_formed(list_game("move m(x: int) where h == [x]: [x - 1]", "(h: int list)")));
  EXPECT_FALSE(is_well_formed("given s: list\ngame g(n) { move m(k) where k in s: n - k }"));
  EXPECT_FALSE(is_well_formed("game g(n) { move m(p: list) where 0 not in p and sum(p) == n: p }"));
  EXPECT_FALSE(is_well_formed("game g(n) { move m(p: list) where sum(p) == n - 1: p }"));
}

TEST(ListGames, OrderedZeckendorfIsLostFromEighteenOnesAlone) {
  const Module module = read_module(ordered_zeckendorf);
  Evaluator evaluator(module);
  Budget budget(1'000 * work_per_millisecond);
  for (std::size_t ones = 2; ones <= 19; ++ones) {
    EXPECT_EQ(evaluator.wins(0, list(Values(ones, 1)), budget), ones != 18) << ones;
  }
}

TEST(ListGames, EachKindOfParameterIsCompiled) {
  for (const char* rules : {
           "PICK and 1 <= k <= 2 and x >= h[0]: l ++ [x - k] ++ r",
           "PICK and k in {1, 2} and x >= first(h): l ++ [x - k] ++ r",
           "move m(d: list) where len(d) == len(h) and max([0] ++ d) == 1 and d != [1, 1, 0, 0]: h - d",
           "move m(k) where len(h) >= 1 and k >= 1: [x - k for x in h]\nmove n(x, r: list) where h == [x] ++ r: r",
           "move m(i) where i < len(h): [h[j] - (if j == i then 1 else 0) for j where j < len(h)]",
       }) {
    const Module module = read_module(list_game(rules));
    const auto work_of_search = [&](Mode mode) {
      Evaluator evaluator(module, mode);
      Budget warming;
      evaluator.grundy(0, list({}), warming);
      Budget budget;
      evaluator.grundy(0, list({3, 4, 3, 3}), budget);
      return budget.spent();
    };
    EXPECT_LT(10 * work_of_search(Mode::Fast), work_of_search(Mode::Plain)) << rules;
  }
}

TEST(ListGames, AFixedListOfAmountsIsAsFastAsASet) {
  const auto work_of_table = [](const std::string& amounts) {
    const Module module = read_module("const s = [1, 3, 4]\ngame g(n) { move m(k) where k in " + amounts + ": n - k }");
    Budget budget;
    EXPECT_EQ(Evaluator(module).table({.last = {6'999'999}}, budget).count_losing(), 2'000'000U);
    return budget.spent();
  };
  EXPECT_LT(work_of_table("s"), work_of_table("{1, 3, 4}") + work_per_millisecond / 10);
}

TEST(ListGames, HeapsBeyondAWordAndCountlessOptionsGoToTheReference) {
  const Module module = read_module(list_game("PICK and k >= 1: l ++ [x - k] ++ r"));
  Evaluator evaluator(module);
  Budget budget(100 * work_per_millisecond);
  EXPECT_TRUE(evaluator.wins(0, list({power(10, 30), 0}), budget));
  EXPECT_TRUE(evaluator.wins(0, list({0, power(10, 12)}), budget));
}

TEST(ListGames, FaultsAreNamed) {
  EXPECT_EQ(fault_of(list_game("move turn(x, y) where h == [x, y]: [y, x]"), list({2, 1})),
            "play in `g` can go on for ever, in a cycle: from [1, 2], turn to [2, 1], turn to [1, 2]");
  const std::string undefined = fault_of(list_game("move cut where h[0] >= 0: tail(h)"), list({4, 2}));
  EXPECT_TRUE(undefined.starts_with("the move `cut` is undefined at h = []")) << undefined;
  const std::string endless = fault_of(list_game("move any(x, y, k) where h == [x, y]: [k]"), list({4, 2}));
  EXPECT_TRUE(endless.starts_with("the move `any` gives infinitely many options at h = [4, 2]")) << endless;
  EXPECT_EQ(fault_of("game g(n) { misere\nmove copy where n == 1: 1 & 0 }", {1}),
            "play in `g` can go on for ever, in a cycle: from 1, copy to 1 & 0");
}

TEST(ListGames, PositionsComeBySize) {
  const Module module = read_module(list_game("move m where h != []: tail(h)", "(h: list) where sum(h) != 2"));
  Budget budget;
  std::string seen;
  Evaluator(module).for_each_position(0, 2, budget, [&](const Values& position) { seen += to_string(position); });
  EXPECT_EQ(seen, "[][0][1][0, 0][0, 1][1, 0][1, 2][2, 1][2, 2]");
}

class Heaps : public ::testing::TestWithParam<Mode> {
 protected:
  /// Each claim of the text has a finite range.
  static void expect_proved(const std::string& text) {
    const Module module = read_module(text);
    Evaluator evaluator(module, GetParam());
    for (ClaimId claim = 0; claim < module.claims.size(); ++claim) {
      Budget budget(8'000 * work_per_millisecond);
      EXPECT_EQ(evaluator.sweep(claim, std::nullopt, budget).finding.verdict, Verdict::Proved)
          << module.claims[claim].name;
    }
  }
};

TEST_P(Heaps, MisereNimFollowsBouton) {
  expect_proved(R"(
    game nim(n) { misere move take(k) where k >= 1: n - k }
    lemma bouton(h: list) where len(h) <= 4 and (forall x in h: x <= 4):
      lose(h) iff xor(h) == (if (exists x in h: x >= 2) then 0 else 1)
    lemma written: win([]) and lose(1 & 1 & 1) and win(10 ^ 20 & 1))");
}

TEST_P(Heaps, MisereKaylesHasItsLosingRows) {
  const std::string kayles = "game kayles(n) { misere move knock(i, k) where k in 1..2: i & n - k - i }\n";
  expect_proved(kayles + "lemma rows(n) where n <= 22: lose(n) iff n in {1, 4, 9, 12, 20}");
  const Module module = read_module(kayles);
  Budget budget;
  const Table table = Evaluator(module, GetParam()).table({.last = {13}}, budget);
  EXPECT_EQ(table.count_losing(), 4U);
  EXPECT_EQ(table.next_losing(5), 9U);
}

TEST_P(Heaps, SplitWithGivensAndIntoAnyNumberOfParts) {
  expect_proved(R"(
    game shatter(n) { move any(p: list) where 0 not in p and sum(p) == n - 1: p }
    lemma by_hand: grundy(1) == 1 and grundy(2) == 0 and grundy(3) == 1
    lemma moves: legal(4 -> [2, 1]) and legal(4 -> 1 & 2) and legal(4 -> 3) and legal(1 -> []) and not legal(4 -> [2, 2])
    game kayles(n) { move knock(i, j) where 1 <= j <= 2: i & n - j - i }
    given k where 1 <= k <= 3
    game pins(n) { move knock(i, j) where 1 <= j <= k: i & n - j - i }
    lemma mirror(n) where n <= 9: lose(n & n) and lose([n, n]) and grundy([]) == 0
    lemma as_kayles(n) where k == 2 and n <= 30: grundy(n) == kayles.grundy(n)
    lemma reach(j) where j <= 5: (legal(7 -> 5 - j & 2) iff 1 <= j <= k))");
}

TEST_P(Heaps, WinningMovesInMiserePlayNameTheirHeap) {
  const Module module = read_module("game nim(n) { misere move take(k) where k >= 1: n - k }");
  Evaluator evaluator(module, GetParam());
  Budget budget;
  const std::vector<HeapMove> moves = evaluator.winning_heap_moves(0, {{1}, {5}, {1}}, 9, budget);
  ASSERT_EQ(moves.size(), 1U);
  EXPECT_EQ(moves[0].heap, 1U);
  EXPECT_EQ(describe_target(moves[0].option), "1");
  EXPECT_TRUE(evaluator.winning_heap_moves(0, {{2}, {2}}, 9, budget).empty());
}

TEST_P(Heaps, SearchGoesOnAfterItsWorkRanOut) {
  for (const bool is_list : {true, false}) {
    const Module module = read_module(
        is_list ? ordered_zeckendorf : "game kayles(n) { misere move knock(i, k) where k in 1..2: i & n - k - i }");
    const Values position = is_list ? list(Values(9, 1)) : Values{12};
    Evaluator evaluator(module, GetParam());
    std::optional<bool> wins;
    for (Work work = 1'000; !wins; work += work / 8) {
      Budget budget(work);
      wins = within_limit(Limit::Work, [&] { return evaluator.wins(0, position, budget); });
    }
    EXPECT_EQ(*wins, is_list);
  }
}

INSTANTIATE_TEST_SUITE_P(Modes, Heaps, ::testing::Values(Mode::Fast, Mode::Plain));

}  // namespace
}  // namespace gameproof::evaluator
