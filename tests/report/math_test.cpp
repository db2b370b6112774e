// Formulas in `##` text: what counts as one, what each format gets, and what is refused.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "report/math/dollars.hpp"
#include "report/math/parser.hpp"
#include "report/math/tex_text.hpp"
#include "report/math/writers.hpp"

namespace gameproof::report {
namespace {

using Spellings = std::vector<std::pair<std::string, std::string>>;

MathNode tree_of(const std::string& source) { return std::get<MathNode>(parse_math(source)); }

std::string repeated_text(const std::string& text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

/// Each span between brackets: round for a formula, square for a fault, and angled for an escaped dollar sign.
std::string marked_spans(const std::string& paragraph) {
  std::string marked;
  for (const DollarSpan& span : dollar_spans(paragraph)) {
    const std::string brackets = span.formula ? "()" : span.fault ? "[]" : "<>";
    marked += brackets[0] + paragraph.substr(span.begin, span.end - span.begin) + brackets[1];
  }
  return marked;
}

TEST(Dollars, PricesAndCodeAreNoFormulas) {
  for (const std::string text :
       {"$5 and $6", "$5-$6", "5 $ or 6 $", "`$x$`", "$5, see `a$b`", "$", "$$", "$ $", "$HOME"})
    EXPECT_EQ(marked_spans(text), "") << text;
}

TEST(Dollars, FindsFormulasEscapesAndFaults) {
  const Spellings cases = {
      {"$5 for $n$, or $$ n^2 $$", "($n$)($$ n^2 $$)"}, {"$a$$b$", "($a$)($b$)"},
      {R"(\$x\$ $\$5$)", R"(<\$><\$>($\$5$))"},         {R"($\text{if $n$ is odd}$.)", R"(($\text{if $n$ is odd}$))"},
      {R"($\input{x}$ $y$)", R"([$\input{x}$]($y$))"},  {R"(so $\alpha is lost)", "[$]"}};
  for (const auto& [text, spans] : cases) EXPECT_EQ(marked_spans(text), spans) << text;
}

TEST(MathWriters, TexIsWrittenFromTheTree) {
  const Spellings cases = {
      {R"(\frac12 + x^10)", R"(\frac{1}{2}+x^{1}0)"},
      {"f'_n ≤ 3.14", R"(f_{n}^{\prime }\le 3.14)"},
      {R"(\sqrt[3]{\left(a\right.})", R"(\sqrt[{{3}}]{\left(a\right.})"},
      {R"(\sum\limits_i \text{50% ^^5c})",
       R"(\sum _{i}\text{50\% {\normalfont\ttfamily\char94}{\normalfont\ttfamily\char94}5c})"},
      {R"(\begin{cases} a & b \\[2pt] [c] \\ \end{cases})", R"(\begin{cases}a & b \\ {}[c]\end{cases})"}};
  for (const auto& [source, tex] : cases) EXPECT_EQ(to_tex(tree_of(source), TexDialect::Latex), tex);
}

TEST(MathWriters, GitHubGetsNoBarOrBacktick) {
  EXPECT_EQ(to_tex(tree_of(R"(|x| < \text{`a|\}})"), TexDialect::GitHub), R"(\vert x\vert \lt \text{‘a∣\}})");
}

TEST(MathWriters, MathmlKeepsTheStructureAndEscapesText) {
  EXPECT_EQ(to_mathml(tree_of(R"(\frac{a_1}{\text{<b>}})"), false),
            "<math><mfrac><msub><mi>a</mi><mn>1</mn></msub><mtext>&lt;b&gt;</mtext></mfrac></math>");
  EXPECT_EQ(to_mathml(tree_of(R"(\sum_i^n)"), true),
            R"(<math display="block"><munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover></math>)");
  EXPECT_EQ(to_mathml(tree_of(R"(\sqrt[3]{\mathcal{GL}})"), false),
            "<math><mroot><mi>&#x1D4A2;ℒ</mi><mn>3</mn></mroot></math>");
}

TEST(MathParser, AFaultPointsAtItsCause) {
  const Spellings cases = {{R"(a + \write18{x})", R"(\write)"},
                           {"^^5cinput", "^"},
                           {"a % b", "%"},
                           {"a}", "}"},
                           {"{a", "{"},
                           {"a^b^c", "^"},
                           {"a & b", "&"},
                           {R"(\frac{a})", R"(\frac)"},
                           {R"(\left(a)", R"(\left)"},
                           {R"(\left x \right))", R"(\left)"},
                           {R"(\text{\input x})", R"(\input)"},
                           {R"(\operatorname{\input})", R"(\input)"},
                           {R"(\mathbb{n})", "n"},
                           {R"(\begin{filecontents}\end{filecontents})", R"(\begin)"},
                           {R"(\begin{\frac}\end{\frac})", R"(\begin)"},
                           {R"(\begin{cases}a\end{matrix})", R"(\end)"},
                           {R"(\begin{cases}a&b&c\end{cases})", "&"},
                           {"a\\", "\\"},
                           {"中", "中"}};
  for (const auto& [source, culprit] : cases) {
    const MathFault fault = std::get<MathFault>(parse_math(source));
    EXPECT_EQ(source.substr(fault.offset, fault.length), culprit) << source;
    EXPECT_FALSE(fault.mend.empty()) << source;
  }
}

TEST(MathParser, BoundsDepthAndLength) {
  for (const std::string opener : {"{", "x^{", "\\hat ", "\\frac a", "\\sqrt[", "\\left(", "\\text{$"})
    EXPECT_EQ(std::get<MathFault>(parse_math(repeated_text(opener, 99))).cause, "the formula is nested too deeply");
  EXPECT_EQ(tree_of(std::string(longest_formula, 'x')).parts.size(), longest_formula);
  EXPECT_TRUE(std::holds_alternative<MathFault>(parse_math(std::string(longest_formula + 1, 'x'))));
}

TEST(TexText, PrintsAndDoesNothingElse) {
  const Spellings cases = {{"a--b 5% #1 &", R"(a-{}-b 5\% \#1 \&)"},
                           {R"(\x{)", R"(\ensuremath{{\backslash}}x\ensuremath{{\{}})"},
                           {"Érdős í", R"(\'{E}rd\H{o}s \'{\i})"},
                           {"φ≤", R"(\ensuremath{{\varphi}}\ensuremath{{\le}})"},
                           {"a\n\nb", "a  b"},
                           {"中\xFF", R"(\mbox{{[}U+4E2D{]}}\mbox{{[}U+FFFD{]}})"}};
  for (const auto& [text, tex] : cases) EXPECT_EQ(tex_text(text), tex);
}

}  // namespace
}  // namespace gameproof::report
