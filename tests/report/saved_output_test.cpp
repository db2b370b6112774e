// What is saved must say by itself which settings and which lists it is about.
#include <gtest/gtest.h>

#include "checker/check.hpp"
#include "report/certificates.hpp"
#include "report/discovery.hpp"
#include "report/junit.hpp"
#include "report/pages/notation.hpp"
#include "report/row.hpp"
#include "report/table_text.hpp"
#include "support/read.hpp"

namespace gameproof::report {
namespace {

const std::string up_to_k =
    "given k where k >= 1\nconst least = 1\ngame up_to(n) { move take(j) where least <= j <= k: n - j }\n"
    "theorem losers(n): lose(n) iff k + 1 divides n\n";
const language::Settings settings = {{"k", 3}, {"least", 1}};

checker::CheckedFile checked_at_three() { return checker::check(language::read_text(up_to_k, "a.game", settings), {}); }

void expect_within(const std::string& text, std::string_view part) {
  EXPECT_NE(text.find(part), std::string::npos) << text;
}

TEST(SavedOutput, JunitNamesFixedGivensButNoConsts) {
  expect_within(junit_report({checked_at_three()}, {}), R"(<testcase name="losers[k=3]")");
}

TEST(SavedOutput, CertificatesNameTheirSettings) {
  Texts texts = certificates({checked_at_three()}, settings);
  const auto manifest = texts.extract(std::string(manifest_name));
  expect_within(manifest.mapped(), R"("k": "3")");
  expect_within(manifest.mapped(), R"("kind": "given")");
  EXPECT_FALSE(texts.empty());
  for (const auto& [name, script] : texts) expect_within(script, "\n; With the settings k=3 least=1.\n");
}

TEST(SavedOutput, ATableNamesItsSettings) {
  const Module module = language::read_text(up_to_k, "a.game", settings).module;
  std::string text;
  TextBuffer buffer([&](std::string_view piece) {
    text += piece;
    return true;
  });
  const TableLayout layout = {.settings = {{"k", 3}}, .coordinates = {"n"}, .last = {0}};
  TableText(module.games[0], layout, buffer).finish(TableCounts(layout, Budget(unlimited_work)));
  buffer.flush();
  EXPECT_TRUE(text.starts_with("up_to(n), with k=3: ")) << text;
}

TEST(SavedOutput, CsvHasDistinctColumnsAndNoFormulaForAPath) {
  const RowWriter writer({.format = RowFormat::Csv,
                          .path_width = 1,
                          .settings = {{"error"}, {"k"}, {"m"}},
                          .cells = check_columns({"error", "file", "k"}, false)});
  EXPECT_EQ(writer.heading(), "file,setting error,setting k,m,as declared,claim error,claim file,k,error\n");
  EXPECT_EQ(writer.line("=1+1.game", {}, {}), "./=1+1.game,,,,,,,,\n");
  EXPECT_EQ(writer.line("-", {}, {}), "-,,,,,,,,\n");
}

TEST(SavedOutput, ADiscoveryMeasuresListsBySize) {
  const std::string rules = "game g(h: list) { move m(x, r: list) where h == [x] ++ r: r }";
  const checker::DiscoveredFile file =
      checker::discover_file(language::read_text(rules), 0, ValueKind::Outcome, {}, false);
  expect_within(discovery_text(file), "the evaluator confirms it up to size ");
}

std::string statement_with_coordinates(const std::vector<std::string>& names) {
  Module module = testing::read_module("game g(a, b, c) { move m: (a - 1, b, c) }\nlemma t: lose(1, 2, 3)");
  for (std::size_t i = 0; i < names.size(); ++i) module.games[0].variables[i].name = names[i];
  std::string text;
  for (const Phrase& phrase : formula(module, module.claims[0], 0).statement) text += phrase.text;
  return text;
}

TEST(SavedOutput, APagePutsWrittenOutListsBackInBrackets) {
  EXPECT_EQ(statement_with_coordinates({"h[0]", "h[1]", "limit"}), "lose([1, 2], 3)");
  EXPECT_EQ(statement_with_coordinates({"l[0]", "r[0]", "r[1]"}), "lose([1], [2, 3])");
  EXPECT_EQ(statement_with_coordinates({"len(h)", "h[0]", "h[1]"}), "lose(1, 2, 3)");
}

}  // namespace
}  // namespace gameproof::report
