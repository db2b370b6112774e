// What the reader makes of lists, givens and settings, and how the printer hides what lowering adds.
#include <gtest/gtest.h>

#include "core/errors.hpp"
#include "core/list.hpp"
#include "language/read_back.hpp"
#include "support/read.hpp"

namespace gameproof::language {
namespace {

using gameproof::testing::read_back_fault;
using gameproof::testing::read_module;

#define EXPECT_SAYS(message, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, message)

ExprPtr tree(const std::string& text) { return read_module("def f(h: list, d: list, x): " + text).definitions[0].body; }
Integer list(Values members) { return List(std::move(members)).boxed(); }

std::string first_error(std::string_view text, const Settings& settings = {}) {
  const Document document = read_text(text, "f", settings);
  return document.has_errors() ? document.diagnostics[0].message() : "no error";
}

TEST(ListTerms, BindAsTheTableSays) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"h ++ d - h == d", "(h ++ (d - h)) == d"},
      {"h - d + h", "(h - d) + h"},
      {"x xor xor(h) < x", "(x xor (xor(h))) < x"},
      {"-h[0] ^ 2", "-((h[0]) ^ 2)"},
      {"x in h ++ d and true", "(x in (h ++ d)) and true"},
      {"h != d", "not (h == d)"},
      {"h\n[0]", "h[0]"},
      {"let p = x in h: p", "x in h"},
      {"let l = tail(h): sum y in l: y + len(l)", "sum y in tail(h): y + len(tail(h))"},
      {"let l = [y for y in h]: forall z in l: z in l", "forall z in [y for y in h]: z in [y for y in h]"},
      {"let n = 1: [n + i for i where i < x]", "[1 + i for i where i < x]"},
  };
  for (const auto& [text, meaning] : cases) EXPECT_TRUE(same(*tree(text), *tree(meaning))) << text;
}

TEST(ListTerms, TypesChooseBetweenNamesakes) {
  const std::vector<std::pair<std::string, Op>> cases = {{"min(h)", Op::MinOf},
                                                         {"min(x)", Op::Min},
                                                         {"max(h ++ d)", Op::MaxOf},
                                                         {"h + d", Op::AddLists},
                                                         {"h - d", Op::SubtractLists},
                                                         {"h[0] - x", Op::Add},
                                                         {"h == d", Op::EqualLists},
                                                         {"x in h", Op::InList},
                                                         {"sum(h)", Op::SumOf},
                                                         {"sum y in h: y", Op::SumIn},
                                                         {"[x for y in h]", Op::CollectIn},
                                                         {"[i for i where i < x]", Op::Collect},
                                                         {"exists l: list: l == h", Op::Exists},
                                                         {"exists y in h: y == x", Op::ExistsIn}};
  for (const auto& [text, op] : cases) EXPECT_EQ(tree(text)->op, op) << text;
}

TEST(ListTerms, AFoldIsAsTheCoreBuildsIt) {
  const ExprPtr inner = tree("[y for y in h]");
  const ExprPtr built = make_fold(Op::SumIn, 3, "y", inner, make_truth(true), make_variable(3, "y"));
  EXPECT_TRUE(same(*tree("sum y in [y for y in h]: y"), *built));
}

TEST(ListTerms, ARecursiveDefMayGiveAList) {
  const Module module = read_module("def f(n): if n > 0 then f(n - 1) + f(n - 1) else [1]");
  EXPECT_EQ(module.definitions[0].type, Type::List);
  EXPECT_EQ(module.definitions[0].body->args[1]->op, Op::AddLists);
}

