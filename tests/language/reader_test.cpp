// What the .game reader makes of good text, of text as people save it, and of text at the limits; and the printer.
#include <gtest/gtest.h>

#include <filesystem>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "language/read_back.hpp"
#include "support/read.hpp"

namespace gameproof::language {
namespace {

using gameproof::testing::read_back_fault;
using gameproof::testing::read_module;

Module with_term(const std::string& text) { return read_module("def f(a, b, c): " + text); }
ExprPtr tree(const std::string& text) { return with_term(text).definitions[0].body; }

std::string repeated(const std::string& part, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += part;
  return text;
}

std::string first_error(std::string_view text) {
  const Document document = read_text(text);
  return document.has_errors() ? document.diagnostics[0].message() : "no error";
}

#define EXPECT_SAYS(message, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, message)

TEST(Reader, OperatorsBindAsTheTableSays) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a > 0 iff b > 0 implies c > 0 implies true", "(a > 0) iff (b > 0 implies (c > 0 implies true))"},
      {"true or false and not a == 1", "true or (false and (not (a == 1)))"},
      {"a xor b + c == 0", "(a xor (b + c)) == 0"},
      {"a - b * c % 2 * 3", "a + -(((b * c) % 2) * 3)"},
      {"-2 ^ 3 ^ a % 5", "(-(2 ^ (3 ^ a))) % 5"},
      {"1 <= a < b = c", "1 <= a and a < b and b == c"},
      {"a not in 1..b + 1 and true", "(not (a in 1..(b + 1))) and true"},
      {"1 + if a > 0 then 1 else 2 + 3", "1 + (if a > 0 then 1 else (2 + 3))"},
      {"true and exists x: x > a or false", "true and (exists x: (x > a or false))"},
      {"floor(3 * a / 2) + ctz(b)", "floor((3 * a) / 2) + ctz(b, 4 - 2)"},
      {"floor(a * phi * b)", "floor(phi * (a * b))"},
      {"9_172_016 + 007", "9172016 + 7"},
      {"∀ x: ¬(x ≤ a − 1) ∨ x × 2 ≠ b · c ⇒ ∃ y: y ⊕ x ∈ {floor(φ * a)} ⇔ x ≥ 0 ∧ true",
       "forall x: not (x <= a - 1) or x * 2 != b * c implies exists y: y xor x in {floor(phi * a)} iff x >= 0 and "
       "true"},
  };
  for (const auto& pair : cases) EXPECT_TRUE(same(*tree(pair.first), *tree(pair.second))) << pair.first;
  EXPECT_FALSE(same(*tree("a - b - c"), *tree("a - (b - c)")));
}

TEST(Reader, VariablesHaveSlotsInTheOrderOfScope) {
  const Module module = read_module("game g(a, b) { move m(k) where exists j: int where j < k: j == b: (a - k, b) }");
  const Expr& where = *module.games[0].moves[0].where;
  EXPECT_EQ(where.index, 3U);
  EXPECT_TRUE(where.bound[0].is_signed);
  EXPECT_TRUE(same(*where.args[0], *make(Op::Less, {make_variable(3, "j"), make_variable(2, "k")})));
  EXPECT_TRUE(same(*where.args[1], *make(Op::Equal, {make_variable(3, "j"), make_variable(1, "b")})));
}

TEST(Reader, DefsAreTypedAndMayReplaceBuiltins) {
  const Module module = read_module(R"(
    def down(n): if n > 0 then down(n - 1) else true
    lemma before(sum, count, min): even(min(sum, count) + min)
    def even(n): 7
    lemma after: even(1) == 7 and builtin.even(2))");
  EXPECT_EQ(module.definitions[0].type, Type::Truth);
  EXPECT_TRUE(module.definitions[0].is_recursive);
  EXPECT_FALSE(module.definitions[1].is_recursive);
  EXPECT_EQ(module.claims[0].body->op, Op::Even);
  EXPECT_EQ(module.claims[1].body->args[0]->args[0]->op, Op::Call);
  EXPECT_EQ(module.claims[1].body->args[1]->op, Op::Even);
}

TEST(Reader, AVariantHoldsItsParentsRules) {
  const Module module = read_module(R"(
    ## The first.
    game a(n) where n >= 1 { ends when n == 2  move one: n - 1  decreases n }
    game b = a with { misère  move two: n - 2  decreases 2 * n }
    lemma t: win(1) or a.win(1))");
  const Game& variant = module.games[1];
  EXPECT_EQ(variant.moves.size(), 2U);
  EXPECT_EQ(variant.endings.size(), 1U);
  EXPECT_TRUE(variant.is_misere && !module.games[0].is_misere);
  EXPECT_EQ(print(module, *variant.where) + ", " + print(module, *variant.decreases.at(0)), "n >= 1, 2 * n");
  EXPECT_EQ(module.games[0].documentation, "The first.");
  EXPECT_EQ(variant.documentation, "");
  EXPECT_EQ(print(module, *module.claims[0].body), "b.win(1) or a.win(1)");
}

