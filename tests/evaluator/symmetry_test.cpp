// Which coordinates are seen to be exchangeable, and that keeping them sorted changes no value and no move.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "evaluator/evaluator.hpp"
#include "evaluator/plain/interpreter.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

CoordinateGroups groups_of(const Module& module) {
  Budget budget;
  Interpreter interpreter(module);
  const BudgetLoan loan(interpreter.budget, &budget);
  return interpreter.rulebook.exchangeable(0);
}

CoordinateGroups groups_of(const std::string& text) { return groups_of(testing::read_module(text)); }

const std::string rook = " move l(k) where k >= 1: (a - k, b)  move r(k) where 0 < k: (a, b - k) ";
const std::string single_delete =
    "game g(a, b, c) where min(a, b, c) >= 1 { move a1(i): (i, a - i, b)  move a2(i): (i, a - i, c)"
    "  move b1(i): (i, b - i, a)  move b2(i): (c, i, b - i)  move c1(i): (i, c - i, a)  move c2(i): (i, c - i, b) }";

TEST(Symmetry, IsSeenInManySpellings) {
  for (const std::string& text : {
           "game g(a, b) {" + rook + "}",
           "game g(a, b) where a > 0 and 1 <= b { ends when a == 1 ends when 1 == b" + rook + "}",
           "game g(a, b) { draw when abs(a - b) == 5 and a * b > 9  misere" + rook + "}",
           "def big(x, y): x + y >= 9  game g(a, b) { move d where big(a, b): (b - 1, a - 1)" + rook + "}",
           std::string("game g(a, b) { move l(k) where k >= 1: (a - k, b)  move r(m) where m < b: (a, m) }"),
           std::string("game g(a, b) { move m(i, j) where i + j in 1..40: (a - i, b - j) scores i * j }"),
           std::string("game g(a, b) { move m(i, j) where (i, j) in {(1, 2), (2, 1)}: (a - i, b - j) }"),
       }) {
    EXPECT_EQ(groups_of(text), (CoordinateGroups{{0, 1}})) << text;
  }
  EXPECT_EQ(groups_of(single_delete), (CoordinateGroups{{0, 1, 2}}));
  EXPECT_EQ(
      groups_of("game g(a, b, c) where min(a, b, c) >= 1 {"
                "  move x(i, d) where d < 2: if d == 0 then (i, a - i, b) else (i, a - i, c)"
                "  move y(i, d) where d in {c, a}: (i, b - i, d)  move z(i, d) where d in {a, b}: (i, c - i, d) }"),
      (CoordinateGroups{{0, 1, 2}}));
}

TEST(Symmetry, LeavesOutGivensTurnsAndOtherCoordinates) {
  EXPECT_EQ(groups_of("given t  game g(a, b) { players p, q  move l by p: (a - t - 1, b)  move r by p: (a, b - t - 1)"
                      "  move both by q: (a - 1, b - 1) }"),
            (CoordinateGroups{{2, 3}}));
  EXPECT_EQ(groups_of("game g(a, x, b, y) { move l: (a - 1, x, b, y)  move r: (a, x, b - 1, y)"
                      "  move u: (a, x - 2, b, y)  move v: (a, y - 2, b, x) }"),
            (CoordinateGroups{{0, 2}, {1, 3}}));
}

TEST(Symmetry, IsNotSeenWhereOneRuleDiffers) {
  for (const std::string& text : {
           "game g(a, b) where a >= b {" + rook + "}",
           "game g(a, b: int) where b >= -1 {" + rook + "}",
           "game g(a, b) { ends when a == 1000000" + rook + "}",
           "game g(a, b) { mover wins when a == 0  draw when b == 0" + rook + "}",
           "game g(a, b) { move d: (a - 1, b - 2)" + rook + "}",
           "game g(a, b) { move d where a % (b + 1) == 1: (a - 1, b - 1)" + rook + "}",
           "game g(a, b) { move d where a - b >= 0: (a - 1, b - 1)" + rook + "}",
           "game g(a, b) { move d where (exists i: a == i * b): (a - 1, b - 1)" + rook + "}",
           "game g(a, b) { move d: (a - 1, b - 1) scores a" + rook + "}",
           "game g(a, b) { players p, q  move x by p: (a - 2, b)  move y by q: (a, b - 2)" + rook + "}",
           "game g(a, b) { move m(i: int, j) where i + j >= 1 and min(i, j) > -99: (a - i, b - j)" + rook + "}",
           std::string("game g(a, b) { move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 2: (a, b - k) }"),
           // Exchanging a and b would do, if only the target's b and c could be exchanged too.
           std::string("game g(a, b, c) { move l: (a - 1, b, c)  move r: (c, a, b - 1) }"),
           // Both pairs at once can be exchanged, but neither alone.
           std::string("game g(a, b, c, d) { move l: (a - 1, b, c - 2, d)  move r: (a, b - 1, c, d - 2) }"),
       }) {
    EXPECT_EQ(groups_of(text), CoordinateGroups()) << text;
  }
}

