// What the LaTeX of a page says. tests/cli/latex_test.py compiles it.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "report/latex/blocks.hpp"
#include "report/latex/inline_text.hpp"
#include "report/latex/statement.hpp"
#include "report/latex/table.hpp"
#include "report/pages/comparison.hpp"
#include "report/pages/notation.hpp"
#include "support/read.hpp"

namespace gameproof::report {
namespace {

Formula last_claim(const std::string& claim) {
  const Module module = testing::read_module("game far(n) { move m: n - 1 }  lemma claim" + claim);
  return formula(module, module.claims[0], std::nullopt);
}

std::string latex_of(const Block& block) { return latex_blocks({&block, 1}, "page"); }

TEST(LatexStatement, KeepsEverySignAndBracket) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"(n): lose(n) iff n % 4 == 0", R"($\mathrm{lose}_{\mathrm{far}}(n)\;\Leftrightarrow\;n\bmod 4=0$)"},
      {"(n): 2 ^ (n + 1) != -n", R"($2^{n+1}\ne {-}n$)"},
      {"(n): isqrt(n + 1) <= isqrt(n)", R"($\lfloor \sqrt{n+1}\rfloor \le \lfloor \sqrt{n}\rfloor $)"},
      {"(n): isqrt(min(n, 1)) < 2", R"($\lfloor \surd \mathrm{min}(n,1)\rfloor <2$)"},
      {"(a_b): (if a_b > 1 then 1 else 2) > 0", R"($($if~$\mathit{a\gameproofLow b}>1$ then~$1$ else~$2)>0$)"}};
  for (const auto& [claim, tex] : cases) EXPECT_EQ(latex_statement(last_claim(claim).statement), tex);
  EXPECT_EQ(latex_statement(last_claim("(a, b) where a < b: true").premise), "For all~$a,b$ with~$a<b$:");
}

TEST(LatexBlocks, OnlyAProvedClaimIsATheorem) {
  for (const Verdict verdict :
       {Verdict::Proved, Verdict::Refuted, Verdict::Bounded, Verdict::Undefined, Verdict::Unknown}) {
    const Card card = {.kind = "Theorem", .name = "t", .verdict = verdict, .blocks = {{last_claim(": true")}}};
    const std::string tex = latex_of({card});
    EXPECT_EQ(tex.find("gameproofTheorem") != std::string::npos, verdict == Verdict::Proved) << tex;
    EXPECT_EQ(tex.find("The following is") == std::string::npos, verdict == Verdict::Proved) << tex;
  }
}

TEST(LatexBlocks, TheComparisonPassesOverWhatDependsOnWork) {
  const auto fact = [](std::string_view name, const std::string& text) {
    return latex_of({Facts{{{std::string(name), plain(text)}}}});
  };
  const auto fold = [](std::string_view name, const std::string& text) {
    return latex_of({Fold{std::string(name), true, {{Paragraph{plain(text)}}}}});
  };
  EXPECT_TRUE(differ_only_by_work(fact(label::checked, "to 5"), fact(label::checked, "to 9")));
  EXPECT_TRUE(differ_only_by_work(fact(label::also_at, "n = 1"), fact(label::also_at, "n = 1, 2")));
  EXPECT_TRUE(differ_only_by_work(fold(label::outline, "a"), fold(label::outline, "b")));
  EXPECT_FALSE(differ_only_by_work(fact("Method", "a"), fact("Method", "b")));
  EXPECT_FALSE(differ_only_by_work(fold(label::in_lean, "a"), fold(label::in_lean, "b")));
  EXPECT_FALSE(differ_only_by_work(fold(label::outline, "a") + "x\n", fold(label::outline, "a") + "y\n"));
}

TEST(LatexTable, AWideOneIsCutAndRepeatsItsFirstColumn) {
  Grid grid = {.header = {"State"}, .rows = {{plain("A")}}};
  for (int column = 10; column < 24; ++column) {
    grid.header.push_back("On " + std::to_string(column));
    grid.rows[0].push_back(plain("B"));
  }
  const std::string tex = latex_table(grid, "page");
  EXPECT_NE(tex.find("{State}"), tex.rfind("{State}"));
  for (const std::string& title : grid.header) EXPECT_NE(tex.find(title), std::string::npos) << title;
}

TEST(LatexLines, AreCutWhereTheMeaningStays) {
  EXPECT_EQ(wrap_latex("ab  cd ef", 2), "ab \ncd\nef");
  EXPECT_EQ(wrap_latex(R"(ab\ c\\d\alpha)", 1), "ab%\n\\ c%\n\\\\d%\n\\alpha");
}

}  // namespace
}  // namespace gameproof::report
