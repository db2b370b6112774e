// Losers that are followed along rays, their slopes, and what is guessed from them.
#include <gtest/gtest.h>

#include <cmath>

#include "core/numeration.hpp"
#include "discovery/rays/ray_guesser.hpp"
#include "discovery/rays/sparse_learner.hpp"
#include "evaluator/evaluator.hpp"
#include "language/printer.hpp"
#include "support/read.hpp"

namespace gameproof::discovery {
namespace {

std::string two_heaps(const std::string& both, const std::string& one = "k >= 1") {
  return "game g(a, b) { move l(k) where " + one + ": (a - k, b)  move r(k) where " + one + ": (a, b - k)" +
         "  move both(i, j) where i >= 1 and j >= 1 and " + both + ": (a - i, b - j) }";
}

struct Played {
  explicit Played(const std::string& text, bool is_misere = false) : module(testing::read_module(text)) {
    module.games[0].is_misere = is_misere;
  }

  Sample table(std::uint64_t last) {
    evaluator::Evaluator evaluator(module);
    const evaluator::Table values = evaluator.table({.game = 0, .last = {last, last}}, budget);
    return sample_of(values, ValueKind::Outcome, make_variables(module.games[0].variables), budget);
  }
  std::optional<Follower> follower(const Sample& sample) {
    return Follower::start(module, module.games[0], sample, budget);
  }
  RayGuesser::Guess first_guess() {
    const Sample sample = table(71);
    return RayGuesser(follower(sample).value(), sample).next(budget).value();
  }

  Module module;
  Budget budget;
};

TEST(LinearMoves, ReachJustTheOptions) {
  const std::string moves[] = {
      "move m(i, j) where i + j >= 1 and abs(i - j) < 2: (min(a - i, b - j), max(b - j, a - i))",
      "move m(k) where k >= 1 and k % 3 != 1: (a - 2 * k, b - k)",
      "move m(k) where k in {1, 4} or (odd(k) and not k <= 5): if a > b then (a - k, b) else (a, b - k)",
      "move m(i, j) where i in 1..2 and j <= step(1): (a - i - j, b)",
      "move m(x, y) where x < a and y <= b and (even(x) iff 3 divides y) and (x > 2 implies y > 1): (x, y)",
      "move m(k: int) where -2 <= k <= 1 and ((a, b) in {(3, 4), (5, 5)} or a == 7): (a - 1, b + k)",
  };
  constexpr std::int64_t width = 9;
  for (const std::string& move : moves) {
    Played game("def step(n): n + 2  game g(a, b) { " + move + " }");
    evaluator::Evaluator evaluator(game.module);
    const std::vector<LinearMove> linear = linear_moves(game.module, game.module.games[0], game.budget).value();
    for (std::int64_t from = 0; from < width * width; from += 2) {
      const auto options = evaluator.options(0, {from / width, from % width}, 1000, game.budget);
      for (std::int64_t to = 0; to < width * width; ++to) {
        std::vector<Targets> targets(linear.begin(), linear.end());
        Work work = 0;
        for (Targets& each : targets) each.add({to / width, to % width}, work);
        const auto is_it = [&](const Option& option) { return option.parts[0] == Values{to / width, to % width}; };
        const auto reaches = [&](const Targets& t) { return t.is_reached_from({from / width, from % width}, work); };
        ASSERT_EQ(std::ranges::any_of(targets, reaches), std::ranges::any_of(options, is_it))
            << move << ", from " << from << " to " << to;
      }
    }
  }
}

TEST(LinearMoves, AreNoneForAProduct) {
  Played game(two_heaps("j == i * i"));
  EXPECT_FALSE(linear_moves(game.module, game.module.games[0], game.budget));
}

TEST(Follower, FindsTheLosersOfALargerTable) {
  for (const std::string& text : {two_heaps("0 <= i - j <= 1"), two_heaps("i == j", "k >= 1 and even(k)")}) {
    Played game(text, true);
    Follower follower = game.follower(game.table(71)).value();
    ASSERT_TRUE(follower.follow_to(400, game.budget));
    EXPECT_EQ(follower.losers(), game.follower(game.table(400)).value().losers()) << text;
  }
}

TEST(Follower, KeepsToThePositions) {
  const std::string moves =
      "{ move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (a, b - k)"
      "  move both(k) where k >= 1: (a - k, b - k) }";
  Played game("def is_kept(n): even(n)  game g(a, b) where is_kept(a) and is_kept(b)" + moves);
  Follower follower = game.follower(game.table(99)).value();
  ASSERT_TRUE(follower.follow_to(160, game.budget));
  EXPECT_EQ(follower.losers(), game.follower(game.table(160)).value().losers());

  Played curved("game g(a, b) where b <= a * a + 100" + moves);
  EXPECT_FALSE(curved.follower(curved.table(71)));
}

TEST(Follower, DeclinesLosersThatFillThePlane) {
  Played game(two_heaps("i + j <= 2", "k in 1..2"));
  EXPECT_FALSE(game.follower(game.table(71)));
}

TEST(Slopes, AreRecognisedOnlyIfQuadratic) {
  Budget budget;
  EXPECT_EQ(recognise_slope(2.41422, budget), (Quadratic{1, 1, 1, 2}));
  EXPECT_EQ(recognise_slope(7.6532, budget), (Quadratic{7, 1, 2, 69}));
  EXPECT_FALSE(recognise_slope(2.50001, budget));
  EXPECT_FALSE(recognise_slope(std::cbrt(20.0), budget));
  EXPECT_EQ(numerations_with_root(3)[1], recurrence(4, -1));
}

TEST(RayGuesser, GivesBeattyPairsAFormula) {
  Played game(two_heaps("abs(i - j) < 3"));
  EXPECT_EQ(language::print(game.module, *std::get<ExprPtr>(game.first_guess())),
            "abs(a - b) % 3 == 0 and min(a, b) == floor((sqrt(13) - 1) * abs(a - b) / 6)");
}

TEST(RayGuesser, GivesOtherPairsAnAutomaton) {
  Played game(two_heaps("max(i, j) < 2 * min(i, j) + 2"));
  EXPECT_EQ(std::get<DigitAutomaton>(game.first_guess()).numeration, recurrence(3, 2));
}

TEST(SparseLearner, NeedsTheRightNumerationAndEveryLoser) {
  Played game(two_heaps("abs(i - j) < 2"));
  Follower follower = game.follower(game.table(71)).value();
  ASSERT_TRUE(follower.follow_to(3000, game.budget));
  std::vector<Pair> losers = follower.losers();
  EXPECT_TRUE(learn_automaton(losers, 3000, recurrence(2, 1), game.budget));
  EXPECT_FALSE(learn_automaton(losers, 3000, recurrence(2, 2), game.budget));
  losers.pop_back();
  EXPECT_FALSE(learn_automaton(losers, 3000, recurrence(2, 1), game.budget));
}

}  // namespace
}  // namespace gameproof::discovery