TEST(ListTerms, ALongSumOfListsIsRefusedByItsDepth) {
  std::string text = "def f(h: list): h";
  for (int i = 0; i < 100'000; ++i) text += " + h";
  EXPECT_SAYS(first_error(text), "nested deeper");
}

TEST(ListTerms, AConstMayHoldManyLargeMembers) {
  std::string text = "const heaps = [0";
  for (int i = 1; i < 100'000; ++i) text += ", 1" + std::string(24, '0') + std::to_string(100'000 + i).substr(1);
  const Module module = read_module(text + "]");
  EXPECT_EQ(module.definitions[0].body->args.size(), 100'000U);
  EXPECT_EQ(module.definitions[0].body->args.back()->value, power(10, 29) + 99'999);
}

TEST(HeapsSideBySide, AreListsInAGameOfOneInteger) {
  const Module module = read_module(
      "game g(n) { misere  move m(p: list) where sum(p) < n: p  move two(i): i & n - i - 1 }\n"
      "lemma a(h: list): win(h)  lemma b(h: list): win(h & 3)  lemma c: win(1 & 2)\n"
      "game r(h: list) {}  lemma d: win([1])");
  EXPECT_EQ(module.games[0].moves[0].target->op, Op::HeapList);
  EXPECT_EQ(module.claims[0].body->args[0]->op, Op::HeapList);
  EXPECT_EQ(print(module, *module.claims[1].body, 0), "win(h ++ [3])");
  EXPECT_EQ(module.claims[2].body->args[0]->op, Op::Heaps);
  EXPECT_EQ(module.claims[3].body->args[0]->op, Op::Tuple);
  EXPECT_EQ(read_back_fault(module), "");
}

TEST(ListMends, FitWhatWasMeant) {
  EXPECT_SAYS(first_error("game g(n) {}  lemma t: legal([1, 2] -> [1, 1])"), "before the arrow");
  EXPECT_SAYS(first_error("game g(n) {}  lemma t: position([1, 2])"), "forall x in h: position(x)");
  EXPECT_SAYS(first_error("game g(h) { move t(l: list, x) where h == l ++ [x]: x }"), "declare it as `h: list`");
  EXPECT_SAYS(first_error("lemma t(n, h: list): n == h"), "`len(h)`");
}

TEST(NewWords, StayNames) {
  for (const char* text : {
           "const given = 2  def f(for): for + given  lemma given(list): forall x: list >= given",
           "def f(list): max(sum x where x < 2: list, 1)  lemma t: forall h: list: len(h) >= 0",
           "def f(list): max(sum x: list, 1)",
           "const list = true  lemma t where forall x: list: forall h: list where true: h == h",
           "def f(count, let): [count for count_ in [let for i where i < 2]]",
           "const sum = 1  lemma t: 0 < sum\ngiven k",
           "def len(n): n  def sum(a): a  lemma t(h: list): len(1) + sum(2) == builtin.len(h) + builtin.sum(h)",
           "def min(a, b): a  lemma t(h: list): builtin.min(h) == min(1, 2)",
       }) {
    EXPECT_EQ(read_back_fault(read_module(text)), "") << text;
  }
}

TEST(Settings, FixGivensAndReplaceLists) {
  const Settings settings = {{"b", 4}, {"s", list({1, 3})}, {"c", list({-1})}};
  const Document document = read_text("given a, b where a < b  given s: list  const c = [5]", "f", settings);
  ASSERT_FALSE(document.has_errors());
  EXPECT_TRUE(document.module.definitions[0].is_open_given());
  EXPECT_TRUE(document.module.definitions[1].is_const);
  EXPECT_EQ(print(document.module), "const b = 4\ngiven a where a < b\n\nconst s = [1, 3]\nconst c = [-1]\n");
}

TEST(Settings, MustFitTheirNames) {
  EXPECT_SAYS(first_error("given k", {{"k", list({1})}}), "`k` is an integer, but --set gives it a list");
  EXPECT_SAYS(first_error("const s = [1]", {{"s", 1}}), "`s` is a list, but --set gives it an integer");
  EXPECT_SAYS(first_error("given k", {{"k", -1}}), "`k: int`");
  EXPECT_SAYS(first_error("given s: list", {{"s", list({2, -1})}}), "`s: int list`");
  EXPECT_EQ(first_error("given k: int, s: int list", {{"k", -1}, {"s", list({-1})}}), "no error");
  EXPECT_EQ(first_error("given b where b >= 2  lemma t: ctz(9, b) == 2", {{"b", 3}}), "no error");
}

TEST(CommandLineValues, MayBeLists) {
  EXPECT_EQ(read_constant("[3, 4, 10^30]"), list({3, 4, power(10, 30)}));
  EXPECT_EQ(read_constant("[100,200] ++ [-1]"), list({100, 200, -1}));
  EXPECT_EQ(read_constant("3 & 4"), list({3, 4}));
  EXPECT_EQ(read_constant("[]"), list({}));
  for (const char* text : {"[1, 2", "[[1]]", "[1 % 0]", "[a]"}) EXPECT_THROW(read_constant(text), UsageError) << text;
  EXPECT_THROW(read_number("[1]"), UsageError);
}

TEST(CommandLineValues, MayUseTheDefinitionsOfAFile) {
  const Module module = read_module("const heaps = [1, 2]  given k  def ones(n): [1 for i where i < n]  const m = k");
  EXPECT_EQ(print(module, *read_term(module, "let n = 3: ones(n) ++ heaps")), "let n = 3: ones(n) ++ heaps");
  EXPECT_EQ(read_term(module, "heaps & 3")->type, Type::List);
  for (const char* text : {"k", "m + 1", "heap", "1 < 2"}) EXPECT_THROW(read_term(module, text), UsageError) << text;
}

const char* const pins =
    "const least = 1\n"
    "given k where k >= least\n"
    "def period: k + 1\n"
    "def rest(n): n % period\n\n"
    "game pins(n) {\n"
    "  move knock(i, j) where 1 <= j <= k: i & n - j - i\n"
    "}\n\n"
    "lemma t(n, h: list) where n >= 1: legal(n -> 0 & rest(n)) or lose(h)\n";

/// A copy that no longer knows how it was written.
ExprPtr rebuilt(const ExprPtr& expr) {
  Exprs args;
  for (const ExprPtr& arg : expr->args) args.push_back(rebuilt(arg));
  return with_arguments(*expr, std::move(args));
}

TEST(PrintedGivens, DeclarationsAreAsWritten) {
  EXPECT_EQ(print(read_module(pins)), pins);
  const Module variant = read_module("given k  game a(n) { move one: n - 1 }  game b = a with { move more: n - k }");
  EXPECT_SAYS(print(variant), "game b = a with {\n  move more: n - k\n}");
  EXPECT_EQ(read_back_fault(variant), "");
}

TEST(PrintedGivens, AreLeftOutOfCallsAndPositions) {
  const Module module = read_module(pins);
  EXPECT_EQ(print(module, *rebuilt(module.claims[0].body), 0), "legal(n -> 0 & rest(n)) or lose(h)");
  EXPECT_EQ(print(module, *rebuilt(module.definitions[3].body)), "n % period");
  EXPECT_EQ(print(module, *rebuilt(module.games[0].moves[0].target), 0), "i & n - j - i");
}

TEST(PrintedGivens, AnAddedClaimHasNoEmptyWhere) {
  Module module = read_module("given k where k >= 1  lemma t(n): n + k > n");
  Claim added = module.claims[0];
  added.name = "added";
  const Declaration claim = {Declaration::Kind::Claim, module.add(added)};
  EXPECT_EQ(print(module, claim), "lemma added(n): n + k > n\n");
}

TEST(PrintedGivens, AnExcerptWithAnAddedClaimReadsBack) {
  Module module = read_module(pins);
  Claim added = module.claims[0];
  added.name = "added";
  added.where = rebuilt(added.where);
  added.body = rebuilt(added.body);
  const Declaration claim = {Declaration::Kind::Claim, module.add(added)};
  module.order = dependencies(module, expressions(module, claim));
  module.order.push_back(claim);

  const std::string text = print(module);
  EXPECT_SAYS(text, "lemma added(n, h: list) where n >= 1: legal(");
  const Module again = read_module(text);
  ASSERT_EQ(again.claims.size(), 1U);
  EXPECT_TRUE(same(*again.claims[0].where, *added.where));
  EXPECT_TRUE(same(*again.claims[0].body, *added.body));
}

}  // namespace
}  // namespace gameproof::language
