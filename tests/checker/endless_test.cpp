// The prover for endless play by itself, with no sweep before it to catch a false claim.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "checker/engines.hpp"
#include "checker/support.hpp"
#include "core/text.hpp"
#include "support/read.hpp"

namespace gameproof::checker {
namespace {

const std::string poker = R"(
  game poker(n, mine, yours) {
    endless play draws
    move take(k) where k >= 1: (n - k, yours, mine + k)
    move put(k) where k >= 1: (n + k, yours, mine - k)
  }
)";

struct Asked {
  explicit Asked(const std::string& text, const CheckOptions& options = {})
      : module(testing::read_module(text)), engines(module, untimed(options)) {}

  Finding rank(ClaimId claim) {
    Budget budget = engines.options().budget();
    return engines.ask_for_rank(claim, budget);
  }

  Module module;
  Engines engines;
};

TEST(Endless, EitherProverCanTakeTheSteps) {
  for (const Engine engine : {Engine::Smt, Engine::Automata}) {
    Asked asked(poker + "theorem nim(n, a, b): lose(n, a, b) iff n == 0", {.engine = engine});
    const Finding finding = asked.rank(0);
    ASSERT_EQ(finding.verdict, Verdict::Proved) << finding.reason;
    EXPECT_EQ(finding.proof->measure(asked.module), "mine");
    EXPECT_EQ(finding.proof->has_certificate(), engine == Engine::Smt);
  }
}

TEST(Endless, ASolutionOfTheEquationIsNotEnough) {
  Asked asked(R"(
    game ring(n) { endless play draws  move out where even(n): n + 1  move back where odd(n): n - 1 }
    theorem evens(n): lose(n) iff even(n)
    theorem odds(n): win(n) iff odd(n)
    theorem both(n): (lose(n) iff even(n)) and (win(n) iff odd(n))
    theorem right(n): draw(n)
  )");
  for (const ClaimId claim : {0, 1, 2}) {
    const Finding finding = asked.rank(claim);
    EXPECT_EQ(finding.verdict, Verdict::Unknown);
    EXPECT_NE(finding.reason.find("no rank was found"), std::string::npos) << finding.reason;
  }
  EXPECT_EQ(asked.rank(3).verdict, Verdict::Proved);
}

TEST(Endless, AClaimThatIsUndefinedIsNotProved) {
  Asked asked(R"(
    game wait(n) where n >= 1 { endless play draws  move stay: n }
    theorem off_the_board(n): not win(n)
    theorem no_digits(n) where n >= 1: draw(n) and ctz(n - 1) >= 0
    theorem fine(n) where n >= 1: not win(n)
  )");
  EXPECT_EQ(asked.rank(0).verdict, Verdict::Unknown);
  EXPECT_EQ(asked.rank(1).verdict, Verdict::Unknown);
  EXPECT_EQ(asked.rank(2).verdict, Verdict::Proved);
}

class RandomGames {
 public:
  static constexpr int size = 10;

  std::string game() {
    std::string text =
        fmt::format("game g(n) where n < {} {{ endless play draws {}\n", size, below(3) == 0 ? "misere" : "");
    for (const char* ending : {"draw", "mover wins", "ends"}) {
      if (below(3) == 0) text += fmt::format("{} when n == {}\n", ending, below(size));
    }
    text += fmt::format("move down: n - {}\n", 1 + below(2));
    for (int move = 0; move < 2; ++move) {
      text +=
          fmt::format("move m{} where n % 3 == {} and n >= {}: n + {} - 3\n", move, below(3), below(size), below(6));
    }
    return text + "}\n";
  }

  int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }

 private:
  std::mt19937 random_{7};  // NOLINT(cert-msc51-cpp)
};

/// The claim that the outcome holds just where the evaluator says so, except at `flipped`.
std::string claim_about(const std::string& game, Outcome outcome, int flipped) {
  const Module module = testing::read_module(game);
  evaluator::Evaluator evaluator(module);
  Budget budget = untimed().budget();
  std::vector<std::string> members = {std::to_string(RandomGames::size)};
  for (int n = 0; n < RandomGames::size; ++n) {
    const bool has_outcome = evaluator.outcome(0, {n}, budget) == outcome;
    if (has_outcome != (n == flipped)) members.push_back(std::to_string(n));
  }
  return fmt::format("theorem t{}(n) where position(n): {}(n) iff n in {{{}}}\n", flipped + 1,
                     operator_of(query_of(outcome)).name, joined(members));
}

TEST(Endless, ForcingAndAvoidanceAgreeWithTheEvaluator) {
  RandomGames random;
  for (int trial = 0; trial < 24; ++trial) {
    const std::string game = random.game();
    const Outcome outcome = trial % 2 == 0 ? Outcome::Loss : Outcome::Win;
    std::string text = game;
    for (int flipped = -1; flipped < RandomGames::size; ++flipped) text += claim_about(game, outcome, flipped);
    Asked asked(text, {.engine = Engine::Automata});
    const Finding exact = asked.rank(0);
    EXPECT_EQ(exact.verdict, Verdict::Proved) << text << exact.reason;
    for (ClaimId wrong = 1; wrong <= RandomGames::size; ++wrong) {
      EXPECT_EQ(asked.rank(wrong).verdict, Verdict::Unknown) << text << "claim " << wrong;
    }
  }
}

}  // namespace
}  // namespace gameproof::checker
