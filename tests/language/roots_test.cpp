// `sqrt` and `phi` inside `floor` and `ceil`: their values, how they print, and what is refused.
#include "language/roots.hpp"

#include <gtest/gtest.h>

#include "language/mistakes.hpp"
#include "language/printer.hpp"

namespace gameproof::language {
namespace {

Module with_term(const std::string& term) {
  Document document = read_text("def f(n, k): " + term);
  EXPECT_FALSE(document.has_errors()) << shown(document);
  return std::move(document.module);
}

/// The core of a module's last def, with no written form.
std::string core_text(const Module& module) {
  const Expr& body = *module.definitions.back().body;
  return print(module, *with_arguments(body, body.args));
}

TEST(Roots, ValuesAreExact) {
  const std::vector<std::pair<std::string, Integer>> cases = {
      {"floor(sqrt(2) * 10 ^ 18)", 1414213562373095048},
      {"ceil(sqrt(2) * 10 ^ 18)", 1414213562373095049},
      {"floor(-sqrt(2) * 10 ^ 18)", -1414213562373095049},
      {"floor(sqrt(2) * 470832)", 665856},
      {"floor(sqrt(9) * 5 / 2) + ceil(sqrt(0))", 7},
      {"ceil(sqrt(8) * sqrt(2))", 4},
      {"floor(sqrt(18) - sqrt(8) - sqrt(2))", 0},
      {"ceil(2 * phi - sqrt(5))", 1},
      {"floor(phi ^ 2 * 1000)", 2618},
      {"floor(phi ^ 50 / sqrt(5) + 1 / 2)", 12586269025},
      {"floor(1000 / phi)", 618},
      {"floor(1000 / (2 - sqrt(2)))", 1707},
      {"floor(1000 / (sqrt(2) - 1))", 2414},
      {"ceil(1000 / sqrt(2) / (1 + 2))", 236},
      {"floor(-phi * 10)", -17},
      {"floor(sqrt(2 * 1009 ^ 2) / sqrt(2))", 1009},
  };
  for (const auto& [text, value] : cases) EXPECT_EQ(read_constant(text), value) << text;
}

TEST(Roots, WhatIsWrittenIsPrintedAsItStands) {
  for (const std::string text :
       {"floor((sqrt(13) - 1) * n / 2)", "ceil(sqrt(2) * n + 1 / 2)", "floor(n / phi / k)", "floor(phi * n / 1)",
        "floor(phi * (n / 2))", "floor((phi * n) * k)", "floor(-(n / (phi + 1)) - k / 3 * phi ^ 2)", "ceil(phi * n)"}) {
    const Module module = with_term(text);
    EXPECT_EQ(print(module, *module.definitions[0].body), text);
  }
}

TEST(Roots, TheCorePrintsAsTextThatReadsBack) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"floor(n * (sqrt(13) - 1) / 2)", "floor((sqrt(13) - 1) * n / 2)"},
      {"floor((2 + sqrt(2)) * n)", "floor(sqrt(2) * n) + 2 * n"},
      {"floor(sqrt(8) * n + 1 / 2)", "floor((4 * sqrt(2) * n + 1) / 2)"},
      {"floor(n / phi ^ 2)", "floor((3 - sqrt(5)) * n / 2)"},
      {"floor(phi * (n + 1) + k)", "floor(((1 + sqrt(5)) * (n + 1) + 2 * k) / 2)"},
      {"floor(sqrt(2) * n / k)", "floor(sqrt(2) * n / k)"},
      {"floor((sqrt(2) - sqrt(2)) * ctz(n))", "0 * ctz(n)"},
  };
  for (const auto& [written, core] : cases) {
    EXPECT_EQ(core_text(with_term(written)), core);
    EXPECT_EQ(core_text(with_term(core)), core);
  }
}

TEST(Roots, PhiTimesIntegersIsStillItsOwnOperator) {
  EXPECT_EQ(with_term("floor(n * phi * (k - 1))").definitions[0].body->op, Op::FloorPhi);
}

TEST(Roots, ADefMayTakeTheName) {
  const Document document = read_text("def sqrt(n): n + 1\ndef f(sqrt): floor(builtin.sqrt(2) * sqrt(sqrt))");
  ASSERT_FALSE(document.has_errors()) << shown(document);
  EXPECT_EQ(core_text(document.module), "floor(builtin.sqrt(2) * sqrt(sqrt))");
}

TEST(Roots, TheRadicandMayBeAConstOrAFixedGiven) {
  const std::string text = "given t\nconst c = t * t + 4\ndef f(n): floor((2 - t + sqrt(c)) * n / 2)";
  const Document fixed = read_text(text, "f", {{"t", 3}});
  ASSERT_FALSE(fixed.has_errors()) << shown(fixed);
  EXPECT_NE(core_text(fixed.module).find("sqrt(13)"), std::string::npos);
  EXPECT_NE(shown(read_text(text)).find("--set t=2"), std::string::npos);
}

TEST(Roots, MistakesAreNamed) {
  expect_only({
      {"lemma t(n): n < @phi * n", "only inside `floor` or `ceil`"},
      {"lemma t(n): @sqrt(n) < n", "isqrt(n)"},
      {"lemma t(n): n < floor(abs(@sqrt(2) * n) / 2)", "in sums, products and quotients"},
      {"lemma t(n): n < floor(@sqrt(2) * n % 3)", "in sums, products and quotients"},
      {"lemma t(n): n < floor(2 ^ @phi)", "in sums, products and quotients"},
      {"lemma t(n): n < floor(sqrt(2) * n + @sqrt(3))", "second irrational"},
      {"lemma t(n): n < floor(sqrt(2) * n * @phi)", "second irrational"},
      {"lemma t(n): 0 <= floor(sqrt(@n)) <= n", "isqrt(n)"},
      {"lemma t(n): n < floor(sqrt(@1 - 3) * n)", "-2 is negative"},
      {"lemma t(n): n < floor(sqrt(@2 ^ 5000) * n)", "at most 4096 bits"},
      {"lemma t(n): n < floor(@sqrt(2, 3) * n)", "takes 1 argument"},
      {"lemma t(n): n < floor(sqrt(@1 / 2) * n)", "must be whole"},
      {"lemma t(n): n < floor(abs(@sqrt(2) * n))", "in sums, products and quotients"},
      {"lemma t(n): n < floor(n / @(1 - sqrt(2)))", "must be positive"},
      {"lemma t(n): n < floor(n / @(sqrt(2) - sqrt(2)))", "must be positive"},
      {"lemma t(n): n < floor(phi + 1 / @n)", "divide by an integer term last"},
      {"lemma t(n): n < floor(phi ^ @n)", "must be a constant"},
      {"lemma t(n): n < floor(n * phi ^ @-1)", "must not be negative"},
      {"lemma t(n): n < @floor(phi ^ 1000000)", "limit of 8192 bits"},
      {"lemma t(n): n < floor(@√2 * n)", "write `sqrt(2)`"},
  });
}

TEST(Roots, GrowthIsLimited) {
  std::string nested = "n";
  std::string product = "1";
  for (int i = 0; i < 40; ++i) {
    nested.insert(0, "floor(phi ^ 2 * ").append(")");
    product += " * (n + phi)";
  }
  EXPECT_NE(shown(read_text("def f(n): " + nested)).find("the file grows"), std::string::npos);
  EXPECT_NE(shown(read_text("def f(n): floor(" + product + ")")).find("limit of 256 terms"), std::string::npos);
}

}  // namespace
}  // namespace gameproof::language
