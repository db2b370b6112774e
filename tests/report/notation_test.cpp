// Notation must not change what a claim means: above all, it keeps the brackets that matter.
#include "report/pages/notation.hpp"

#include <gtest/gtest.h>

#include "report/markup.hpp"
#include "support/read.hpp"

namespace gameproof::report {
namespace {

std::string flatten(const Text& text) {
  std::string flat;
  for (const Phrase& run : text) {
    if (run.style == Style::Raise) flat += "^{";
    if (run.style == Style::Lower) flat += "_{";
    if (run.style == Style::EndRaise || run.style == Style::EndLower) flat += "}";
    flat += run.text;
  }
  return flat;
}

Formula typeset(const std::string& claim) {
  const Module module = testing::read_module(
      "game far(n) { move m: n - 1 }  game near(n) { move m(i): i & n - 1 - i }  lemma claim" + claim);
  return formula(module, module.claims[0], 1);
}

TEST(Notation, KeepsTheMeaning) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a - (b - c) == a - b + c", "a − (b − c) = a − b + c"},
      {"2 * a * (b + 1) != -(a + b)", "2a · (b + 1) ≠ −(a + b)"},
      {"(a + b) % 3 + a * b % 2 >= a % (b + 1)", "((a + b) mod 3) + ((a · b) mod 2) ≥ a mod (b + 1)"},
      {"floor((a + 1) / (2 * b)) <= ceil(3 * a / 2)", "⌊(a + 1) / (2b)⌋ ≤ ⌈3a / 2⌉"},
      {"(a + 1) ^ 2 < 2 ^ (b + 1) ^ 3", "(a + 1)^{2} < 2^{(b + 1)^{3}}"},
      {"(-a) ^ 2 == -a ^ 2", "(−a)^{2} = −a^{2}"},
      {"a xor b + 1 == isqrt(a + c)", "a ⊕ (b + 1) = ⌊√(a + c)⌋"},
      {"a == floor((sqrt(13) - 1) * b / 2)", "a = ⌊(√13 − 1) · b / 2⌋"},
      {"a == ceil(b / phi ^ 2 + sqrt(2 + 3) * (a / 2))", "a = ⌈b / φ^{2} + √(2 + 3) · (a / 2)⌉"},
      {"a == floor(phi * (b - a))", "a = ⌊φ · (b − a)⌋"},
      {"1 <= a < b or not (even(a) and a == c)", "1 ≤ a < b ∨ ¬(even(a) ∧ a = c)"},
      {"odd(a) or odd(b) and odd(c)", "odd(a) ∨ (odd(b) ∧ odd(c))"},
      {"(odd(a) implies odd(b)) implies odd(c)", "(odd(a)\u2002⇒\u2002odd(b))\u2002⇒\u2002odd(c)"},
      {"(a, b) not in {(0, 1)} iff c in 1..a", "(a, b) ∉ {(0, 1)}\u2002⇔\u2002c ∈ [1 .. a]"},
      {"(exists k where k < a: k divides b) and odd(c)", "(∃k with k < a: k ∣ b) ∧ odd(c)"},
      {"(count k where k < a: odd(k)) == (if odd(a) then b else c) + 1",
       "#{k with k < a: odd(k)} = (if odd(a) then b else c) + 1"},
      {"ctz(a) == ctz(a, 3) + digit(a, b, 10)", "ctz(a) = ctz_{3}(a) + digit_{10}(a, b)"},
      {"let d = b - a: let p = odd(d): p or 2 * d > c", "let d := b − a in let p := odd(d) in p ∨ 2d > c"},
      {"(let r = 3: digit_sum(a, r)) + 1 > ctz(b, 1 + 2)", "(let r := 3 in digit_sum_{r}(a)) + 1 > ctz_{1 + 2}(b)"},
      {"far.win(a + 1) iff legal(a -> b & c - 1)", "win_{far}(a + 1)\u2002⇔\u2002legal(a → b & c − 1)"},
  };
  for (const auto& [source, expected] : cases) EXPECT_EQ(flatten(typeset("(a, b, c): " + source).statement), expected);
}

TEST(Notation, SetsLists) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"h ++ [a, 1] != h - (d - h)", "h ++ [a, 1] ≠ h − (d − h)"},
      {"(h + d)[a] not in tail(h) ++ (h - d)", "(h + d)[a] ∉ tail(h) ++ (h − d)"},
      {"(forall x in h where x > a: odd(x)) and lose(h)", "(∀x ∈ h with x > a: odd(x)) ∧ lose(h)"},
      {"(count x in h: odd(x)) < (sum x in d: x) + xor(h)", "#{x ∈ h: odd(x)} < (∑ x ∈ d: x) + xor(h)"},
      {"[x % 4 for x in h] == [i for i where i < a]", "[x mod 4 for x ∈ h] = [i for i with i < a]"},
      {"exists l: int list: win(let b = a: b & l[0])", "∃l ∈ ℤ*: win(let b := a in b & l[0])"},
  };
  for (const auto& [source, expected] : cases) {
    EXPECT_EQ(flatten(typeset("(h: list, d: list, a): " + source).statement), expected);
  }
}

TEST(Notation, ShowsGivensOnlyInThePremise) {
  const Module module = testing::read_module(
      "given a, b where 1 <= a < b  def rest(n): n % b  game g(n) { move m(i): i & n - a - i }\n"
      "lemma t(n) where lose(rest(n) & n): let m = n + a: win(m & m)");
  const Formula claim = formula(module, module.claims[0], 0);
  EXPECT_EQ(flatten(claim.premise), "For all a, b, n with 1 ≤ a < b ∧ lose(rest(n) & n):");
  EXPECT_EQ(flatten(claim.statement), "let m := n + a in win(m & m)");
}

TEST(Notation, StatesTheRangeOfTheVariables) {
  EXPECT_EQ(flatten(typeset(": true").premise), "");
  EXPECT_EQ(flatten(typeset(" where 1 > 2: false").premise), "If 1 > 2:");
  EXPECT_EQ(flatten(typeset("(a, x: int) where a >= x: true").premise), "For all a ∈ ℕ, x ∈ ℤ with a ≥ x:");
}

TEST(Markup, ReplacesWhatXmlForbids) {
  EXPECT_EQ(valid_text("é∧𝑥\t\n"), "é∧𝑥\t\n");
  EXPECT_EQ(valid_text("\x01|\xE9|\xC0\xBC|\xED\xA0\x80|\xE2\x88"), "�|�|��|���|��");
  EXPECT_EQ(escape_markup("<a b=\"&\">"), "&lt;a b=&quot;&amp;&quot;&gt;");
}

}  // namespace
}  // namespace gameproof::report
