// What lowering makes of givens: each file is held against one that passes the variables by hand.
#include <gtest/gtest.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "support/read.hpp"

namespace gameproof::language {
namespace {

using gameproof::testing::read_module;

std::string variables_of(const Head& head) { return joined(mapped(head.variables, &Variable::name)); }

/// `by_hand` has a const in the place of each given, so that the ids agree.
void expect_lowers_to(const std::string& with_givens, const std::string& by_hand, const Settings& settings = {}) {
  SCOPED_TRACE(with_givens);
  const Document document = read_text(with_givens, "<text>", settings);
  ASSERT_FALSE(document.has_errors());
  const Module& module = document.module;
  const Module expected = read_module(by_hand);
  ASSERT_EQ(module.order, expected.order);
  for (const Declaration declaration : module.order) {
    if (declaration.kind == Declaration::Kind::Definition && module.definitions[declaration.index].given) continue;
    const std::string& name = module.head(declaration).name;
    EXPECT_EQ(variables_of(module.head(declaration)), variables_of(expected.head(declaration))) << name;
    const auto are_same = [](const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); };
    EXPECT_TRUE(std::ranges::equal(expressions(module, declaration), expressions(expected, declaration), are_same))
        << name;
  }
}

std::string first_error(const std::string& text) {
  const Document document = read_text(text);
  return document.has_errors() ? document.diagnostics[0].message() : "no error";
}

TEST(LowerGivens, PassesThemOnInCallsAndPositions) {
  expect_lowers_to(
      "given k where k >= 1  const m = k + 1\n"
      "def f(n) where n < 9 decreases n + k: if n == 0 then m else f(n - 1)\n"
      "game g(n) { ends when n == m  move t(j) where j <= k: if (n, j) in {(1, 2)} then 0 else n - j }\n"
      "lemma a(n): forall i: legal(n -> i) implies win(f(i))  lemma b(n): n >= 0",
      "const k_ = 0  def m(k) where k >= 1: k + 1\n"
      "def f(k, n) where k >= 1 and n < 9 decreases n + k: if n == 0 then m(k) else f(k, n - 1)\n"
      "game g(k, n) where k >= 1 {\n"
      "  ends when n == m(k)  move t(j) where j <= k: if (n, j) in {(1, 2)} then (k, 0) else (k, n - j) }\n"
      "lemma a(k, n) where k >= 1: forall i: legal(k, n -> k, i) implies win(k, f(k, i))  lemma b(n): n >= 0");
}

TEST(LowerGivens, TakesOnlyThoseUsedOrTiedAndInTheirOrder) {
  expect_lowers_to("given a  given b  given c  lemma x(n): c + a > n  def f(n): n + b  lemma y: f(a) > 0",
                   "const a_ = 0  const b_ = 0  const c_ = 0  lemma x(a, c, n): c + a > n  def f(b, n): n + b\n"
                   "lemma y(a, b): f(b, a) > 0");
  expect_lowers_to("given a  lemma early: a > 0  given b where a < b  given c where c != b  lemma late: a > 0",
                   "const a_ = 0  lemma early(a): a > 0  const b_ = 0  const c_ = 0\n"
                   "lemma late(a, b, c) where a < b and c != b: a > 0");
  expect_lowers_to("given a  def f(n): n + a  given b where b > f(1)  lemma x: b > 0",
                   "const a_ = 0  def f(a, n): n + a  const b_ = 0  lemma x(a, b) where b > f(a, 1): b > 0");
  expect_lowers_to("given a where 1 > 2  lemma x: a > 0", "const a_ = 0  lemma x(a) where 1 > 2: a > 0");
}

TEST(LowerGivens, KeepsTheVariablesOfAConditionApart) {
  expect_lowers_to("given k where (exists i: k == 2 * i)  lemma x(n, m): n + m >= k",
                   "const k_ = 0  lemma x(k, n, m) where (exists i: k == 2 * i): n + m >= k");
  expect_lowers_to("given s: list where (forall x in s: x >= 1)  lemma y(n): n in s",
                   "const s_ = 0  lemma y(s: list, n) where (forall x in s: x >= 1): n in s");
}

TEST(LowerGivens, AGameMayHaveMoreThanItsParent) {
  const std::string text =
      "given a  game g(n) { move x(j) where j == a: n - j - 1 }  game same = g with { misere }\n"
      "given b  game more = g with { move y: n - b - 1 }";
  expect_lowers_to(
      text,
      "const a_ = 0  game g(a, n) { move x(j) where j == a: (a, n - j - 1) }  game same = g with { misere }\n"
      "const b_ = 0\n"
      "game more(a, b, n) { move x(j) where j == a: (a, b, n - j - 1)  move y: (a, b, n - b - 1) }");
  const Module module = read_module(text);
  EXPECT_EQ(module.games[1].extends, 0U);
  EXPECT_EQ(module.games[2].extends, std::nullopt);
}

TEST(LowerGivens, EachHeapFollowsTheGivens) {
  const Module module =
      read_module("given a, b  game g(n) { move m(i): i & n - a - b - i - 1 }  lemma x(h: list): win(h)");
  const Expr& heaps = *module.games[0].moves[0].target;
  ASSERT_EQ(heaps.args.size(), 6U);
  EXPECT_EQ(joined(mapped(first_few(heaps.args, 5), &Expr::name)), "a, b, i, a, b");
  const Expr& list = *module.claims[0].body->args[0];
  EXPECT_EQ(list.op, Op::HeapList);
  EXPECT_EQ(joined(mapped(list.args, &Expr::name)), "a, b, h");
}

TEST(LowerGivens, AFixedOneIsAConst) {
  const std::string text = "given a, b where a < b  game g(n) { move m: n - a }  lemma x(n): win(n)  lemma y: b > 0";
  const std::string consts = "const a = 2  const b_ = 5  game g(n) { move m: n - a }\n";
  expect_lowers_to(text, consts + "lemma x(n): win(n)  lemma y: b_ > 0", {{"a", 2}, {"b", 5}});
  // The game does not need b, but a claim is still about each b that the condition allows.
  expect_lowers_to(text, consts + "lemma x(b, n) where a < b: win(n)  lemma y(b) where a < b: b > 0", {{"a", 2}});

  const Module fixed = read_text(text, "<text>", {{"a", 2}, {"b", 5}}).module;
  EXPECT_TRUE(fixed.definitions[1].is_const && is_true(*fixed.definitions[1].where));
  ASSERT_EQ(fixed.setting_conditions.size(), 1U);
  EXPECT_EQ(print(fixed, *fixed.setting_conditions[0].condition), "a < b");
  EXPECT_TRUE(read_text(text, "<text>", {{"a", 2}}).module.setting_conditions.empty());
}

TEST(LowerGivens, AFixedOneMayBeABase) {
  EXPECT_FALSE(read_text("given b where b >= 2  lemma x(n): digit_sum(n, b) <= n", "<text>", {{"b", 3}}).has_errors());
}

TEST(LowerGivens, KeepsWhatWasWritten) {
  const Module module = read_module(
      "given k where k >= 1  def f(n): n + k  game g(n) { move m: n - k }\n"
      "lemma x(n): let d = f(n): forall i where i < d: win(i)");
  EXPECT_EQ(print(module, *module.claims[0].body, 0), "let d = f(n): forall i where i < d: win(i)");
  EXPECT_EQ(print(module, *module.claims[0].body->args[1], 0), "win(i)");
}

TEST(LowerGivens, CountsThemAmongTheVariablesInScope) {
  std::vector<std::string> names;
  for (std::size_t i = 1; i < limits::variables; ++i) names.push_back("v" + std::to_string(i));
  const std::string head = "given a, b  lemma x(" + joined(names) + "): ";
  EXPECT_EQ(first_error(head + "a >= 0"), "no error");
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "with its 2 givens, `x` has more than", first_error(head + "a >= b"));
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "limit of 64", first_error(head + "exists i: a >= i"));
}

TEST(LowerGivens, AnAutomatonTakesNone) {
  const std::string text = "given k  automaton a(n) where n >= k { base 2  state 0 = true: 0 -> 0 }";
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "cannot depend on the open given `k`", first_error(text));
  EXPECT_FALSE(read_text(text, "<text>", {{"k", 3}}).has_errors());
}

}  // namespace
}  // namespace gameproof::language
