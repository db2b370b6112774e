// The names, imports and steps of what Lean is given.
#include <gtest/gtest.h>

#include <algorithm>

#include "lean/handover/library.hpp"
#include "lean/handover/module_names.hpp"
#include "lean/runner/program.hpp"
#include "lean/runner/script.hpp"
#include "lean/syntax/words.hpp"

namespace gameproof::lean {
namespace {

using Names = std::vector<std::string>;

TEST(ModuleNames, AreIdentifiers) {
  EXPECT_EQ(module_names({"proofs/halve_or_diminish.game", "take_2_5.pddl", "-", "7 up.game", "a.b'c.game"}),
            (Names{"HalveOrDiminish", "Take2_5", "Stdin", "Game7Up", "ABC"}));
  EXPECT_LT(module_names({std::string(250, 'a') + ".game"})[0].size(), 100U);
}

TEST(ModuleNames, HideNothingThatAStatementNeeds) {
  EXPECT_EQ(module_names({"automaton.game", "type.game", "игра.game"}),
            (Names{"AutomatonFile", "TypeFile", "GameFile"}));
}

TEST(ModuleNames, DifferEvenWhereCaseIsIgnored) {
  EXPECT_EQ(module_names({"a/nim.game", "b/nim.game", "NIM.game"}), (Names{"Nim", "Nim_2", "NIM_3"}));
}

TEST(Words, KeywordsAndTakenNamesAreAvoided) {
  EXPECT_EQ(identifier("heap", {}), "heap");
  EXPECT_EQ(identifier("from", {}), "«from»");
  EXPECT_EQ(identifier("from", {"«from»"}), "from'");
  EXPECT_EQ(identifier("gcd", {"gcd'"}), "gcd''");
}

TEST(Words, CommentsCannotBeClosed) {
  EXPECT_EQ(doc_comment("a -/ b /- c"), "/-- a - / b / - c -/\n");
  EXPECT_EQ(doc_comment("\n -- a -- b"), "/-- \n - - a -- b -/\n");
  EXPECT_EQ(line_comment("a\nb\rc"), "-- a\n-- b\\rc\n");
}

TEST(Library, ListsEachImportOnceAndAfterItsOwn) {
  const Library library({{"L/Top.lean", "import L.Left\nimport L.Right -- Why.\nimport Init\n"},
                         {"L/Left.lean", "import L.Base"},
                         {"L/Right.lean", "import L.Base\n-- import L.Unused\n"},
                         {"L/Base.lean", ""},
                         {"L/Unused.lean", ""},
                         {"lean-toolchain", "leanprover/lean4:v4.5.6\n"}});
  EXPECT_EQ(library.with_imports({"L.Top", "L.Left"}), (Names{"L.Base", "L.Left", "L.Right", "L.Top"}));
  EXPECT_EQ(library.version(), "4.5.6");
}

TEST(Output, ErrorsAreToldFromOtherLines) {
  const Error error = read_error("/a.lean:b/Check.lean:15:21: error(lean.unknown): Unknown `a: b`").value_or(Error());
  EXPECT_EQ(error.line, 15U);
  EXPECT_EQ(error.message, "Unknown `a: b`");
  EXPECT_FALSE(read_error("Check.lean:1:0: warning: unused variable"));
  EXPECT_FALSE(read_error("  h : error = 0"));
}

/// Claims 0 and 2 share a lemma, which rests on one that claim 1 uses too.
FileProofs file_with_shared_lemmas() {
  FileProofs file = {.name = "A"};
  const auto add = [&](const std::string& proof) {
    std::string name = file.lemmas.fresh_name("fact");
    file.lemmas.add(name, "theorem " + name + " : True :=\n  " + proof + "\n", {});
    return name;
  };
  const std::string own = add("trivial");
  const std::string common = add("trivial");
  const std::string shared = add(common);
  add("unused");
  file.claims = {{0, "a", "True", add("(And.intro " + own + " " + shared + ").1")},
                 {1, "b", "True", add(common)},
                 {2, "c", "True", add(shared)}};
  return file;
}

TEST(Script, AStepHasTheClaimsThatRestOnIt) {
  std::vector<ClaimPlaces> lemma_steps;
  ClaimPlaces audited;
  for (const Step& step : write_script(file_with_shared_lemmas(), {0, 1, 2}).steps) {
    if (step.is_audit) audited.push_back(step.claims.at(0));
    if (!step.is_audit) lemma_steps.push_back(step.claims);
  }
  EXPECT_EQ(lemma_steps, (std::vector<ClaimPlaces>{{0, 1, 2}, {0, 2}, {0}, {1}, {2}}));
  EXPECT_EQ(audited, (ClaimPlaces{0, 1, 2}));
}

TEST(Script, HoldsJustWhatItsClaimsNeedAndKnowsTheirLines) {
  const Script script = write_script(file_with_shared_lemmas(), {1});
  EXPECT_EQ(script.text.find("fact_1"), std::string::npos);
  EXPECT_EQ(script.text.find("fact_3"), std::string::npos);
  const std::string before = script.text.substr(0, script.text.find("theorem fact_6"));
  const std::size_t line = std::count(before.begin(), before.end(), '\n') + 1;
  EXPECT_EQ(script.name_at(line - 1), "fact_2");
  EXPECT_EQ(script.name_at(line), "fact_6");
  EXPECT_EQ(script.name_at(1), "");
}

}  // namespace
}  // namespace gameproof::lean