TEST(Reader, ASettingReplacesAConst) {
  const std::string text = "const b = 2\ndef c: 2\nlemma t: ctz(9, b + 1) == c";
  const Document document = read_text(text, "f", {{"b", 9}, {"c", 5}, {"absent", 1}});
  EXPECT_EQ(print(document.module), "const b = 9\ndef c: 2\nlemma t: ctz(9, b + 1) == c\n");
  EXPECT_TRUE(same(*document.module.claims[0].body->args[0]->args[1], *make_number(10)));
  EXPECT_TRUE(read_text(text, "f", {{"b", 0}}).has_errors());
  EXPECT_TRUE(read_text("const b = true", "f", {{"b", 0}}).has_errors());
}

TEST(Reader, ConstantsOnTheCommandLine) {
  EXPECT_EQ(read_constant("10^1000+1"), power(10, 1000) + 1);
  EXPECT_EQ(read_constant("-7 % 3 - ceil(7 / 2)"), -2);
  EXPECT_EQ(read_constant("fib(90)"), 2880067194370816120);
  EXPECT_EQ(read_constant("floor(phi * 10^6)"), 1618033);
  for (const char* bad :
       {"", "n", "1 +", "1 2", "9,172,016", "max(1,000)", "9^9^9", "1 % 0", "2 ^ -1", "1 < 2", "7;"}) {
    EXPECT_THROW(read_constant(bad), UsageError) << bad;
  }
}

