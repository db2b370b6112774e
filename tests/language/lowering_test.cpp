// What lowering makes of `let`, its limits, and that the printers show what was written and nothing stale.
#include <gtest/gtest.h>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "language/read_back.hpp"
#include "support/read.hpp"

namespace gameproof::language {
namespace {

using gameproof::testing::read_back_fault;
using gameproof::testing::read_module;
using gameproof::testing::same_expressions;

void expect_lowers_to(const std::string& with_lets, const std::string& written_out) {
  SCOPED_TRACE(with_lets);
  const Module module = read_module(with_lets);
  const Module expected = read_module(written_out);
  ASSERT_EQ(module.order, expected.order);
  for (const Declaration declaration : module.order) {
    EXPECT_TRUE(same_expressions(module, expected, declaration));
    EXPECT_TRUE(gameproof::testing::same_outline(module, expected, declaration));
  }
  EXPECT_EQ(read_back_fault(module), "");
}

std::string first_error(const std::string& text) {
  const Document document = read_text(text);
  return document.has_errors() ? document.diagnostics[0].message() : "no error";
}

/// `let v1 = STEP: let v2 = STEP: ... vN`, where each `#` in a step is the name before.
std::string chain(int length, const std::string& step) {
  std::string text;
  for (int i = 1; i <= length; ++i) {
    text += "let v" + std::to_string(i) + " = ";
    for (const char c : step) text += c == '#' ? "v" + std::to_string(i - 1) : std::string(1, c);
    text += ": ";
  }
  return text + "v" + std::to_string(length);
}

#define EXPECT_SAYS(message, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, message)

TEST(Let, LowersToItsBodyWithTheValueWrittenOut) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"let d = b - a: d * d", "(b - a) * (b - a)"},
      {"1 + let d = a: d + 2", "1 + (a + 2)"},
      {"let d = a + 1: let e = d * d: e - d", "(a + 1) * (a + 1) - (a + 1)"},
      {"let d = (let e = a: e + e): let e = b: d + e", "(a + a) + b"},
      {"let p = a > 0 and b > 0: p and not p", "a > 0 and b > 0 and not (a > 0 and b > 0)"},
      {"let p = a = b: p", "a == b"},
      {"let p = a in 1..3: p or b in {1}", "a in 1..3 or b in {1}"},
      {"let d = a + b: 0 <= d < 9", "0 <= a + b < 9"},
      {"let q = floor(a / b): b == 0 or q > 0", "b == 0 or floor(a / b) > 0"},
      {"let unused = 1 % 0: a", "a"},
      {"let r = 1 + 2: ctz(a, r) + ctz(b, let s = r: s * s)", "ctz(a, 3) + ctz(b, 9)"},
      {"let d = a: exists x: let e = x + d: forall y: y > e", "exists x: forall y: y > x + a"},
      {"let c = count x where x < a: odd(x): exists x, y where x < c: y == c",
       "exists x, y where x < (count z where z < a: odd(z)): y == (count z where z < a: odd(z))"},
      {"exists x: let p = (forall y: y > x): let q = (exists z: p or z > a): forall w: q and w > x",
       "exists x: forall w: (exists z: (forall y: y > x) or z > a) and w > x"},
  };
  for (const auto& pair : cases) expect_lowers_to("def f(a, b): " + pair.first, "def f(a, b): " + pair.second);
}

TEST(Let, StandsWhereverAnExpressionCan) {
  expect_lowers_to(R"(
    const k = let a = 3: a * a
    def f(n) where let m = k: n < m decreases let m = n: m, n: let r = f(n - 1): n == 0 or r
    def odd_one(n): let p = odd(n): if n > 1 then odd_one(n - 2) else p
    def flat(n): let never = flat(n): ctz(n, k)
    game g(n) where let m = n: m >= 0 {
      ends when let m = n: m == 1
      move split(i) where let j = i: j >= 1: let rest = n - i: i & rest
      move pick: let p = even(n): if p then (let h = floor(n / 2): h & h) else let m = n: m - 1
      decreases let m = n: m
    }
    game h = g with { move two: let m = n: m - 2 }
    game pair(a, b) { move both(i): let j = i + 1: (a - j, b - j) }
    lemma t(n) where let m = n: m > 0: win(let m = n: (m, m)) or g.legal(let m = n: m -> let i = 1: i & n - i))",
                   R"(
    const k = 3 * 3
    def f(n) where n < k decreases n, n: n == 0 or f(n - 1)
    def odd_one(n): if n > 1 then odd_one(n - 2) else odd(n)
    def flat(n): ctz(n, 9)
    game g(n) where n >= 0 {
      ends when n == 1
      move split(i) where i >= 1: i & n - i
      move pick: if even(n) then (floor(n / 2) & floor(n / 2)) else n - 1
      decreases n
    }
    game h = g with { move two: n - 2 }
    game pair(a, b) { move both(i): (a - (i + 1), b - (i + 1)) }
    lemma t(n) where n > 0: win(n, n) or g.legal(n -> 1 & n - 1))");
  EXPECT_EQ(read_constant("let t = 10^20: t * t + 1"), power(10, 40) + 1);
  EXPECT_THROW(read_constant("let t = 1 % 0: t"), UsageError);
}

