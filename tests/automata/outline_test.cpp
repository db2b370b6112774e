// The outlines of proofs by automata: what they say was checked, and the automata that they show.
#include <gtest/gtest.h>

#include "automata/machine/numeration.hpp"
#include "automata/support.hpp"
#include "core/shown_automaton.hpp"
#include "core/vectors.hpp"

namespace gameproof::automata {
namespace {

const std::string take_3 = "game take(n) { move take(k) where 1 <= k <= 3: n - k }";

/// Of a file's last claim.
struct Outline {
  explicit Outline(const std::string& file) {
    const Module module = testing::read_module(file);
    testing::NoHints hints;
    Decider decider(module, hints);
    const Override allowed = decider.allow_brackets();
    for (const OutlineStep& step : testing::decide_all(decider, module).back().proof->outline(module)) {
      text += step.text + '\n';
      if (step.automaton) automata.push_back(*step.automaton);
    }
  }

  /// What a reader finds who runs the last automaton that is shown.
  std::string result_at(const Values& inputs) const {
    const ShownAutomaton& shown = automata.at(automata.size() - 1);
    Budget budget;
    Words words = mapped(inputs, [&](const Integer& n) { return digits_of(n, shown.automaton.numeration, budget); });
    constexpr std::size_t length = 20;
    for (Digits& word : words) word.insert(word.begin(), length - word.size(), 0);
    std::size_t state = 0;
    for (std::size_t place = 0; place < length; ++place) {
      const auto& edges = shown.automaton.states[state].edges;
      const Digits column = mapped(words, [&](const Digits& word) { return word[place]; });
      const auto edge = std::ranges::find(edges, column, &DigitAutomaton::Edge::digits);
      if (edge == edges.end()) return shown.results[0];
      state = edge->target;
    }
    return shown.results.at(shown.automaton.states[state].output);
  }

  bool says(const std::string& words) const { return text.find(words) != std::string::npos; }

  std::string text;
  std::vector<ShownAutomaton> automata;
};

TEST(AutomataOutline, NamesTheChecksThatWereMadeAndNoOthers) {
  struct Case {
    std::string file;
    std::string said;
    std::string unsaid;
  };
  const std::string coprime = "game g(n) { move m(k) where 1 <= k <= n and gcd(n, k) == 1: n - k }";
  const std::vector<Case> cases = {
      {take_3 + "lemma a(n): lose(n) iff n % 4 == 0",
       "A position with no move is a loser.\nNo move (`take`) leads from a loser to a loser.\n"
       "Every winner has a move to a loser.\nEvery play ends.",
       "sure"},
      {take_3 + "game m = take with { misere }  lemma a(n): lose(n) iff n % 4 == 1",
       "A position with no move is a winner.", "Every winner"},
      {"game g(n) { draw when n == 1  move m: n - 2 }  lemma a(n): (draw(n) iff odd(n)) and (lose(n) iff n % 4 == 0)",
       "Where `n == 1`, play is over", "Every draw"},
      {"game g(n) { endless play draws  move d where n < 3: n - 1  move u where n >= 3: n + 1 }"
       "lemma a(n): draw(n) iff n >= 3",
       "Play may go on for ever", "Every play ends"},
      {take_3 + "lemma a(n): grundy(n) == n % 4", "a move leads to each smaller value.", "below"},
      {take_3 + "lemma a(n): longest(n) == n", "1 more than the greatest value", "loser"},
      {take_3 + "lemma far(n): lose(n) iff n % 4 == 0  lemma b(n): win(2 * n + 1)", "read from `far`.", "this claim"},
      {coprime + "lemma a(n): lose(n) iff even(n)", "No possible move (`m`) leads from a loser to a loser.", "No move"},
      {"lemma a(n): even(n xor n)", "there is no counterexample of any size", "rules"},
      {"def f(n): n == 0 or (even(n) and f(floor(n / 2)))  lemma a(n): f(n) implies f(2 * n)",
       "checked to obey the def's equation at all arguments.", "rules"}};
  for (const Case& one : cases) {
    const Outline outline(one.file);
    EXPECT_TRUE(outline.says(one.said)) << one.file << '\n' << outline.text;
    EXPECT_FALSE(outline.says(one.unsaid)) << one.file << '\n' << outline.text;
  }
}

TEST(AutomataOutline, ShowsTheLosersInTheirNumeration) {
  const Outline outline(R"(game wythoff(a, b) {
    move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k)  move both(k) where k >= 1: (a - k, b - k)
  }
  theorem golden(a, b) where a <= b: lose(a, b) iff a == floor(phi * (b - a)))");
  EXPECT_TRUE(outline.says("Fibonacci numeration") && outline.says("completed by symmetry")) << outline.text;
  EXPECT_TRUE(outline.says("`a = 7` and `b = 4` are read as 10 01 10 01.")) << outline.text;
  for (int a = 0; a < 30; ++a) {
    for (int b = 0; b < 30; ++b) {
      EXPECT_EQ(outline.result_at({a, b}), std::min(a, b) == floor_phi_of(std::abs(a - b)) ? "loses" : "wins");
    }
  }
}

TEST(AutomataOutline, ShowsFewValuesAtTheStatesAndOthersAsAnInput) {
  const Outline few(take_3 + "lemma a(n): grundy(n) == n % 4");
  const Outline negative("game g(n) { move m: n - 1 scores -3 }  lemma a(n): score(n) == -3 * (n % 2)");
  const Outline many(take_3 + "lemma a(n): shortest(n) == ceil(n / 3)");
  EXPECT_EQ(many.automata.at(0).inputs, (std::vector<std::string>{"n", "shortest"}));
  for (int n = 0; n < 40; ++n) {
    EXPECT_EQ(few.result_at({n}), std::to_string(n % 4));
    EXPECT_EQ(negative.result_at({n}), std::to_string(-3 * (n % 2)));
    EXPECT_EQ(many.result_at({n, 4}), (n + 2) / 3 == 4 ? "accepts" : "rejects");
  }
}

TEST(AutomataOutline, SaysWhenAnAutomatonIsTooLargeToShow) {
  const Outline outline("game g(n) { move m(k) where 1 <= k <= 40: n - k }  lemma a(n): lose(n) iff n % 41 == 0");
  EXPECT_TRUE(outline.says("It has 41 states, and is too large to show.")) << outline.text;
  EXPECT_TRUE(outline.automata.empty());
}

}  // namespace
}  // namespace gameproof::automata