TEST(Reader, AFileThatCannotBeReadIsAnError) {
  EXPECT_SAYS(read_file("no such file.game").diagnostics.at(0).cause, "no such file");
  EXPECT_SAYS(read_file("tests").diagnostics.at(0).cause, "directory");
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(SavedText, EveryEncodingGivesTheSameModule) {
  using namespace std::string_literals;
  const std::string clean = "## é\ngame g(n) {\n  misere\n}\n";
  const std::u16string wide = u"\uFEFF## é\r\ngame g(n) { # \U0001F3B2\r\n misère }";
  for (const std::string& bytes :
       {"\xEF\xBB\xBF## é\r\ngame g(n) {\r\n\tmisere\r\n}"s, "## é \rgame\u00A0g(n) {\r misère }\x1A"s,
        "## \xE9\ngame\xA0g(n) { mis\xE8re }"s, "## é\ngame g(n) { mise\u0300re # \0\xFF\xC3\n}"s,
        "## é\u2028game g(n) {\u200B misere }"s, "## é\ngame g(n) { # not\u2028code\n misere }"s, utf16(wide, false),
        utf16(wide, true)}) {
    EXPECT_EQ(print(read_module(bytes)), clean);
  }
}

TEST(SavedText, WhatCannotBeReadIsNamed) {
  EXPECT_SAYS(first_error(utf16(u"lemma t: true", false)), "UTF-16 text without a byte-order mark");
  EXPECT_SAYS(first_error("{\\rtf1 lemma t: true}"), "rich text");
  EXPECT_SAYS(first_error("lemma t(n): n – 1 < n"), "dash");
  EXPECT_SAYS(first_error("lemma t(α): true"), "U+03B1");
  EXPECT_SAYS(first_error(""), "empty");
}

TEST(Limits, AreRefusedByName) {
  const std::size_t many = 100'000;
  for (const std::string& body :
       {repeated("(", many), repeated("not ", many) + "true", repeated("-", many) + "1", "1" + repeated(" % 2", many),
        "1" + repeated(" * 2 % 3", many), repeated("2 ^ ", many) + "1", repeated("true implies ", many) + "true",
        repeated("if true then 1 else ", many) + "1", repeated("abs(", 200) + "1" + repeated(")", 200),
        repeated("0 <= (if ", 40) + "true" + repeated(" then 1 else 0) <= 1", 40)}) {
    EXPECT_SAYS(first_error("def f: " + body), "nested deeper");
  }
  std::string variables = "v";
  for (std::size_t i = 1; i < limits::variables; ++i) variables += ", v" + std::to_string(i);
  EXPECT_EQ(first_error("lemma t(" + variables + "): true"), "no error");
  EXPECT_SAYS(first_error("lemma t(" + variables + "): exists x: true"), "64 variables");
  EXPECT_SAYS(first_error("lemma t: 9^9^9 > 0"), "too large");
  EXPECT_SAYS(first_error("const e = 10 ^ 9\nlemma t: pow(2, e) > 0"), "too large");
  EXPECT_SAYS(first_error("def f: " + std::string(limits::integer_bits / 2, '9')), "too large");
  EXPECT_SAYS(first_error(std::string(limits::file_bytes + 1, ' ')), "16 MiB");
  EXPECT_SAYS(first_error("game g0(n) { " + repeated("ends when true ", 20'000) + "}" +
                          [] {
                            std::string variants;
                            for (int i = 1; i <= 51; ++i) variants += "\ngame g" + std::to_string(i) + " = g0 with {}";
                            return variants;
                          }()),
              "copy more than");
  EXPECT_EQ(read_text(repeated("lemma t: x\n", 1000)).diagnostics.back().cause, "too many errors to go on");
}

TEST(Limits, TheDeepestTreeReadsBack) {
  const std::size_t levels = limits::nesting_depth - 1;
  EXPECT_EQ(read_back_fault(with_term(repeated("-(", levels) + "a" + repeated(")", levels))), "");
  EXPECT_EQ(read_back_fault(with_term(repeated("floor(", levels) + "a" + repeated(" / 2)", levels))), "");
}

TEST(Limits, LongListsAreFlat) {
  const std::size_t many = 100'000;
  for (const std::string& body : {"a == 0" + repeated(" or a == 1", many), "a" + repeated(" - 1", many),
                                  "a in {" + repeated("1, ", many - 1) + "2}"}) {
    const Module module = with_term(body);
    EXPECT_EQ(module.definitions[0].body->args.size(), many + 1);
    EXPECT_EQ(read_back_fault(module), "");
  }
}

TEST(Printer, TidyTextIsPrintedAsItStands) {
  for (const std::string text :
       {"a - (b - c) + (a + b) * -c", "(a * b) * c % (a % 2)",
        "(-a) ^ 2 + 2 ^ -a + (2 ^ a) ^ 3 + pow(a, b) + pow(a, 1)",
        "1 <= a <= 3 and b not in {1, 2} and c in 1..b and c in a + 1 .. b", "not (a > 0 and b > 0) or 0 < a < b",
        "(a > 0 and b > 0) or a divides b", "(true implies false) implies (true iff false)",
        "(if a > 0 then 1 else if b > 0 then 2 else 3) + (count x where x < a: odd(x))",
        "forall x, y: int where (exists z: z > x): (x, y) in {(0, 1)}",
        "floor((a + 1) / (2 * b)) + ceil(3 * a / 2) + floor(phi * (a % 3)) + ctz(a) + ctz(a, 3)"}) {
    const Module module = with_term(text);
    EXPECT_EQ(print(module, *module.definitions[0].body), text);
  }
}

TEST(Printer, LongLinesBreakAtTheLoosestOperator) {
  const std::string part = "(a + b + c == 1000000 and a * b * c == 2000000)";
  EXPECT_EQ(print(with_term(part + " or " + part + " or " + part)),
            "def f(a, b, c):\n  " + part + " or " + part + " or\n  " + part + "\n");
}

TEST(Printer, MadeTreesKeepTheirMeaningAmongTheFilesNames) {
  Module module = read_module("const n = 1\ndef odd(x): true");
  const ExprPtr outer = make_variable(0, "n");
  const ExprPtr sum = make(Op::Add, {outer, make_variable(1, "n"), make_number(-3)});
  Claim claim;
  claim.name = "made";
  claim.variables = {{"n"}};
  claim.body = make_quantifier(Op::Exists, 1, {{"n"}}, make_truth(true), make(Op::Odd, {sum}));
  const Declaration added{Declaration::Kind::Claim, module.add(claim)};
  EXPECT_EQ(print(module, added), "theorem made(n_2): exists n_3: builtin.odd(n_2 + n_3 - 3)\n");
  EXPECT_EQ(print(module, *make(Op::Power, {make_number(-2), outer})), "(-2) ^ n");
}

TEST(Printer, TheProjectsFilesReadBack) {
  std::size_t files = 0;
  for (const char* folder : {"fuzz/seeds", "proofs"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() != ".game" && entry.path().extension() != ".pddl") continue;
      const Document document = read_file(entry.path());
      ASSERT_FALSE(document.has_errors()) << render(document.diagnostics[0], document.path, document.text);
      EXPECT_EQ(read_back_fault(document.module), "") << entry.path();
      ++files;
    }
  }
  EXPECT_GE(files, 3U);
}

}  // namespace
}  // namespace gameproof::language
