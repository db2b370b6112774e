// Reading and printing hints, and what the reader says about mistakes in them.
#include <gtest/gtest.h>

#include "language/mistakes.hpp"
#include "language/read_back.hpp"

namespace gameproof::language {
namespace {

const std::string game = "game g(n) { move take(k) where k >= 1: n - k  move down: n - 1 }\n";
const std::string lemma = "lemma first(a, b): a + b >= a\n";

std::string hinted(const std::string& hint) {
  return game + lemma + "theorem t(n): win(n) iff n > 0\n  " + hint + "\n";
}

Module read_well(const std::string& text) {
  const Document document = read_text(text);
  EXPECT_EQ(shown(document), "");
  EXPECT_EQ(testing::read_back_fault(document.module), "");
  return document.module;
}

TEST(Hints, ArePrintedOneKindToALine) {
  const Module module =
      read_well(hinted("witness: n strategy: take(n), down using first(n, 2) using t(n - 1), first "
                       "strategy to v: take(n - v) witness: (1, let d = n: d * d)"));
  const std::vector<std::string> lines = {"using first(n, 2), t(n - 1), first", "strategy: take(n), down",
                                          "strategy to v: take(n - v)", "witness: n, 1, let d = n: d * d"};
  EXPECT_EQ(print_hints(module, 1), lines);
  EXPECT_TRUE(print_hints(module, 0).empty());
}

TEST(Hints, PassGivensOnUnseen) {
  const Module module = read_well("given k\nlemma first(a): a + k >= a\nlemma t(n): n + k >= 0 using first(n + k)");
  EXPECT_EQ(module.claims[1].hints.lemmas[0].arguments.size(), 2U);
  EXPECT_EQ(print_hints(module, 1), std::vector<std::string>{"using first(n + k)"});
}

TEST(Hints, GiveTheirClaimNoFurtherGiven) {
  expect_only({{"given k\nlemma t(n): exists m: m > n witness: @k", "depends on the given `k`"},
               {"given k\nlemma first(a): a + k >= a\nlemma t(n): n >= 0 using @first(n)", "depends on the given `k`"}},
              Severity::Warning);
  EXPECT_TRUE(read_text("given k\nlemma t(n): exists m: m > n witness: k").module.claims[0].givens.empty());
}

TEST(Hints, TheirWordsAreStillNames) {
  const Module module = read_well(R"(
    const to = 2
    def using(witness): witness + to
    game strategy(witness) { move using(strategy) where strategy >= 1: witness - strategy }
    lemma witness(strategy): using(strategy) > strategy
    lemma using: (count witness where witness < 3: true) == sum strategy where strategy < 3: strategy
    lemma strategy(witness): strategy.win(witness + 1) and 0 <=
      witness
    lemma to(using): win(using + 1) using using, witness(using) strategy: using(using + 1)
  )");
  for (ClaimId claim = 0; claim < 3; ++claim) EXPECT_TRUE(module.claims[claim].hints.empty());
  EXPECT_EQ(print_hints(module, 3),
            (std::vector<std::string>{"using using, witness(using)", "strategy: using(using + 1)"}));
}

TEST(HintDiagnostics, ClaimsAreKnownAndEarlier) {
  expect_only({
      {hinted("using @frist"), "did you mean `first`?"},
      {hinted("using @later") + "lemma later: true", "comes later, at line 5"},
      {hinted("using @g"), "is not a claim"},
      {hinted("using @first(n)"), "write `first(a, b)`"},
      {hinted("using @t(n, n)"), "takes 1 argument, but has 2"},
      {hinted("using first(n, @n > 1)"), "an integer is needed"},
      {hinted("using first(n, @m)"), "`m`"},
      {hinted("using first@()"), "leave them out"},
      {hinted("using@: first"), "write `using lemma`"},
      {hinted("using first @and t"), "write `using lemma`"},
      {hinted("@use first"), "write `using`"},
  });
}

TEST(HintDiagnostics, MovesAreThoseOfTheClaimsGames) {
  const std::string two = game + "game h = g with { misere }\n";
  expect_only({
      {hinted("strategy: @tkae(n)"), "did you mean `take`?"},
      {hinted("strategy: @jump"), "name one of `take`, `down`"},
      {hinted("strategy: @take"), "write `take(k)`"},
      {hinted("strategy: @down(1)"), "write `down`"},
      {hinted("strategy @take(n)"), "write `strategy: take"},
      {hinted("strategy to @n: take(n)"), "`n`"},
      {hinted("strategy to @0: take(n)"), "a name for the Grundy value"},
      {hinted("strategy to v: take(v) witness: @v"), "`v`"},
      {hinted("@stratgy: down"), "write `strategy`"},
      {game + "lemma t(n): n >= 0 @strategy: down", "asks about no game"},
      {two + "lemma t(n): win(n) or g.win(n) strategy: @down", "`g.down`"},
      {two + "lemma t(n): win(n) strategy: @g.down", "does not ask about `g`"},
      {two + "lemma t(n): win(n) @strategy to v: down", "is played misère"},
  });
}

TEST(HintDiagnostics, HintsFollowTheBodyOfAClaim) {
  expect_only({
      {hinted("witness @n"), "write `witness: "},
      {hinted("witness: @n > 1"), "an integer is needed"},
      {lemma + "lemma t(n) @using first: n >= 0", "only after the body of a claim"},
      {lemma + "def f(n): n @using first", "only after the body of a claim"},
      {"game g(n) {\n move down: n - 1\n @strategy: down\n}", "only after the body of a claim"},
  });
}

}  // namespace
}  // namespace gameproof::language
