// An expansion must be true, false and undefined exactly where its source is. The evaluator judges both.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/list.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "language/reader.hpp"
#include "lists/fixed_length/expander.hpp"

namespace gameproof::lists::fixed {
namespace {

struct Written {
  explicit Written(const std::string& text) : document(language::read_text(text)) {
    for (const Diagnostic& diagnostic : document.diagnostics) {
      EXPECT_NE(diagnostic.severity, Severity::Error) << diagnostic.message() << "\nin " << text;
    }
  }

  std::optional<std::vector<Layout>> layouts(std::optional<std::size_t> longest = std::nullopt) {
    return expander.layouts({Declaration::Kind::Claim, 0}, longest, budget);
  }

  language::Document document;
  Module& module = document.module;
  evaluator::Evaluator evaluator{module, evaluator::Mode::Plain};
  Expander expander{module, evaluator};
  Budget budget;
};

/// All rows with one of the choices in each column.
std::vector<Values> rows(const std::vector<Values>& choices) {
  std::vector<Values> all = {{}};
  for (const Values& column : choices) {
    std::vector<Values> longer;
    for (const Values& row : all) {
      for (const Integer& item : column) longer.push_back(concatenated(row, {item}));
    }
    all = std::move(longer);
  }
  return all;
}

Values small_values(const Variable& variable, const Room& room) {
  const Values numbers = variable.is_signed ? Values{-1, 0, 1, 2} : Values{0, 1, 2};
  if (!room.length) return concatenated(numbers, {3});
  return mapped(rows(std::vector(*room.length, numbers)), [](const Values& members) { return List(members).boxed(); });
}

/// Compares `term == v` with its expansion at the term's value, for all small values of the variables.
void expect_same(const std::string& rules, const std::string& variables, const std::string& term, std::size_t longest) {
  SCOPED_TRACE(term);
  Written written(fmt::format("{}\nlemma c({}, v: int): ({}) == v", rules, variables, term));
  ASSERT_FALSE(written.document.has_errors());
  const Claim& source = written.module.claims[0];
  const std::vector<Layout> layouts = written.layouts(longest).value_or(std::vector<Layout>());
  ASSERT_FALSE(layouts.empty());
  std::size_t defined = 0;
  for (const Layout& layout : layouts) {
    const ClaimId expanded = written.expander.claim(0, layout, {}, written.budget).value_or(0);
    ASSERT_FALSE(needs_lists(written.module, {Declaration::Kind::Claim, expanded}));
    std::vector<Values> choices;
    for (std::size_t i = 0; i + 1 < layout.size(); ++i) choices.push_back(small_values(source.variables[i], layout[i]));
    for (Values values : rows(concatenated(choices, {{0}}))) {
      const std::optional<Integer> value = written.evaluator.evaluate(source.body->args[0], values, written.budget);
      defined += value ? 1 : 0;
      for (const int error : {0, 1}) {
        values.back() = value.value_or(0) + error;
        ASSERT_EQ(gathered(layout, spread(layout, values)), values);
        ASSERT_EQ(written.evaluator.replay(expanded, spread(layout, values), written.budget),
                  written.evaluator.replay(0, values, written.budget))
            << "at " << describe(source.variables, values) << " in "
            << language::print(written.module, {Declaration::Kind::Claim, expanded});
      }
    }
  }
  EXPECT_GT(defined, 0);
}

std::string as_number(const std::string& condition) { return "if (" + condition + ") then 1 else 0"; }

const std::string defs = R"(
  const primes = [2, 3, 5]
  def total(h: int list): if len(h) == 0 then 0 else h[0] + total(tail(h))
  def first(h: list) where len(h) >= 1: h[0]
  def reversed(h: int list): if len(h) == 0 then [] else reversed(tail(h)) ++ [h[0]]
  def trimmed(h: list) where sum(h) != 3: if h[0] == 0 then tail(h) else h
  def halvings(h: list) decreases sum(h): if sum(h) == 0 then 0 else 1 + halvings([floor(x / 2) for x in h])
)";

TEST(FixedLength, NumbersOfOneListKeepTheirValuesAndDomains) {
  for (const char* term : {
           "len(h) + sum(h)",
           "xor(h)",
           "mex(h)",
           "min(h) - 2 * max(h)",
           "h[i]",
           "h[len(h) - 1]",
           "sorted(h)[i]",
           "sum(tail(tail(h)))",
           "len([6 % x for x in h])",
           "[1, 6 % i][0]",
           "len([x for x in h where 2 % x == 0])",
           "[x + 1 for x in h where x != i][1]",
           "max([6 % x for x in h where x >= 1])",
           "xor([x for x in h where x != 1])",
           "mex([x for x in h where x != i])",
           "count x in h: x >= i",
           "sum x in h where x != 0: 5 % abs(x)",
           "sum x in h: count y in h: y < x",
           "sum([j * h[j] for j where j < len(h)])",
           "xor([h[j] for j where j < len(h) and odd(j)])",
           "sum([h[j] for j where j <= len(h) and j < i])",
           "len([j for j where j < 3 and j < i])",
           "sum(if i >= 1 then h ++ [i] else tail(h))",
           "sum(h - [i, 1])",
           "total(h ++ primes)",
           "first(h)",
           "reversed(h)[i]",
           "len(trimmed(h))",
           "halvings(h)",
           "sum j where j < i: count x in h: x == j",
           "count l: int list, x: int, r: int list where h == l ++ [x] ++ r: x > sum(l)",
           "count d: list where len(d) == len(h) and sum(d) == 2: min(h - d) >= 0",
       }) {
    expect_same(defs, "h: int list, i: int", term, 3);
  }
}

TEST(FixedLength, ConditionsOnTwoListsKeepTheirValuesAndDomains) {
  for (const char* condition : {
           "h == g",
           "h ++ g != g ++ h",
           "sorted(h + g) == [1, 2]",
           "h[0] in g",
           "6 % sum(h) in g",
           "sum(h) not in primes",
           "[x for x in h where x >= 1] == [y for y in g where y <= 1]",
           "forall x in h: x in g",
           "forall x in h: 2 % x == 0",
           "exists x in h where x != 1: 2 % x == 0",
           "exists x in h: forall y in g: y < x",
           "forall j where j < len(h): g[j] == 1",
           "exists j, k where j < k < len(h): h[j] == h[k] + len(g)",
           "exists l: list, r: list where h == l ++ g ++ r: 1 % len(l) == 0",
           "forall l: list, r: list where g == l ++ r: sum(l) != max(h)",
           "len(h) >= 1 and h[0] == 1 or min(g) == 0",
           "len(g) == 1 implies g[0] == h[1]",
       }) {
    expect_same(defs, "h: int list, g: list", as_number(condition), 2);
  }
}

TEST(FixedLength, GamesKeepTheirPositionsMovesAndValues) {
  for (const char* rules : {
           "{ move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r }",
           "{ move take(l: list, x, r: list) where h == l ++ [x] ++ r and x == max(h): l ++ [x - 1] ++ r }",
           "{ move take(d: list) where len(d) == len(h) and 1 in d and max(d) == 1: h - d }",
           "{ move take(d: list) where len(d) == len(h) and 1 <= (count x in d: x >= 1) <= 2: h - d }",
           "{ move take(d: list) where len(d) == len(h) and sum(d) >= 1 and 0 in d: h - d }",
           "{ move down(l: list, x, y, r: list, k) where h == l ++ [x, y] ++ r and k >= 1: l ++ [x + k, y - k] ++ r }",
           "{ ends when 2 in h  move all(k) where k >= 1 and len(h) >= 1: [x - k for x in h] }",
           "{ move sweep where len(h) >= 1: [x - 1 for x in h where x >= 1] }",
           "{ move merge(l: list, x, r: list) where h == l ++ [x, x] ++ r: l ++ [x + 1] ++ r }",
           "where len(h) != 1 { move drop(l: list, x, r: list) where h == l ++ [x] ++ r: l ++ r }",
           "where len(h) <= 3 { move split(x, r: list) where h == [x] ++ r and x >= 1: [x - 1, 0] ++ r }",
           "where h == sorted(h) { move take(x, r: list) where h == [x] ++ r: if x == 0 then r else [x - 1] ++ r }",
       }) {
    SCOPED_TRACE(rules);
    const std::string game = std::string("game play(h: list) ") + rules;
    expect_same(game, "h: int list", "grundy(h)", 3);
    expect_same(game, "h: int list", as_number("position(h)"), 3);
    expect_same(game, "h: list, g: list", as_number("legal(h -> g)"), 3);
    expect_same(game + "\ngame last = play with { misere }", "h: list", as_number("win(h)"), 3);
  }
}

TEST(FixedLength, HeapsSideBySideKeepTheirValues) {
  const std::string halving = "game g(n) where n >= 1 { ends when n == 1  move less: n - 1  move half: ceil(n / 2) }";
  expect_same(halving, "h: list", "grundy([2 * x for x in h])", 3);
  expect_same(halving, "h: list", as_number("lose(h)"), 3);
  expect_same(halving + "game m = g with { misere }", "h: list, n", as_number("win(h ++ [n + 2])"), 3);
  expect_same(halving + "game m = g with { misere }", "h: list", as_number("win(h)"), 2);
  expect_same("game g(n) { move split(i): [i, n - 1 - i] }", "h: list", "grundy(h)", 2);
}

TEST(FixedLength, GivensKeepTheirValues) {
  const std::string any_set = "given s: list\ngame g(n) { move take(k) where k in s and k >= 1: n - k }";
  expect_same(any_set, "n", "grundy(n & n + 2)", 2);
  expect_same(any_set + "game m = g with { misere }", "h: list", as_number("win(h)"), 2);
  expect_same("given k\ngame g(h: list) { move take(d: list) where len(d) == len(h) and 1 <= sum(d) <= k: h - d }",
              "h: list", "grundy(h)", 2);
}

TEST(FixedLength, FindsTheLengthsThatAWhereLeaves) {
  const auto cases = [](const std::string& where) {
    Written written("game g(h: list) where len(h) == 3 {}\nlemma c(h: list, r: list) where " + where + ": true");
    const std::optional<std::vector<Layout>> layouts = written.layouts();
    return layouts ? static_cast<int>(layouts->size()) : -1;
  };
  EXPECT_EQ(cases("position(h) and len(r) <= 4"), 5);
  EXPECT_EQ(cases("len(h) + len(r) == 2"), 3);
  EXPECT_EQ(cases("r == h ++ [1] and h == [4, 5]"), 1);
  EXPECT_EQ(cases("len(h) == 3"), -1);
  // Longer lists would make these undefined, and that must not be lost.
  EXPECT_EQ(cases("1 % abs(len(h) - 9) >= 0 and len(h) == 3 and r == h"), -1);
  EXPECT_EQ(cases("min(h) >= 0 and len(h) == 3 and r == h"), -1);
}

TEST(FixedLength, MovesReadAsIfWrittenByHand) {
  const auto moves = [](const std::string& move) {
    Written written("game g(h: list) where len(h) == 3 { " + move + " }");
    const ExpandedGame* expanded = written.expander.fixed_game(0, written.budget);
    return expanded == nullptr ? "" : language::print(written.module, {Declaration::Kind::Game, expanded->game});
  };
  EXPECT_EQ(moves("move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r"),
            "game g(h[0], h[1], h[2]) {\n"
            "  move take(k) where k >= 1: (h[0] - k, h[1], h[2])\n"
            "  move take(k) where k >= 1: (h[0], h[1] - k, h[2])\n"
            "  move take(k) where k >= 1: (h[0], h[1], h[2] - k)\n"
            "}\n");
  EXPECT_EQ(moves("move take(d: list) where len(d) == len(h) and max(d) == 1 and sum(d) == 2: h - d"),
            "game g(h[0], h[1], h[2]) {\n"
            "  move take: (h[0] - 1, h[1] - 1, h[2])\n"
            "  move take: (h[0] - 1, h[1], h[2] - 1)\n"
            "  move take: (h[0], h[1] - 1, h[2] - 1)\n"
            "}\n");
}

TEST(FixedLength, DeclinesWhatHasNoBound) {
  for (const char* text : {
           R"(game g(h: list) { move grow(x, r: list) where h == [x] ++ r and x >= 1: [x - 1, 0] ++ r }
              lemma c(n): win([n]))",
           "game g(n) { misere  move split(i): i & n - 1 - i }\nlemma c(n): win(n)",
           "lemma c(n): len([1 for i where i < n]) == n",
           "def ones(n): if n == 0 then [] else [1] ++ ones(n - 1)\nlemma c(n): sum(ones(n)) == n",
           "lemma c(n): exists h: list where sum(h) == n: true",
       }) {
    Written written(text);
    EXPECT_THROW(written.expander.claim(0, Layout(1), {}, written.budget), LimitReached) << text;
  }
}

}  // namespace
}  // namespace gameproof::lists::fixed
