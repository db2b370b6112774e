// Guessed hints are held against the evaluator's own play, with no prover at hand.
#include "discovery/witnesses/witnesses.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "core/vectors.hpp"
#include "discovery/witnesses/algebra.hpp"
#include "language/printer.hpp"
#include "language/reader.hpp"

namespace gameproof::discovery {
namespace {

const std::string euclid = R"(
  game euclid(a, b) where a >= 1 and b >= 1 {
    move left(k) where k >= 1: (a - k * b, b)
    move right(k) where k >= 1: (a, b - k * a)
  }
)";
const std::string squares = "game squares(n) { move take(k) where k >= 1: n - k * k }\n";

/// The last claim of a text, with the earlier ones as its lemmas.
class Guess {
 public:
  explicit Guess(const std::string& text, Work work = 1500 * work_per_millisecond)
      : document_(language::read_text(text)), evaluator_(document_.module) {
    EXPECT_FALSE(document_.has_errors());
    for (GameId game = 0; game < module().games.size(); ++game) {
      evaluator_.assume_well_formed({Declaration::Kind::Game, game});
    }
    std::vector<ClaimId> lemmas(module().claims.size() - 1);
    std::iota(lemmas.begin(), lemmas.end(), 0);
    Budget limited(work);
    Subject subject(module(), module().claims.back(), evaluator_, nullptr, limited);
    is_needed = may_need_witnesses(subject);
    hints = guess_hints(subject, lemmas);
  }

  const Module& module() const { return document_.module; }
  std::optional<Integer> value(const ExprPtr& term, const Values& values) {
    return evaluator_.evaluate(term, values, budget_);
  }
  std::size_t moves() const { return hints.strategies.at(0).strategy.moves.size(); }
  std::vector<std::string> witnesses() const {
    return mapped(hints.witnesses, [&](const ExprPtr& term) { return language::print(module(), *term); });
  }

  /// What the guessed moves leave at a position, which is also the claim's variables. Illegal ones are left out.
  std::vector<Values> targets(const Values& position, const Values& aim = {}) {
    std::vector<Values> found;
    for (const MoveHint& hint : hints.strategies.at(0).strategy.moves) {
      const Move& move = module().games[hint.game].moves[hint.move];
      Values scope = position;
      for (const ExprPtr& term : hint.parameters)
        scope.push_back(value(term, concatenated(position, aim)).value_or(-1));
      if (std::ranges::min(scope) < 0 || value(move.where, scope) != Integer(1)) continue;
      const Values target =
          mapped(move.target->args, [&](const ExprPtr& term) { return value(term, scope).value_or(-1); });
      if (std::ranges::min(target) < 0) continue;
      if (target.size() > position.size() || evaluator_.is_position(hint.game, target, budget_))
        found.push_back(target);
    }
    return found;
  }

  /// The positions up to this size that meet the claim's `where`, and at which no guessed move does what it should.
  std::vector<Values> failures(int size) {
    const GameId game = module().games.size() - 1;
    const bool is_to_value = hints.strategies.at(0).strategy.value.has_value();
    const ValueKind kind = is_to_value ? ValueKind::Grundy : ValueKind::Outcome;
    std::vector<Values> positions;
    evaluator_.for_each_position(game, size, budget_, [&](const Values& position) { positions.push_back(position); });
    return filtered(positions, [&](const Values& position) {
      if (value(module().claims.back().where, position) != Integer(1)) return false;
      if (evaluator_.options(game, position, 1, budget_).empty()) return false;
      for (Integer aim = 0; aim < evaluator_.value(game, kind, position, budget_); aim += 1) {
        const auto reaches = [&](const Values& target) { return evaluator_.value(game, kind, target, budget_) == aim; };
        if (std::ranges::none_of(targets(position, {aim}), reaches)) return true;
      }
      return false;
    });
  }

  bool is_needed = false;
  GuessedHints hints;

