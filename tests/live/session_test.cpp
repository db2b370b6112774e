// Which verdicts are kept over an edit. Editing::finish() also holds each text against a plain check.
#include <gtest/gtest.h>

#include "live/catalogue.hpp"
#include "live/editing.hpp"

namespace gameproof::live {
namespace {

using testing::Editing;
using testing::kept_in;
using testing::Lines;
using testing::outcome_of;
using testing::SnapshotPtr;

const std::string take = "const most = 3\ngame take(n) { move take(k) where 1 <= k <= most: n - k }\n";
const std::string fours = "theorem fours(n): lose(n) iff n % 4 == 0\n";
const std::string triangle = "def tri(n): if n == 0 then 0 else n + tri(n - 1)\n";
const std::string closed = "lemma closed(n): 2 * tri(n) == n * (n + 1)\n";
const std::string ladder = "lemma ladder(n): 8 * tri(n) + 1 == (2 * n + 1) * (2 * n + 1)\n";
const std::string steps = "game steps(n) { move take(k) where k in {1, 3, 4}: n - k }\n";

std::string replaced(std::string text, const std::string& before, const std::string& after) {
  return text.replace(text.find(before), before.size(), after);
}

Lines lemmas_of(const SnapshotPtr& snapshot, std::size_t claim) {
  const Result& result = *snapshot->claims.at(claim).result;
  Lines names;
  for (const ClaimId lemma : result.claim.finding.lemmas)
    names.push_back(result.file->document->module.claims[lemma].name);
  return names;
}

TEST(Session, CommentsAndSpacingChangeNothing) {
  Editing file;
  const SnapshotPtr before = file.save(take + fours + triangle + closed);
  const SnapshotPtr after =
      file.type("# new\n" + triangle + "## Gauss.\n" + replaced(closed, ": ", ":\n    ") + take + fours);
  EXPECT_TRUE(after->is_finished);
  EXPECT_EQ(kept_in(after), (Lines{"closed", "fours"}));
  EXPECT_EQ(after->claims[1].result, before->claims[0].result);
}

TEST(Session, AnEditCostsOnlyWhatItReaches) {
  Editing file;
  const std::string text = take + fours + triangle + closed;
  file.save(text);
  EXPECT_EQ(kept_in(file.save(replaced(text, "most = 3", "most = 4"))), Lines{"closed"});
  EXPECT_EQ(kept_in(file.save(text, {{"most", 2}})), Lines{"closed"});
  EXPECT_EQ(kept_in(file.save(replaced(text, "then 0", "then 1"))), Lines{"fours"});
  EXPECT_EQ(kept_in(file.save(replaced(text, "theorem", "fallacy"))), Lines{"closed"});
  EXPECT_EQ(kept_in(file.save(replaced(text, "fours(n)", "fours(n: int)"))), Lines{"closed"});
  EXPECT_EQ(kept_in(file.type(text)), (Lines{"fours", "closed"})) << "after an undo";
}

struct Change {
  std::string text;
  std::string before;
  std::string after;
};

TEST(Session, NoChangeOfMeaningIsOverlooked) {
  const std::string pair = "game a(n) { move m: n - 1 }\ngame b(n) { move m: n - 2 }\n";
  const std::string sides =
      "game g(n) { players l, r\n r wins when n == 1\n move m by l: n - 2 }\nlemma c: win(l, 4)\n";
  const std::string score = "game g(n) { move m: n - 1 scores 2 }\nlemma c: score(1) == 2\n";
  const std::string evil =
      "automaton e(n) { base 2\n state 0 = true: 0 -> 0, 1 -> 1\n state 1 = false: 0 -> 1, 1 -> 0 }\nlemma c: e(3)\n";
  const std::string family = "given j, k where 1 <= j < k <= 4\ndef f(n): n + k\nlemma c: f(0) >= 2\n";
  const std::string child = "game a(n) { move m: n - 1 }\ngame b = a with { move o: n - 3 }\nlemma c: b.lose(2)\n";
  const std::vector<Change> changes = {
      {pair + "lemma c: lose(1)\n", "lemma", "game d(n) { move m: n - 1 }\nlemma"},
      {pair + "lemma c: b.lose(1)\n", "b.lose", "a.lose"},
      {child, "n - 1", "n - 2"},
      {child, "with {", "with { misere\n"},
      {sides, "by l", "by r"},
      {sides, "r wins when n == 1", "l wins when n == 1"},
      {sides, "players l, r", "players r, l"},
      {score, "scores 2", "scores 3"},
      {evil, "1 -> 0 }", "1 -> 1 }"},
      {evil, "0 = true", "0 = false"},
      {family, "1 <= j", "0 <= j"},
      {"def f(n) decreases n: if n == 0 then 0 else f(n - 1)\nlemma c(n): f(n) == 0\n", "decreases n",
       "decreases n + 1"},
      {"const s = [1, 2]\nlemma c: sum(s) == 3\n", "[1, 2]", "[1, 3]"},
      {"const b = 2\nlemma c: digit_sum(3, b) == 2\n", "b = 2", "b = 3"},
      {"lemma c(n): exists m where m > n: even(m)\n witness: 2 * n + 2\n", "+ 2", "+ 4"},
  };
  for (const Change& change : changes) {
    Editing file;
    ASSERT_EQ(file.save(change.text)->claims.size(), 1) << change.text;
    ASSERT_EQ(kept_in(file.type("\n" + change.text)), Lines{"c"}) << change.text;
    const SnapshotPtr first = file.type(replaced(change.text, change.before, change.after));
    ASSERT_EQ(first->claims.size(), 1) << change.after;
    EXPECT_EQ(first->claims[0].progress, Progress::Waiting) << change.after;
    file.finish();
  }
}

TEST(Session, AProofGoesWithItsLemma) {
  Editing file;
  const std::string text = triangle + closed + ladder;
  ASSERT_EQ(lemmas_of(file.save(text), 1), Lines{"closed"});
  const Lines edits = {triangle + ladder, replaced(text, "(n + 1)\n", "(n + 2)\n"), replaced(text, "closed", "renamed"),
                       triangle + ladder + closed};
  for (const std::string& edited : edits) {
    Editing other;
    other.save(text);
    const Lines first = outcome_of(*other.type(edited));
    EXPECT_NE(std::ranges::find(first, "ladder waiting"), first.end()) << edited;
    other.finish();
  }
  EXPECT_EQ(kept_in(file.save(replaced(text, "lemma closed", "theorem closed"))), Lines{"ladder"});
}

TEST(Session, ClaimsNeverProveEachOtherInACircle) {
  Editing file;
  const std::string again = "lemma again(n): n * (n + 1) == 2 * tri(n)\n";
  ASSERT_EQ(lemmas_of(file.save(triangle + closed + again), 1), Lines{"closed"});
  const SnapshotPtr swapped = file.save(triangle + again + closed);
  EXPECT_EQ(lemmas_of(swapped, 0), Lines{});
  EXPECT_EQ(lemmas_of(file.save(triangle + closed + again), 0), Lines{});
}

TEST(Session, AKeptProofServesWithoutBeingProvedAgain) {
  Editing file;
  file.save(triangle + closed);
  const std::size_t before = file.steps("closed");
  const SnapshotPtr last = file.save(triangle + closed + ladder);
  EXPECT_EQ(lemmas_of(last, 1), Lines{"closed"});
  EXPECT_EQ(file.steps("closed"), before);
  EXPECT_EQ(file.steps("ladder", "closed"), 0);
}

TEST(Session, AnOpenClaimIsTriedAgainOnlyWithOtherLemmas) {
  Editing file;
  const std::string open =
      "conjecture open(n): is_prime(tri(n) + 2) or exists p where p <= 2 * n + 4: is_prime(p) and is_prime(2 * n + 4 - "
      "p)\n";
  ASSERT_EQ(outcome_of(*file.save(triangle + open)), Lines{"open bounded"});
  EXPECT_EQ(kept_in(file.save(take + fours + triangle + open + closed)), Lines{"open"});
  EXPECT_EQ(kept_in(file.save(take + fours + triangle + closed + open)), (Lines{"fours", "closed"}));
}

TEST(Session, ADiscoveredSolutionOutlastsAnEdit) {
  Editing file;
  const std::string first = "theorem sevens(n): lose(7 * n)\n";
  const std::string second = "conjecture fourteens(n): lose(14 * n)\n";
  ASSERT_EQ(lemmas_of(file.save(steps + first), 0), Lines{"losing_positions"});
  const std::size_t discoveries = file.steps("sevens", "discovery");
  ASSERT_GT(discoveries, 0);

  // The games get other ids.
  const SnapshotPtr last = file.save(take + steps + replaced(first, "7 * n", "7 * n + 2") + second);
  EXPECT_EQ(outcome_of(*last), (Lines{"sevens proved", "fourteens proved"}));
  EXPECT_EQ(lemmas_of(last, 1), Lines{"losing_positions"});
  EXPECT_EQ(file.steps("sevens", "discovery"), discoveries);

  const SnapshotPtr changed = file.save(replaced(steps, "1, 3, 4", "1, 3, 5") + first + second);
  EXPECT_EQ(outcome_of(*changed)[0], "sevens refuted at n = 1");
}

TEST(Session, ASyntaxErrorLosesNothing) {
  Editing file;
  file.save(take + fours);
  for (std::uint64_t edit = 0; edit < 2 * Catalogue::remembered_edits; ++edit) {
    const SnapshotPtr broken = file.type(take + fours + "lemma (");
    ASSERT_TRUE(broken->is_finished && broken->claims.empty() && !broken->diagnostics.empty());
  }
  EXPECT_EQ(kept_in(file.type(take + fours)), Lines{"fours"});
}

TEST(Session, DiagnosticsFollowTheirDeclarations) {
  Editing file;
  const std::string warned = "given g where g * g == 2\nlemma empty: g == 7\nlemma idle(n) where n < 0: n == 7\n" +
                             take + "lemma hinted(n) where n % 4 == 2: win(n)\n strategy: take(1)\n";
  ASSERT_EQ(file.save(warned)->diagnostics.size(), 3);
  EXPECT_TRUE(file.type("\n\n" + replaced(warned, "strategy", "\n    strategy"))->is_finished);
  file.finish();

  const std::string endless = "game loop(n) {\n move stay: n\n}\n";
  const SnapshotPtr faulty = file.save(warned + endless);
  EXPECT_TRUE(faulty->claims.empty());
  EXPECT_EQ(faulty->diagnostics.at(0).severity, Severity::Error);
  EXPECT_TRUE(file.type(replaced(endless, "move", "\n   move") + warned)->is_finished);
  file.finish();
  EXPECT_EQ(kept_in(file.type(warned)).size(), 3);
}

TEST(Session, AWarningOnANamedLemmaIsAsInAPlainCheck) {
  Editing file;
  const std::string user = "lemma user(n): tri(n) >= 0\n using closed\n";
  EXPECT_EQ(file.save(triangle + replaced(closed, "2 *", "3 *") + user)->diagnostics.size(), 1);
  EXPECT_EQ(file.save(triangle + closed + user)->diagnostics.size(), 0);
}

TEST(Session, RulesInDoubtAreNotExaminedAgainForAQuickVerdict) {
  Editing file;
  const std::string collatz =
      "game collatz(n) where n >= 1 {\n ends when n == 1\n"
      " move step: if even(n) then floor(n / 2) else 3 * n + 1 }\n";
  file.save(collatz + "lemma start: win(27)\n");
  const SnapshotPtr last = file.save(
      collatz + "lemma start: win(27)\nlemma next: win(28)\nconjecture two(n) where n >= 1: win(2 * n) iff lose(n)\n");
  EXPECT_EQ(file.steps("next", "rules of"), 0);
  EXPECT_NE(last->claims[2].result->claim.finding.reason.find("no prover may assume"), std::string::npos);
}

TEST(Session, OnlyTheNamedClaimsGetVerdicts) {
  checker::CheckOptions options = testing::brief_options();
  options.only = {"sevens"};
  Editing file(options);
  const std::string solution = "theorem all(n): lose(n) iff n % 7 in {0, 2}\n";
  const std::string asked = "theorem sevens(n): lose(7 * n)\n";
  ASSERT_EQ(lemmas_of(file.save(steps + solution + asked), 0), Lines{"all"});
  const std::size_t before = file.steps("sevens", "all: ");
  ASSERT_GT(before, 0);
  EXPECT_EQ(lemmas_of(file.save(steps + solution + replaced(asked, "7 * n", "14 * n")), 0), Lines{"all"});
  EXPECT_EQ(file.steps("sevens", "all: "), before);
  EXPECT_EQ(kept_in(file.save(steps + replaced(solution, "0, 2", "0, 3") + asked)), Lines{});
}

TEST(Session, AnErrorThatAnUnaskedClaimShowsGoesWithItsCause) {
  checker::CheckOptions options = testing::brief_options();
  options.only = {"asked"};
  options.effort = 0.01;
  Editing file(options);
  const std::string far = "lemma far: win(1000077)\n";
  const std::string text =
      "def f(n): if n == 0 then 0 else f(n - 1) + 1\n"
      "game loop(n) { move m: if n >= 1000000 and f(n % 1000) == 77 then n else n - 1 }\n" +
      far + steps + "theorem asked(n): lose(7 * n)\n";
  ASSERT_EQ(file.save(text)->diagnostics.at(0).span.line, 2);
  EXPECT_EQ(file.type("\n" + text)->diagnostics.at(0).span.line, 3);
  EXPECT_EQ(outcome_of(*file.save(replaced(text, "then n else", "then n - 1 else"))).at(0), "asked proved");
  EXPECT_EQ(outcome_of(*file.save(replaced(text, far, ""))).at(0), "asked proved");
}

TEST(Session, OldResultsAreLetGo) {
  Editing file;
  std::vector<std::weak_ptr<const Result>> results;
  for (int edit = 0; edit < 300; ++edit) {
    file.type("lemma steady: 1 < 2\nlemma typed: " + std::to_string(edit) + " >= 0\n");
    const SnapshotPtr last = file.await([](const Snapshot& snapshot) { return snapshot.is_finished; });
    ASSERT_EQ(last->claims[0].is_kept, edit > 0);
    results.push_back(last->claims[1].result);
  }
  EXPECT_LE(std::ranges::count_if(results, [](const auto& result) { return !result.expired(); }),
            Catalogue::remembered_edits + 2);
}

}  // namespace
}  // namespace gameproof::live
