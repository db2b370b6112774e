// Termination, definedness and finitely many options: what is proved, what is shown wrong, and what stays open.
#include <gtest/gtest.h>

#include "smt/session.hpp"

namespace gameproof::testing {
namespace {

TEST(SmtWellFormedness, FindsAMeasure) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {halving, "n"},
      {two_heaps, "a + b"},
      {kayles, "n"},
      {"game g(total) where total <= 100 { move add(k) where 1 <= k <= 10: total + k }", "99 - total"},
      {"game g(p, goal) where p >= 1 { ends when p >= goal  move times(k) where k in {2, 9}: (p * k, goal) }",
       "goal - p - 1"},
      {"game g(n, limit) { move take(k) where 1 <= k <= limit: (n - k, 2 * k) }", "n"},
      {"game g(a, b) { move down: (a, b - 1)  move reset: (a - 1, 2 ^ b) }", "a, b"},
      {"game g(x: int) { move down where x > 0: 1 - x  move up where x < 0: x + 1 }", "abs(x)"},
      {"game g(a, b) { ends when a == 0 or b == 0  move cut(k) where k >= 1: (a - k * b, b) }", "a + b"},
      {"game g(n) where n >= 1 { move take(d) where d divides n: n - d }", "n"},
      {"game g(a, b) { move m: (a - 1, b + 5)  decreases a }", "a"},
      {"def f(n): if n == 0 then 0 else n + f(n - 1)", "n"},
      {"def ack(m, n): if m == 0 then n + 1 else if n == 0 then ack(m - 1, 1) else ack(m - 1, ack(m, n - 1))", "m, n"},
  };
  for (const auto& [text, measure] : cases) {
    const SmtSession session(text);
    EXPECT_TRUE(session.soundness().is_proved) << text << session.soundness().reason;
    EXPECT_EQ(session.soundness().proof->measure(session.module()), measure) << text;
  }
}

TEST(SmtWellFormedness, FitsWeightsToCounterexamples) {
  for (const char* text :
       {"game g(a, b) { move m: (a - 2, b + 3)  move n: (a + 1, b - 2) }",
        "game g(n) where n >= 1 { ends when n == 1  move m: if odd(n) then n + 1 else floor(n / 2) }"}) {
    EXPECT_TRUE(SmtSession(text).soundness().is_proved) << text;
  }
}

TEST(SmtWellFormedness, ShowsFaultsOnTheGuiltyLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"game g(n) { move down: n - 1\n move stay where n == 10 ^ 30: n }", "10 ^ 30 -> 10 ^ 30 by stay"},
      {"game g(n) where n <= 9 { move down: n - 2\n move up: n + 1 }", "0 -> 1 by up -> 2 by up -> 0 by down"},
      {"game g(n) { move down: n - 1\n move split(k) where k <= n and n >= 5: k & n - k }", "5 -> 5 by split"},
      {"game g(n) {\n move up where n >= 1000: n + 2 }", "1000 -> 1002 by up, and so on"},
      {"game g(n) {\n move double where n >= 1: 2 * n }", "1 -> 2 by double, and so on"},
      {"game g(a, b) {\n move reset(k) where a >= 1: (a - 1, k) }", "(1, 0) has infinitely many options"},
      {"game g(n) where n >= 1 {\n move take(d) where n % d == 0: n - d }", "undefined at n = 1, d = 0"},
      {"game g(n) { move down: n - 1\n ends when ctz(abs(n - 10 ^ 9)) == 3 }", "undefined at n = 1000000000"},
      {"def f(n) where n >= 5: 1  game g(n) {\n move down: n - f(n) }", "`f(n)` is undefined at n = 0"},
      {"game g(a, b) { move m: (a - 1, b + 1)\n decreases a + b }", "goes from 1 to 1 at (1, 0) -> (0, 1) by m"},
      {"game g(n) { move m: n - 1\n decreases n - 5 }", "goes from -4 to -5"},
      {"\ndef f(n): f(n) + 1", "f(0) -> f(0)"},
      {"\ndef f(n): n == 0 or f(n + 1)", "f(1) -> f(2), and so on"},
  };
  for (const auto& [text, words] : cases) {
    const SmtSession session(text);
    EXPECT_FALSE(session.soundness().is_proved) << text;
    ASSERT_EQ(session.soundness().diagnostics.size(), 1) << text << session.soundness().reason;
    const Diagnostic& fault = session.soundness().diagnostics[0];
    EXPECT_EQ(fault.span.line, 2) << text;
    EXPECT_NE(fault.cause.find(words), std::string::npos) << fault.cause;
  }
}

TEST(SmtWellFormedness, SuspicionIsNoError) {
  for (const char* text : {
           "game g(n) where n >= 1 { ends when n == 1  move m: if even(n) then floor(n / 2) else 3 * n + 1 }",
           // A model in which is_prime is uninterpreted could take this move, though no position can.
           "game g(n) { move down: n - 1  move stay where n >= 2 and is_prime(n * n): n }",
           "def f(n): if n > 100 then n - 10 else f(f(n + 11))",
       }) {
    const SmtSession session(text);
    EXPECT_TRUE(session.soundness().diagnostics.empty()) << text;
    EXPECT_FALSE(session.soundness().is_proved) << text;
    EXPECT_FALSE(session.soundness().reason.empty()) << text;
  }
}

TEST(SmtWellFormedness, NothingIsProvedFromIllFormedRules) {
  for (const char* text :
       {"game g(n) { move stay: n }  lemma t: win(0) and lose(0)", "def f(n): f(n) + 1  lemma t: f(0) == 7"}) {
    EXPECT_EQ(SmtSession(text).prove_last().verdict, Verdict::Unknown) << text;
  }
}

TEST(SmtWellFormedness, FollowsALongChainOfDefs) {
  std::string text = "def f0(n): n\n";
  for (int i = 1; i <= 1000; ++i) text += "def f" + std::to_string(i) + "(n): f" + std::to_string(i - 1) + "(n) + 1\n";
  EXPECT_EQ(SmtSession(text + "lemma t: f1000(1) == 1001").prove_last().verdict, Verdict::Proved);
}

}  // namespace
}  // namespace gameproof::testing