 private:
  language::Document document_;
  evaluator::Evaluator evaluator_;
  Budget budget_;
};

const std::vector<Values> none;

TEST(Witnesses, QuotientsWinEuclidsGame) {
  Guess guess(euclid + "theorem cone(a, b) where 1 <= a <= b: lose(a, b) iff b <= floor(phi * a)");
  EXPECT_TRUE(guess.hints.is_complete());
  EXPECT_EQ(guess.moves(), 2);
  EXPECT_EQ(guess.failures(90), none);
}

TEST(Witnesses, SymmetricGamesGetEachMoveOnBothSides) {
  Guess guess(euclid + "theorem cone(a, b) where a >= 1 and b >= 1: lose(a, b) iff abs(a * a - b * b) < a * b");
  EXPECT_EQ(guess.moves(), 4);
  EXPECT_EQ(guess.failures(60), none);
}

TEST(Witnesses, EachSmallerGrundyValueIsReached) {
  Guess guess(euclid + "theorem values(a, b) where 1 <= a <= b: grundy(a, b) == floor((b * b - a * a) / (a * b))");
  EXPECT_LE(guess.moves(), 3);
  EXPECT_EQ(guess.failures(60), none);
}

TEST(Witnesses, AMoveMaySplitAHeap) {
  Guess guess(R"(
    game lasker(n) {
      move take(k) where k >= 1: n - k
      move split(i) where 1 <= i < n: i & n - i
    }
    theorem values(n) where n >= 1: grundy(n) == (if n % 4 == 0 then n - 1 else if n % 4 == 3 then n + 1 else n))");
  EXPECT_EQ(guess.failures(60), none);
}

TEST(Witnesses, AMiserePositionWithoutAMoveNeedsNone) {
  Guess guess(R"(
    game last_loses(a, b) where a >= 1 { misere  move take(k) where k >= 1: (a, b - k * a) }
    theorem one_left(a, b) where a >= 1: lose(a, b) iff a <= b < 2 * a)");
  EXPECT_TRUE(guess.hints.is_complete());
  EXPECT_EQ(guess.moves(), 1);
  EXPECT_EQ(guess.failures(40), none);
}

TEST(Witnesses, TwoParametersAimAtARemainderOfAGiven) {
  Guess guess(R"(
    given m where m >= 1
    game modular(a, b) {
      move left(k) where k >= 1: (a - k, b)
      move right(k) where k >= 1: (a, b - k)
      move spread(i, j) where i + j >= 1 and (i + j) % m == 0: (a - i, b - j)
    }
    theorem diagonal(a, b) where odd(m): lose(a, b) iff a == b and a < m)");
  EXPECT_EQ(guess.moves(), 3);
  EXPECT_EQ(guess.hints.strategies.at(0).exchanges.size(), 1);
  EXPECT_EQ(filtered(guess.failures(13), [](const Values& position) { return position[1] <= position[2]; }), none);
}

TEST(Witnesses, ACaseThatNoSmallPositionShowsIsCovered) {
  Guess guess(R"(
    game three(a, b, c) {
      move spare_c(i, j) where i + j >= 1: (a - i, b - j, c)
      move spare_b(i, j) where i + j >= 1: (a - i, b, c - j)
      move spare_a(i, j) where i + j >= 1: (a, b - i, c - j)
      move all(k) where k >= 1: (a - k, b - k, c - k)
    }
    def excess(a, b, c): a + b + c - 3 * min(a, b, c)
    theorem triangular(a, b, c): lose(a, b, c) iff 2 * min(a, b, c) == excess(a, b, c) * (excess(a, b, c) + 1))");
  EXPECT_EQ(guess.hints.strategies.at(0).exchanges.size(), 2);
  EXPECT_EQ(filtered(guess.failures(9), std::ranges::is_sorted), none);
  const ExprPtr& loses = guess.module().claims.back().body->args[1];
  const auto is_loser = [&](const Values& target) { return guess.value(loses, target) == Integer(1); };
  // Here the smallest heap cannot be spared.
  for (const Values& position : std::vector<Values>{{29, 33, 33}, {5051, 5101, 5102}, {5051, 5102, 5102}}) {
    EXPECT_TRUE(std::ranges::any_of(guess.targets(position), is_loser)) << to_string(position);
  }
}

TEST(Witnesses, TheValueThatAnExistsNamesServesInAMove) {
  Guess guess(R"(
    game growing(n, t) where t >= 1 { move take(k) where 1 <= k <= t: (n - k, t + 2) }
    theorem bands(n, t) where t >= 1: lose(n, t) iff exists j: j * (t + 2 * j - 1) <= n <= j * (t + 2 * j + 1))");
  EXPECT_EQ(guess.failures(50), none);
  ASSERT_EQ(guess.hints.witnesses.size(), 1);
  EXPECT_EQ(guess.value(guess.hints.witnesses[0], {1000 * 2006, 7}), Integer(1000));
  EXPECT_EQ(guess.value(guess.hints.witnesses[0], {1000 * 2006 - 1, 7}), Integer(999));
}

TEST(Witnesses, AllOptionsOfThePositionToUnfoldAreLargeEnough) {
  Guess guess("game cubes(n) { move take(k) where k >= 1: n - k ^ 3 }  theorem more(n): exists m where m > n: lose(m)");
  ASSERT_EQ(guess.hints.witnesses.size(), 1);
  for (const int n : {0, 1, 7, 300}) {
    const Integer heap = guess.value(guess.hints.witnesses[0], {n}).value_or(0);
    for (Integer k = 0; k * k * k <= heap; k += 1) EXPECT_TRUE(heap - k * k * k > n) << n;
  }
}

TEST(Witnesses, ALemmaSuggestsItsPosition) {
  const Guess guess(squares + R"(
    lemma family(k): win((k + 1) * (k + 1))
    theorem more(n): exists m where m > n: win(m))");
  EXPECT_EQ(guess.witnesses(), std::vector<std::string>{"(n + 1) * (n + 1)"});
}

TEST(Witnesses, SeveralVariablesGetATermEach) {
  const Guess guess("theorem division(a, b) where b >= 1: exists q, r: a == q * b + r and r < b");
  EXPECT_EQ(guess.witnesses(), (std::vector<std::string>{"floor(a / b)", "a % b"}));
}

TEST(Witnesses, WhatHasNoPatternIsNotCalledComplete) {
  EXPECT_FALSE(Guess(squares + "conjecture trivial(n): win(n) or lose(n)").hints.is_complete());
  EXPECT_FALSE(Guess("conjecture twins(n): exists p where p > n: is_prime(p) and is_prime(p + 2)").hints.is_complete());
}

TEST(Witnesses, ListedMovesAndBoundedQuantifiersNeedNone) {
  const std::string listed = "game few(n) { move take(k) where 1 <= k <= 3: n - k }\n";
  EXPECT_FALSE(Guess(listed + "theorem t(n): lose(n) iff n % 4 == 0").is_needed);
  EXPECT_FALSE(Guess(listed + "theorem t(n): exists d where d <= 3: lose(n + d)").is_needed);
  EXPECT_FALSE(Guess(listed + "theorem t(n): (exists k: n == 4 * k) implies lose(n)").is_needed);
  EXPECT_TRUE(Guess(listed + "theorem t(n): lose(n) implies exists k: n == 4 * k").is_needed);
}

TEST(Witnesses, ALackOfWorkIsNoError) {
  const Guess guess(euclid + "theorem cone(a, b) where 1 <= a <= b: lose(a, b) iff b <= floor(phi * a)", 500'000);
  EXPECT_TRUE(guess.hints.empty());
}

TEST(Algebra, TheBoundaryIsTheLastValueBeforeAComparisonChanges) {
  for (const char* comparison : {"j * (t + j) <= n", "j * (t + j) < n + 1", "n >= 3 * j * j", "n - j * t >= 0",
                                 "n + 1 > (j + 1) * j", "2 * j ^ 2 + j > n", "n + 1 <= j * t"}) {
    const language::Document document = language::read_text(std::string("lemma c(n, t, j): ") + comparison);
    const ExprPtr& formula = document.module.claims[0].body;
    const ExprPtr last = boundary(*formula, make_variable(2, "j"));
    ASSERT_NE(last, nullptr) << comparison;
    evaluator::Evaluator evaluator(document.module);
    Budget budget;
    for (int n = 0; n < 60; ++n) {
      for (int t = 1; t < 5; ++t) {
        const Integer j = evaluator.evaluate(last, {n, t}, budget).value_or(-1);
        const auto truth_at = [&](const Integer& value) { return evaluator.evaluate(formula, {n, t, value}, budget); };
        EXPECT_EQ(truth_at(j), truth_at(0)) << comparison;
        EXPECT_NE(truth_at(j + 1), truth_at(0)) << comparison;
      }
    }
  }
}

}  // namespace
}  // namespace gameproof::discovery