TEST(Let, IsStillAName) {
  const std::string text =
      "def let(let): let + 1\n"
      "lemma let(let) where let in {1} or let not in 1..let: let(let) > let and let divides let\n"
      "lemma inner: let let = 1: let = let\n";
  const Module module = read_module(text);
  EXPECT_EQ(module.written->claims[0].body->op, Op::And);
  EXPECT_EQ(print(module, *module.claims[1].body), "let let = 1: let == let");
  EXPECT_EQ(read_back_fault(read_module("game let(let) { move let: let  move b where let > 0: let\n decreases let }")),
            "");
}

TEST(Let, IsHeldToTheLimitsOnceWrittenOut) {
  const auto error_in = [](const std::string& body) { return first_error("def f(v0): " + body); };
  EXPECT_EQ(error_in(chain(13, "# + #")), "no error");
  EXPECT_SAYS(error_in(chain(60, "# + #")), "expression grows by more than the limit of 100000 terms");
  EXPECT_EQ(error_in(chain(49, "abs(abs(abs(abs(#))))")), "no error");
  EXPECT_SAYS(error_in(chain(50, "abs(abs(abs(abs(#))))")), "nested deeper than the limit of 200");
  EXPECT_SAYS(error_in(chain(limits::variables, "#")), "64 variables");
  EXPECT_SAYS(error_in(chain(40, "(sum x, y where x < 1 and y < 1: #)")), "written out, more than the limit of 64");
  std::string file;
  for (int i = 0; i < 40; ++i) file += "def f" + std::to_string(i) + "(v0): " + chain(13, "# + #") + "\n";
  EXPECT_SAYS(first_error(file), "file grows by more than the limit of 1000000 terms");
  EXPECT_EQ(read_text(file).diagnostics.size(), 1U);
}

TEST(Let, IsWrittenOutOnceForAllTheGamesThatInheritIt) {
  const Module module = read_module("game g(n) { move m: let d = n: d - 1 }  game h = g with { misere }");
  EXPECT_EQ(module.games[0].moves[0].target, module.games[1].moves[0].target);
}

TEST(Base, BelowTwoIsOneErrorAndIsNotWorkedOut) {
  for (const char* text : {"const c = ctz(4, 1)", "lemma t: 2 ^ ctz(4, 0) == 1",
                           "lemma t: let b = 1: 2 ^ ctz(4, b) > 0", "lemma t: digit_sum(5, ctz(8, -1)) == 1",
                           "const c = ctz(4, 1)  const d = c + 2  lemma t: digit_sum(3, d) == 1"}) {
    EXPECT_SAYS(first_error(text), "a base must be at least 2");
    EXPECT_EQ(read_text(text).diagnostics.size(), 1U) << text;
  }
  EXPECT_THROW(read_constant("ctz(4, 1)"), UsageError);
}

TEST(WrittenForm, IsKeptBesideTheLoweredModule) {
  const std::string text = "lemma t(a, b): let d = b - a: let p = (forall x: x > d): p or 0 <= d + 1 < a\n";
  const Module module = read_module(text);
  EXPECT_EQ(module.written->claims[0].body->op, Op::Let);
  EXPECT_EQ(print(module), text);
  EXPECT_EQ(print(*module.written), text);
  const Exprs& parts = module.claims[0].body->args;
  EXPECT_EQ(print(module, *parts[0]), "p");
  EXPECT_EQ(print(module, *parts[0]->args[1]), "x > d");
  EXPECT_EQ(print(module, *parts[1]->args[1]->args[0]), "d + 1");
}

TEST(WrittenForm, DoesNotOutliveARewriting) {
  const Module module = read_module("def f(a, b): let d = b - a: let k = 3: max(d, k)");
  const ExprPtr& body = module.definitions[0].body;
  const ExprPtr moved = substitute(body, {make_variable(0, "x"), make_number(7)}, 1);
  EXPECT_EQ(print(module, *moved), "max(7 - x, 3)");
  EXPECT_EQ(print(module, *moved->args[0]), "7 - x");
  EXPECT_EQ(print(module, *moved->args[1]), "3");
  EXPECT_EQ(print(module, *make(Op::Abs, {body->args[0]})), "abs(b - a)");
  Expr changed = *body;
  changed.op = Op::Min;
  EXPECT_EQ(print(module, changed), "min(b - a, 3)");
  changed = *body;
  EXPECT_EQ(print(module, changed), "max(b - a, 3)");
}

TEST(WrittenForm, IsNotPrintedInADeclarationThatLacksItsNames) {
  Module module = read_module("const r = 3  game g(n) where let d = n - 1: d > 0 and d < 9 { move m: n - ctz(n, r) }");
  Claim claim;
  claim.name = "made";
  claim.variables = {{"n"}, {"k"}};
  claim.where = module.games[0].where;
  claim.body = conjuncts(claim.where)[1];
  const Declaration added{Declaration::Kind::Claim, module.add(claim)};
  EXPECT_EQ(print(module, added), "theorem made(n, k) where (let d = n - 1: d > 0 and d < 9): n - 1 < 9\n");
  EXPECT_SAYS(print(module), "ctz(n, r)");
  module.order = {{Declaration::Kind::Game, 0}};
  EXPECT_SAYS(print(module), "ctz(n, 3)");
}

}  // namespace
}  // namespace gameproof::language