/// One move for each heap, each with its target in some order; and perhaps with a flaw.
std::string random_game(std::mt19937& random) {
  const auto among = [&](const std::vector<std::string>& texts) { return texts[random() % texts.size()]; };
  const std::vector<std::string> guards = {"k in 1..2", "k >= 1", "1 <= k <= {1} + {2}", "k >= 1 and {0} != {1}",
                                           "odd(k) and {0} >= min({1}, {2})"};
  const std::vector<std::string> seconds = {"{1}", "{1}", "{1} - 1", "min({1}, {0})"};
  const std::string guard = among(guards);
  const std::string second = among(seconds);
  const std::size_t flawed = random() % 12;
  std::string text = "game g(a, b, c) { " + among({"", "misere", "ends when max(a, b, c) == 1", "ends when c == 1"});
  std::string heaps = "abc";
  for (std::size_t move = 0; move < 6; ++move, std::ranges::next_permutation(heaps)) {
    std::vector<std::string> target = {"{0} - k", move == flawed ? among(seconds) : second, "{2}"};
    std::rotate(target.begin(), target.begin() + static_cast<std::ptrdiff_t>(random() % 3), target.end());
    const std::string rule = fmt::format(" move m{}(k) where {}: ({}) scores k", move,
                                         move == flawed ? among(guards) : guard, fmt::join(target, ", "));
    text += fmt::format(fmt::runtime(rule), heaps[0], heaps[1], heaps[2]);
  }
  return text + " }";
}

TEST(Symmetry, ChangesNoValueInRandomGames) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  int symmetric = 0;
  constexpr int games = 24;
  for (int round = 0; round < games; ++round) {
    const std::string text = random_game(random);
    const Module module = testing::read_module(text);
    symmetric += groups_of(module).empty() ? 0 : 1;
    Budget budget;
    Evaluator fast(module);
    Evaluator plain(module, Mode::Plain);
    for (int cell = 63; cell >= 0; --cell) {
      const Values position = {cell / 16, cell / 4 % 4, cell % 4};
      for (const ValueKind kind : {ValueKind::Outcome, ValueKind::Score}) {
        ASSERT_EQ(fast.value(0, kind, position, budget), plain.value(0, kind, position, budget))
            << text << " at " << to_string(position);
      }
    }
  }
  EXPECT_GE(symmetric, games / 4);
  EXPECT_LE(symmetric, games - games / 4);
}

TEST(Symmetry, KeepsMovesInTheUsersOrderAndSparesWork) {
  const Module module = testing::read_module(single_delete);
  Budget budget;
  Evaluator fast(module);
  const Values position = {12, 5, 8};
  const auto targets = [&](Evaluator& evaluator) {
    std::vector<std::vector<Values>> parts;
    for (const Option& move : evaluator.winning_moves(0, position, 99, budget).moves) parts.push_back(move.parts);
    return parts;
  };
  Evaluator plain(module, Mode::Plain);
  EXPECT_FALSE(targets(fast).empty());
  EXPECT_EQ(targets(fast), targets(plain));

  fast.assume_well_formed({Declaration::Kind::Game, 0});
  fast.wins(0, {41, 24, 33}, budget);
  Budget little(work_per_millisecond / 200);
  EXPECT_NO_THROW(fast.wins(0, {33, 41, 24}, little));
}

}  // namespace
}  // namespace gameproof::evaluator
