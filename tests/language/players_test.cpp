// Players, endings, endless play and scores: what they are lowered to, and how they are printed.
#include <gtest/gtest.h>

#include "core/errors.hpp"
#include "core/vectors.hpp"
#include "language/players.hpp"
#include "language/read_back.hpp"
#include "support/read.hpp"

namespace gameproof::language {
namespace {

using gameproof::testing::read_back_fault;
using gameproof::testing::read_module;
using Kind = Declaration::Kind;

const std::string handicap =
    "game g(n) where n >= 1 { players alice, bob  bob wins when n == 1  move down: n - 1\n"
    "  move halve by bob: ceil(n / 2) }\n";

bool are_same(const Exprs& a, const Exprs& b) {
  return std::ranges::equal(a, b, [](const ExprPtr& x, const ExprPtr& y) { return same(*x, *y); });
}

/// Compares the last declarations. `by_hand` has the same definitions and games before it, so that the ids agree.
void expect_lowers_to(const std::string& text, const std::string& by_hand, const Settings& settings = {}) {
  SCOPED_TRACE(text);
  const Document document = read_text(text, "<text>", settings);
  ASSERT_FALSE(document.has_errors());
  const Module& module = document.module;
  const Module expected = read_module(by_hand);
  EXPECT_EQ(mapped(module.head(module.order.back()).variables, &Variable::name),
            mapped(expected.head(expected.order.back()).variables, &Variable::name));
  EXPECT_TRUE(are_same(expressions(module, module.order.back()), expressions(expected, expected.order.back())));
  if (settings.empty()) {
    EXPECT_EQ(read_back_fault(module), "");
  }
}

/// The text of a claim that is added to the module, with all that it uses, as `discover` prints it.
std::string excerpt(Module module, GameId game, ExprPtr body) {
  Claim claim;
  static_cast<Head&>(claim) = module.games[game];
  claim.name = "found";
  claim.body = std::move(body);
  const Declaration added = {Kind::Claim, module.add(std::move(claim))};
  module.games[game].extends.reset();
  module.order = concatenated(dependencies(module, expressions(module, added)), {added});
  return print(module);
}

ExprPtr ask(Op op, GameId game, const Exprs& position) {
  return make_game_query(op, game, {make(Op::Tuple, position)});
}

std::string lost_everywhere(const Module& module, GameId game) {
  return excerpt(module, game, ask(Op::Lose, game, make_variables(module.games[game].variables)));
}

GameId add_misere_copy(Module& module, GameId game) {
  Game copy = module.games[game];
  copy.name += "_misere";
  copy.is_misere = true;
  copy.extends = game;
  return module.add(std::move(copy));
}

TEST(LowerPlayers, MakesTheMoverACoordinate) {
  expect_lowers_to(
      "game g(n) where n >= 1 { move a(k) by right where k <= 2 and k > 0: if k == 1 then n - 1 else n - mover\n"
      "  move b: let d = 2: n - d scores mover  decreases n  players left, right }",
      "game g(mover, n) where mover <= 1 and n >= 1 {\n"
      "  move a(k) where mover == 1 and k <= 2 and k > 0: if k == 1 then (1 - mover, n - 1) else (1 - mover, n - "
      "mover)\n"
      "  move b: (1 - mover, n - 2) scores mover  decreases n }");
}

TEST(LowerPlayers, TurnsAWinnerIntoAWonAndALostEnding) {
  const Module module = read_module(
      "game g(n) { misere  draw when n == 0  b wins when n == 1  ends when n == 2  mover wins when n == 3  players a, "
      "b }\n"
      "game h = g with { a wins when n == 4 }");
  std::vector<std::string> endings;
  for (const Ending& ending : module.games[1].endings) {
    endings.push_back(print(module, *ending.condition) + " " + "LWD"[value_of(outcome_at(module.games[1], ending))]);
  }
  EXPECT_EQ(joined(endings),
            "n == 0 D, mover == b and n == 1 W, n == 1 L, n == 2 W, n == 3 W, mover == a and n == 4 W, n == 4 L");
  EXPECT_TRUE(same(*module.games[1].endings[1].condition->args[0],
                   *make(Op::Equal, {make_variable(0, "mover"), make_number(1)})));
  EXPECT_EQ(module.games[1].extends, 0U);
}

TEST(LowerPlayers, GivesLegalTheOtherPlayer) {
  const std::string by_hand = "const alice = 0  const bob = 1  game g(p, n) {}\n";
  expect_lowers_to(handicap + "lemma t(p, n): legal(p % 2, n -> n - 1) and g.win(1, n)",
                   by_hand + "lemma t(p, n): legal(p % 2, n -> 1 - p % 2, n - 1) and win(bob, n)");
  expect_lowers_to(handicap + "lemma t(n): legal(let d = n: (bob, d) -> let e = 1: n - e)",
                   by_hand + "lemma t(n): legal(bob, n -> 1 - bob, n - 1)");
}

TEST(LowerPlayers, AddsThemToInheritedRules) {
  const std::string text =
      "game g(n) where n < 9 { ends when n == 1  move t(k) where (exists i: k == i + 1): n - k scores k  decreases n "
      "}\n"
      "game h = g with { move u by k: n - 2  players j, k }";
  expect_lowers_to(text,
                   "game h(mover, n) where mover <= 1 and n < 9 { ends when n == 1  decreases n\n"
                   "  move t(k) where (exists i: k == i + 1): (1 - mover, n - k) scores k\n"
                   "  move u where mover == 1: (1 - mover, n - 2) }");
  const Module module = read_module(text);
  EXPECT_FALSE(module.games[1].extends);
  EXPECT_EQ(print(module, {Kind::Game, 1}), "game h = g with {\n  players j, k\n  move u by k: n - 2\n}\n");
  const Module alone = read_module(lost_everywhere(module, 1));
  EXPECT_TRUE(are_same(expressions(alone, {Kind::Game, 0}), expressions(module, {Kind::Game, 1})));
}

TEST(LowerPlayers, PutsTheMoverAfterTheGivens) {
  const std::string text =
      "given k where k >= 1  game g(h: list) { players a, b  move t(x, r: list) by a where h == [x] ++ r: r scores k }";
  expect_lowers_to(text,
                   "game g(k, mover, h: list) where k >= 1 and mover <= 1 {\n"
                   "  move t(x, r: list) where mover == 0 and h == [x] ++ r: (k, 1 - mover, r) scores k }");
  expect_lowers_to(text,
                   "const k = 3  game g(mover, h: list) where mover <= 1 {\n"
                   "  move t(x, r: list) where mover == 0 and h == [x] ++ r: (1 - mover, r) scores k }",
                   {{"k", 3}});
  expect_lowers_to(text + "lemma t(p): legal(p, [1] -> [])",
                   "game g(k, p, h: list) {}  lemma t(k, p) where k >= 1: legal(k, p, [1] -> k, 1 - p, [])");
}

TEST(Players, AreConstsThatGamesMayShare) {
  const Module module =
      read_module(handicap + "game h(n) { players alice, bob }  game i = h with { players alice, bob }");
  ASSERT_EQ(module.definitions.size(), 2U);
  EXPECT_EQ(module.order[1], (Declaration{Kind::Definition, 1}));
  EXPECT_TRUE(module.definitions[1].is_player);
  EXPECT_EQ(read_back_fault(module), "");
  EXPECT_EQ(print(module, *read_term(module, "bob")), "bob");
  EXPECT_TRUE(read_text(handicap, "<text>", {{"bob", 0}}).has_errors());
}

TEST(WordsOfPlayers, StayNames) {
  for (const char* text : {
           "game players(mover, scores) { move by(by): (mover - by, scores) scores scores  mover wins when mover == 0 "
           "}",
           "game g(count, sum, let) { move a: (0, 0, 0) scores count  draw when 0 == sum  draw when 0 == let\n"
           "  mover wins when 1 == count  endless play draws  ends when 1 == sum  players a, b }",
           "game g(count) { move a: count scores (1)  move b: count scores -1  move c: count scores count }",
           "game g(n) { move a: count scores where scores < n: true scores sum scores: scores }",
           "game g(n) { players given, scores  move a: n - 1  scores wins when n == 0  given wins when n == 1 }",
           "game g(n) { players draw, wins  draw wins when n == 0  wins wins when n == 1  draw when n == 2 }",
           "game g(n) { players by, players  move by by by: n - 1  players wins when n == 0 }",
           "lemma t: true  given wins where wins >= 1  given players, endless  given draw",
           "game g(score) { move a: score - 1 scores 1 }  lemma t(score, draw): score(score) == draw or draw(draw)",
       }) {
    EXPECT_EQ(read_back_fault(read_module(text)), "") << text;
  }
}

TEST(NewWords, ADefReplacesAQuery) {
  const Module module = read_module(
      "game g(n) { move a: n - 1 }  lemma before: longest(1) == 1  def longest(n): 7\n"
      "lemma after: longest(1) == g.longest(1) + builtin.longest(2)");
  EXPECT_EQ(module.claims[0].body->args[0]->op, Op::Longest);
  EXPECT_EQ(module.claims[1].body->args[0]->op, Op::Call);
  EXPECT_EQ(print(module, *module.claims[1].body, 0), "longest(1) == g.longest(1) + g.longest(2)");
  EXPECT_EQ(read_back_fault(module), "");
}

TEST(PrintPlayers, AnExcerptDeclaresThemOnlyByTheirGame) {
  const Module module = read_module(handicap +
                                    "def step(p): if p == bob then 2 else 1\n"
                                    "game h(n) { players alice, bob  move a by alice: n - step(mover) }");
  EXPECT_EQ(lost_everywhere(module, 1),
            "def step(p): if p == 1 then 2 else 1\n\n"
            "game h(n) {\n  players alice, bob\n  move a by alice: n - step(mover)\n}\n\n"
            "theorem found(mover, n) where mover <= 1: lose(mover, n)\n");
}

TEST(PrintPlayers, AClaimOverTheLoweredPositionsKeepsTheirCondition) {
  for (const std::string& text :
       {handicap, "given k where k >= 1  game g(n) where n >= k { players a, b }" + std::string()}) {
    Module module = read_module(text);
    for (const GameId game : {GameId{0}, add_misere_copy(module, 0)}) {
      const Module again = read_module(lost_everywhere(module, game));
      EXPECT_TRUE(same(*again.claims[0].where, *module.games[game].where)) << print(again);
      EXPECT_TRUE(are_same(expressions(again, {Kind::Game, 0}), expressions(module, {Kind::Game, game})));
      EXPECT_EQ(again.games[0].is_misere, game == 1);
      EXPECT_EQ(again.games[0].players, module.games[0].players);
    }
  }
}

TEST(PrintPlayers, LoweredQueriesNameThePlayerAndKeepTheirMeaning) {
  const Module module = read_module(handicap);
  const ExprPtr p = make_variable(0, "p");
  const ExprPtr n = make_variable(1, "n");
  const auto legal = [&](const ExprPtr& mover, const ExprPtr& next) {
    return print(module, *make_game_query(Op::Legal, 0, {make(Op::Tuple, {mover, n}), make(Op::Tuple, {next, n})}), 0);
  };
  EXPECT_EQ(print(module, *ask(Op::Remoteness, 0, {make_number(1), make_number(1)})), "g.remoteness(bob, 1)");
  EXPECT_EQ(legal(make_number(0), make_number(1)), "legal(alice, n -> n)");
  EXPECT_EQ(legal(p, other_player(p)), "legal(p, n -> n)");
  EXPECT_EQ(legal(p, make_variable(2, "q")), "(legal(p, n -> n) and q == 1 - p)");
}

TEST(PrintPlayers, AGameThatTheCheckerMadeUpIsPrintedAsItIs) {
  Module module = read_module(handicap);
  Game made_up = module.games[0];
  made_up.players.clear();
  made_up.moves.pop_back();
  const GameId id = module.add(std::move(made_up));
  EXPECT_EQ(print(module, {Kind::Game, id}),
            "game g(mover, n) where mover <= 1 and n >= 1 {\n"
            "  mover wins when mover == bob and n == 1\n  ends when n == 1\n  move down: (1 - mover, n - 1)\n}\n");
}

TEST(Endless, PlayMayBeAddedToAConvertedDomain) {
  std::string text =
      print(read_module("(define (domain d) (:objects ?n) (:tercondition (= ?n 0)) (:constraint (>= ?n 0))\n"
                        "  (:action take :parameters (?k) :precondition (= ?k 1) :effect (assign ?n (- ?n ?k))))"));
  text.insert(text.rfind('}'), "  endless play draws\n");
  EXPECT_TRUE(read_module(text).games[0].allows_endless_play);
}

std::string refusal(const Module& module, GameId game, std::string_view text) {
  try {
    read_term_over(module, game, text);
  } catch (const UsageError& error) {
    return error.what();
  }
  return "no error";
}

TEST(TermOverAGame, IsLoweredOverItsVariables) {
  Module module = read_module(
      "given a  given b where b >= 1  game g(n) { players l, r  move t: n - a - b scores 1 }\n"
      "game other(m) {}  given c where c > b  given d  const two = 2");
  const GameId copy = add_misere_copy(module, 0);
  const Exprs variables = make_variables(module.games[0].variables);
  for (const GameId game : {GameId{0}, copy}) {
    EXPECT_TRUE(same(*read_term_over(module, game, "score(mover, n)"), *ask(Op::Score, game, variables)));
    EXPECT_TRUE(same(*read_term_over(module, game, "let x = n: x + b"), *make(Op::Add, {variables[3], variables[1]})));
  }
  EXPECT_TRUE(same(*read_term_over(module, 0, "other.longest(n)"), *ask(Op::Longest, 1, {variables[3]})));
  EXPECT_EQ(print(module, *read_term_over(module, 0, "let x = two: x * n")), "let x = two: x * n");
  EXPECT_NE(refusal(module, 0, "n + d").find("`--set d=...`"), std::string::npos);
}

TEST(TermOverAGame, ErrorsPointIntoTheText) {
  const Module module = read_module(handicap);
  for (const auto& [text, saying] : std::vector<std::pair<std::string, std::string>>{
           {"1 + m", "column 5: unknown name `m`; use `mover`, `n`"},
           {"remoteness(n)", "`remoteness(mover, n)`"},
           {"win(mover, n)", "(if p then 1 else 0)"},
           {"[n]", "this is a list"},
           {"n n", "column 3"},
           {"", "expected an expression"},
           {"longest(2, n)", "column 9: the player to move"},
       }) {
    EXPECT_NE(refusal(module, 0, text).find(saying), std::string::npos) << refusal(module, 0, text);
  }
}

}  // namespace
}  // namespace gameproof::language
