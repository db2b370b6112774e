// Text that is cut short, damaged or huge.
#include <gtest/gtest.h>

#include "lsp/source/tokens.hpp"

namespace gameproof::lsp::source {
namespace {

constexpr std::string_view whole_sample = R"(const most = 3
given s: int list, k where k ≥ 1
## Misère.
game take(n) where n in {1, 2} or n > 2 {
  players alice, bob
  bob wins when n == 1  draw when n == 2  endless play draws
  move some(j) by alice where j not in 1..most: let r = n - j: r scores mover
}
game other = take with { misere  decreases n }
automaton zero(n) { base recurrence(2, 1)  state 0 = true: 0 -> 0 }
def f(h: list) decreases len(h): if h == [] then 0 else sum x in [y for y in h where y > 0]: builtin.abs(x) + h[0]
theorem all(n): ∀ m: int where m < n: take.legal(bob, n -> m)
  using all(n - 1)  strategy to v: take.some(v)  witness: n, 2
)";

void expect_nested(const std::vector<Declaration>& declarations, Range outer) {
  for (const Declaration& declaration : declarations) {
    EXPECT_TRUE(outer.touches(declaration.extent.start) && outer.touches(declaration.extent.end));
    EXPECT_TRUE(declaration.extent.touches(declaration.name_range.start));
    EXPECT_TRUE(declaration.extent.touches(declaration.name_range.end));
    expect_nested(declaration.children, declaration.extent);
  }
}

/// Asks all that there is to ask where `before` ends.
void expect_sound_answers(std::string_view before, std::string_view after) {
  const std::string text = std::string(before) + std::string(after);
  SCOPED_TRACE(text.substr(0, whole_sample.size()));
  language::Cursor cursor(before);
  cursor.take(before.size());
  const Place place = {cursor.here().line, cursor.here().column};
  const Index index(text);
  expect_nested(index.declarations(), {{1, 1}, {UINT32_MAX, 1}});
  if (const std::optional<Meaning> meaning = index.meaning_at(place)) {
    EXPECT_TRUE(meaning->range.touches(place));
    EXPECT_FALSE(meaning->signature.empty());
  }
  for (const Completion& completion : index.completions_at(place)) EXPECT_FALSE(completion.name.empty());
}

TEST(SourceDamage, AnswersForEveryPrefix) {
  for (std::size_t size = 0; size <= whole_sample.size(); ++size) {
    expect_sound_answers(whole_sample.substr(0, size), "");
  }
}

TEST(SourceDamage, AnswersWithAnyTokenMissing) {
  const Tokens tokens(whole_sample);
  for (Slot slot = 0; slot < tokens.end(); ++slot) {
    const std::size_t offset = tokens[slot].written.data() - tokens[0].written.data();
    expect_sound_answers(whole_sample.substr(0, offset), whole_sample.substr(offset + tokens[slot].written.size()));
  }
}

TEST(SourceDamage, OffersEachWordOfAValidTextWhileItIsTyped) {
  const Tokens tokens(whole_sample);
  const Index whole(whole_sample);
  for (Slot slot = 0; slot < tokens.end(); ++slot) {
    const Range range = tokens.range(slot);
    const std::optional<Meaning> meaning = whole.meaning_at(range.start);
    if (!meaning || meaning->range != range || meaning->definition == range) continue;
    const std::size_t offset = tokens[slot].written.data() - tokens[0].written.data();
    std::string text(whole_sample);
    text.replace(offset, tokens[slot].written.size(), meaning->name.substr(0, 1));
    bool is_offered = false;
    for (const Completion& completion : Index(text).completions_at({range.start.line, range.start.column + 1})) {
      if (completion.name == meaning->name) is_offered = true;
    }
    EXPECT_TRUE(is_offered) << meaning->name << " at line " << range.start.line;
  }
}

TEST(SourceDamage, SurvivesDeepNesting) {
  for (const char* opening : {"(", "[x for x in ", "forall x: ", "let x = ", "if ", "x in {"}) {
    std::string text = "lemma deep: ";
    for (int level = 0; level < 5000; ++level) text += opening;
    const Index index(text + "\nlemma after: true");
    ASSERT_EQ(index.declarations().size(), 2U) << opening;
    EXPECT_EQ(index.declarations()[1].name, "after");
  }
}

TEST(SourceDamage, StopsAtItsLimit) {
  const Index index("lemma first: true\n" + std::string(most_tokens, ')') + "\nlemma beyond: true");
  EXPECT_EQ(index.declarations().size(), 1U);
  EXPECT_FALSE(index.meaning_at({3, 2}));
  EXPECT_TRUE(index.completions_at({3, 1}).empty());
}

TEST(SourceDamage, AnswersForPlacesOutsideTheText) {
  const Index index(whole_sample);
  for (const Place place : {Place{0, 0}, Place{1, UINT32_MAX}, Place{UINT32_MAX, UINT32_MAX}}) {
    EXPECT_FALSE(index.meaning_at(place));
    EXPECT_FALSE(index.completions_at(place).empty());
  }
}

}  // namespace
}  // namespace gameproof::lsp::source
