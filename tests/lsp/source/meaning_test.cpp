#include <gtest/gtest.h>

#include "lsp/source/marked_text.hpp"

namespace gameproof::lsp::source {
namespace {

Meaning meaning_in(const MarkedText& marked) { return marked.index.meaning_at(marked.cursor).value_or(Meaning()); }

void expect_definition(Kind kind, std::string_view text) {
  const MarkedText marked(text);
  const Meaning meaning = meaning_in(marked);
  EXPECT_EQ(meaning.kind, kind) << text;
  EXPECT_EQ(meaning.definition.value_or(Range()).start, marked.target) << text;
}

void expect_word(Kind kind, std::string_view text, std::string_view signature) {
  const Meaning meaning = meaning_in(MarkedText(text));
  EXPECT_EQ(meaning.kind, kind) << text;
  EXPECT_EQ(meaning.signature, signature) << text;
  EXPECT_FALSE(meaning.definition) << text;
}

TEST(SourceMeaning, KeepsTheKindsOfNamesApart) {
  expect_definition(Kind::Const, "const @a = 1 def a(n): n game a(n) {} lemma a: a(|a) == 1");
  expect_definition(Kind::Def, "const a = 1 def @a(n): n game a(n) {} lemma a: |a(a) == 1");
  expect_definition(Kind::Game, "const a = 1 def a(n): n game @a(n) {} lemma a: a|.win(1)");
  expect_definition(Kind::Claim, "const a = 1 lemma @a: true lemma b: true using |a");
  expect_definition(Kind::Given, "given a, @b where a < |b");
  expect_definition(Kind::Automaton, "automaton @z(n) { base 2 state 0 = true: 0 -> 0 } lemma a: |z(0)");
  expect_definition(Kind::Def, "def @f(n): if n == 0 then 0 else |f(n - 1)");
  expect_definition(Kind::Claim, "lemma @a(n): n >= 0 using |a(n - 1)");
  expect_definition(Kind::Claim, "lemma @lo|ng: true");
}

TEST(SourceMeaning, FindsTheBinder) {
  expect_definition(Kind::Variable, "lemma a: (forall x: x > 0) or (exists @x: int, y: |x > y)");
  expect_definition(Kind::Variable, "lemma a(h: list): [|x for @x in [x for x in h]] == h");
  expect_definition(Kind::Variable, "lemma a(h: list): [x for x in [|x for @x in h]] == h");
  expect_definition(Kind::Variable, "lemma a: [|count for @count where count < 2] == []");
  expect_definition(Kind::Variable, "game g(n) { move m(i): let @r = n - i: i & |r }");
  expect_definition(Kind::Variable, "game g(n) { move a(k): n - k move b(@k): n - k scores |k }");
  expect_definition(Kind::Variable, "game g(n) { move m(k): k } lemma a(n): grundy(n) == n strategy to @v: m(|v)");
  expect_definition(Kind::Variable, "lemma é: true\nlemma a: ∀@x: ¬|x ≥ 0");
  expect_definition(Kind::Variable, "lemma a(@list): forall x: |list > x");
  expect_definition(Kind::Variable, "lemma a(@witness) where 1 ==\n|witness: true");
}

TEST(SourceMeaning, FollowsWith) {
  expect_definition(Kind::Coordinate, "game a(@n) {} game z(n) {} game b = a with {} game c = b with { move m: |n }");
  expect_definition(Kind::Game, "game @a(n) {} game b = |a with {}");
  expect_definition(Kind::Player, "game a(n) { move m by |bob: n players alice, @bob }");
  expect_definition(Kind::Player, "game a(n) { players @alice, bob } game b = a with { |alice wins when n == 0 }");
  expect_definition(Kind::Move, "game a(n) { move @m: 0 } game b = a with {} lemma l: win(1) strategy: |m");
}

TEST(SourceMeaning, FindsAMoveInTheGamesOfItsClaim) {
  expect_definition(Kind::Move, "game a(n) { move @m: 0 } game b(n) { move m: 0 } lemma l: a.win(1) strategy: |m");
  expect_definition(Kind::Move,
                    "game a(n) { move @m: 0 } def w(n): win(n) game b(n) { move m: 0 } lemma l: w(1) strategy: |m");
  expect_definition(Kind::Move,
                    "game a(n) { move m: 0 } game b(n) { move @m: 0 } lemma l: a.win(1) or win(1) strategy: b.|m");
}

TEST(SourceMeaning, KnowsNoNameOutsideItsScope) {
  for (const char* text :
       {"lemma a: (forall x: x > 0) or |x > 0", "lemma a: let d = |d: d", "lemma a: forall x in |x: true",
        "lemma a: [x for x in |x] == []", "lemma a: if exists x: x > 0 then |x else 0", "lemma a(n): true lemma b: |n",
        "lemma a: |c == 1 const c = 1", "const c = |c", "lemma a: true using |b lemma b: true",
        "game g(n) { move a(k): n ends when |k == 0 }", "game g(n) { move a: n - |mover }",
        "game g(n) { move m: sum i where i < n: i & |i }", "lemma a(n): n > 0 witness: 1 # |n", "lemma a: 1|2 > 0"}) {
    const MarkedText marked(text);
    EXPECT_FALSE(marked.index.meaning_at(marked.cursor)) << text;
  }
}

TEST(SourceMeaning, TellsWordsApartByTheirPlace) {
  expect_word(Kind::Builtin, "lemma a: |sum([1]) == 1", "sum(h)");
  expect_word(Kind::Keyword, "lemma a: 1 == |sum x in [1]: x", "sum x where condition: e");
  expect_word(Kind::Builtin, "lemma a: |xor([1]) == 1", "xor(h)");
  expect_word(Kind::Keyword, "lemma a: 1 |xor (1) == 0", "a xor b");
  expect_word(Kind::Keyword, "lemma a: 1 |⊕ 1 == 0", "a xor b");
  expect_word(Kind::Keyword, "game g(n) { |draw when n == 1 }", "draw when condition");
  expect_word(Kind::Builtin, "game g(n) {} lemma a: g.|draw(1)", "draw(p)");
  expect_word(Kind::Keyword, "game g(n) { move a: n - |mover players a, b }", "mover");
  expect_word(Kind::Builtin, "def gcd(a, b): 1 lemma a: builtin.|gcd(2, 4) == 2", "gcd(a, b)");
  expect_word(Kind::Builtin, "lemma a: |gcd(2, 4) == 2 def gcd(a, b): 1", "gcd(a, b)");
  expect_definition(Kind::Def, "def @gcd(a, b): 1 lemma a: |gcd(2, 4) == 1");
}

TEST(SourceMeaning, ShowsTheStatementAndItsText) {
  const Meaning claim = meaning_in(MarkedText("## Plain.\nlemma a(n):\n  n >= 0 witness: 1\nlemma b: true using a|"));
  EXPECT_EQ(claim.signature, "lemma a(n): n >= 0");
  EXPECT_EQ(claim.documentation, "Plain.");
  EXPECT_EQ(claim.range, (Range{{4, 21}, {4, 22}}));
  const Meaning variable = meaning_in(MarkedText("## Plain.\nlemma a(n): let d = n - 1: |d < n"));
  EXPECT_EQ(variable.signature, "let d = n - 1");
  EXPECT_EQ(variable.documentation, "");
}

TEST(SourceMeaning, WorksBesideErrors) {
  expect_definition(Kind::Variable, "lemma a(@n) where even(n: |n > 0");
  expect_definition(Kind::Variable, "lemma a: forall @x: x > 0 an |x < 2");
  expect_definition(Kind::Variable, "game g(n) { move m(@k) where k in {1, : n - |k");
  expect_definition(Kind::Def, "def @f(n): (n +\nlemma a: |f(");
}

}  // namespace
}  // namespace gameproof::lsp::source
