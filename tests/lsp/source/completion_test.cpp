#include <gtest/gtest.h>

#include "lsp/source/marked_text.hpp"

namespace gameproof::lsp::source {
namespace {

/// Those of the text's own names, if `only_declared`.
std::string offered(std::string_view text, bool only_declared = false) {
  const MarkedText marked(text);
  std::string names;
  for (const Completion& completion : marked.index.completions_at(marked.cursor)) {
    if (only_declared && (completion.kind == Kind::Keyword || completion.kind == Kind::Builtin)) continue;
    names += (names.empty() ? "" : " ") + completion.name;
  }
  return names;
}

bool offers(std::string_view text, const std::string& name) {
  return (" " + offered(text) + " ").find(" " + name + " ") != std::string::npos;
}

TEST(SourceCompletion, OffersWhatIsInScopeNearestFirst) {
  EXPECT_EQ(offered("const c = 1 def f(n): n game g(m) {} lemma a(n): forall x: x < |\nconst later = 1", true),
            "x n c f g");
  EXPECT_EQ(offered("lemma a(n): (exists x: x > 0) and fo| lemma b: true", true), "n");
  EXPECT_EQ(offered("lemma a(n): let d = |", true), "n");
  EXPECT_EQ(offered("lemma a(h: list): [| for x in h]", true), "x h");
  EXPECT_EQ(offered("lemma a(h: list): [x for x in |]", true), "h");
  EXPECT_EQ(offered("game z(m) {} game g(n) {\n  move a(j): n\n  move b(k): (n - |\n}", true), "k n");
}

TEST(SourceCompletion, OffersClaimsAfterUsing) {
  EXPECT_EQ(offered("def f(n): n lemma a: true lemma b: true\n  using |\n\nlemma c: true"), "b a");
  EXPECT_EQ(offered("lemma a: true lemma b: true using a, x|"), "b a");
  EXPECT_EQ(offered("lemma a(m): true lemma b(n): true using a(|)", true), "n");
}

TEST(SourceCompletion, OffersMovesAfterStrategy) {
  const std::string games = "game a(n) { move old: 0 } game b = a with { move young: 0 } game c(n) { move other: 0 } ";
  EXPECT_EQ(offered(games + "lemma l: b.win(1) strategy: |"), "young old");
  EXPECT_EQ(offered(games + "lemma l: true strategy to v: |"), "other");
  EXPECT_EQ(offered(games + "lemma l: a.win(1) or win(1) strategy: old, |"), "old other a c");
  EXPECT_EQ(offered(games + "lemma l: a.win(1) or win(1) strategy: a.|"), "old");
}

TEST(SourceCompletion, OffersTheWordsThatCanComeNext) {
  EXPECT_EQ(offered("|"), "game theorem lemma conjecture fallacy def const given automaton");
  EXPECT_EQ(offered("theorem t(n) wh|"), "where");
  EXPECT_EQ(offered("def f(h: |"), "int list");
  EXPECT_EQ(offered("def f(n): if n > 0 |"), "and or implies iff divides in xor not then");
  EXPECT_EQ(offered("game a(n) {} game b = |"), "a");
  EXPECT_EQ(offered("game a(n) {\n  |\n}"), "move ends draw misere players endless decreases mover");
  EXPECT_EQ(offered("game a(n) { players l, r move m by |"), "l r");
  EXPECT_EQ(offered("game a(n) { players l, r\n  l |\n}"), "wins");
  EXPECT_EQ(offered("automaton a(n) { base | }"), "fibonacci recurrence");
  EXPECT_EQ(offered("game a(n) {} lemma l: a.|"),
            "win lose draw grundy shortest longest remoteness score position legal");
  EXPECT_TRUE(offers("lemma a: true\n  us|", "using"));
  EXPECT_FALSE(offers("def a: true\n  us|", "using"));
  EXPECT_TRUE(offers("lemma a: 1 <\nthe|", "theorem"));
  EXPECT_TRUE(offers("game a(n) { move m: n - 1\n  mo|\n}", "move"));
}

TEST(SourceCompletion, AsksAboutGamesOnlyWhereThatIsAllowed) {
  EXPECT_TRUE(offers("game a(n) {} lemma l: |", "win"));
  EXPECT_FALSE(offers("game a(n) { ends when | }", "win"));
  EXPECT_TRUE(offers("game a(n) { ends when | }", "even"));
  EXPECT_FALSE(offers("game a(n) {} given k where |", "win"));
  EXPECT_TRUE(offers("game a(n) { players l, r ends when | }", "mover"));
  EXPECT_FALSE(offers("game a(n) { ends when | }", "mover"));
}

TEST(SourceCompletion, OffersADefInPlaceOfTheBuiltInThatItReplaces) {
  const MarkedText marked("## Mine.\ndef gcd(a, b): 1 lemma l: |");
  std::string texts;
  for (const Completion& completion : marked.index.completions_at(marked.cursor)) {
    if (completion.name == "gcd") texts += completion.documentation;
  }
  EXPECT_EQ(texts, "Mine.");
}

TEST(SourceCompletion, OffersNothingInCommentsNumbersOrNewNames) {
  for (const char* text : {"lemma a: # é |\n true", "## |", "lemma a: 12|", "lemma |", "lemma a(n, m|",
                           "lemma a: forall |", "game g(n) { move ta| }"}) {
    EXPECT_EQ(offered(text), "") << text;
  }
  EXPECT_TRUE(offers("lemma a: |# é\n", "true"));
}

}  // namespace
}  // namespace gameproof::lsp::source
