#include <gtest/gtest.h>

#include "lsp/source/index.hpp"

namespace gameproof::lsp::source {
namespace {

constexpr std::string_view outlined = R"(const most = 3  ## Not documentation.
given a, b where a < b
# A remark.
## Take some, misère.

## Really.
game take(n,  # the heap
          h: list) where n ≥ 1 {
  players alice, bob
  ## At most `most`.
  move some(k) by alice where k in {1, most}: (n - k, h) scores k
}
def twice(n) decreases n: 2 * n
automaton zero(n) { base 2  state 0 = true: 0 -> 0 }
theorem all(n) where n >= 1:
    win(alice, n, [])
  strategy: some(1)  # A guess.

# The end.
)";

std::string names_in(const std::vector<Declaration>& declarations) {
  std::string names;
  for (const Declaration& declaration : declarations) names += (names.empty() ? "" : " ") + declaration.name;
  return names;
}

TEST(SourceOutline, ListsDeclarationsWithKindsAndSignatures) {
  const Index index(outlined);
  const std::vector<Declaration>& all = index.declarations();
  ASSERT_EQ(names_in(all), "most a b take twice zero all");
  std::vector<Kind> kinds;
  std::string signatures;
  for (const Declaration& declaration : all) {
    kinds.push_back(declaration.kind);
    signatures += declaration.signature + "\n";
  }
  EXPECT_TRUE(kinds == std::vector({Kind::Const, Kind::Given, Kind::Given, Kind::Game, Kind::Def, Kind::Automaton,
                                    Kind::Claim}));
  EXPECT_EQ(signatures,
            "const most = 3\ngiven a, b where a < b\ngiven a, b where a < b\ngame take(n, h: list) where n ≥ 1\n"
            "def twice(n) decreases n\nautomaton zero(n)\ntheorem all(n) where n >= 1\n");
}

TEST(SourceOutline, GivesAGameItsTextAndChildren) {
  const Index index(outlined);
  const Declaration& game = index.declarations().at(3);
  EXPECT_EQ(game.name_range, (Range{{7, 6}, {7, 10}}));
  EXPECT_EQ(game.extent, (Range{{7, 1}, {12, 2}}));
  EXPECT_EQ(game.first_line, 4U);
  EXPECT_EQ(game.documentation, "Take some, misère.\n\nReally.");
  ASSERT_EQ(names_in(game.children), "n h alice bob some");
  const Declaration& move = game.children[4];
  EXPECT_EQ(move.extent, (Range{{11, 3}, {11, 66}}));
  EXPECT_EQ(move.first_line, 10U);
  EXPECT_EQ(move.documentation, "At most `most`.");
  EXPECT_EQ(index.declarations()[1].first_line, 2U);
  EXPECT_EQ(Index("\n## One.\nconst one = 1").declarations().at(0).first_line, 2U);
}

TEST(SourceOutline, EndsAClaimAfterItsHints) {
  const Index index(outlined);
  EXPECT_EQ(index.declarations().back().extent, (Range{{15, 1}, {17, 20}}));
  EXPECT_EQ(index.declaration_at({16, 1}), &index.declarations().back());
  EXPECT_EQ(index.declaration_at({19, 1}), nullptr);
}

TEST(SourceOutline, KeepsWhatIsHalfTyped) {
  const Index index(
      "game g(n) {\n  move a: (n -\n  move b(k\n  move c: n\nlemma\nlemma one(n) where\ndef f(n): [n\nthe\n");
  ASSERT_EQ(names_in(index.declarations()), "g one f");
  EXPECT_EQ(names_in(index.declarations()[0].children), "n a b c");
  EXPECT_EQ(index.declarations()[2].extent.end, (Place{7, 13}));
}

TEST(SourceOutline, GoesOnAfterMoreErrorsThanTheReaderReports) {
  std::string text;
  for (int line = 0; line < 200; ++line) text += "; foreign\n";
  for (int line = 0; line < 200; ++line) text += "$ é &&\n";
  EXPECT_EQ(names_in(Index(text + "lemma last: true").declarations()), "last");
}

TEST(SourceOutline, IsEmptyForPddl) {
  for (const Index& index : {Index("; lemma a: true\n(define (domain game x))"), Index("lemma a: true", "a.PDDL")}) {
    EXPECT_TRUE(index.declarations().empty());
    EXPECT_TRUE(index.completions_at({1, 1}).empty());
    EXPECT_FALSE(index.meaning_at({1, 3}));
  }
}

}  // namespace
}  // namespace gameproof::lsp::source
