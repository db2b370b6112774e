// The order of the work, and what an edit cancels.
#include <gtest/gtest.h>

#include "live/editing.hpp"

namespace gameproof::live {
namespace {

using testing::Editing;

/// With --up-to, the evaluator alone keeps this claim busy until it is cancelled.
const std::string endless_work = "def twice(n): 2 * n\nlemma slow(a, b, c): twice(a * b) + c >= isqrt(c)\n";

checker::CheckOptions sweeping_for_ever() {
  return {.up_to = 1'000'000'000, .engine = checker::Engine::Evaluator, .timeout = 600, .effort = 0.01};
}

void await_final(Editing& file, std::size_t claim) {
  file.await([&](const Snapshot& snapshot) { return snapshot.claims.at(claim).progress == Progress::Final; });
}

TEST(Lanes, EveryClaimHasAQuickVerdictBeforeAnyLongStage) {
  Editing file(sweeping_for_ever(), make_workers(1));
  file.type(endless_work + "lemma last: 1 < 2\n");
  const auto both = file.await([](const Snapshot& snapshot) { return snapshot.claims.at(1).result != nullptr; });
  EXPECT_EQ(both->claims[0].progress, Progress::Provisional);
  EXPECT_EQ(both->claims[1].progress, Progress::Final);
  EXPECT_FALSE(both->is_finished);
}

TEST(Lanes, LongWorkGoesOnUntilAnEditOutdatesIt) {
  Editing file(sweeping_for_ever(), make_workers(1));
  file.type(endless_work);
  file.await_steps("slow", "cross-check", 2);  // That of the quick attempt, and that of the long one.
  for (int edit = 0; edit < 5; ++edit) {
    file.type("# moved\n" + endless_work + "lemma typed: " + std::to_string(edit) + " < 9\n");
    await_final(file, 1);
    file.type("lemma (");
  }
  const std::string cancelled = "slow: interrupted";
  EXPECT_EQ(file.steps("slow", cancelled), 0);

  file.save("def twice(n): 2 * n\nlemma slow: twice(1) == 2\n");
  file.await_steps("slow", cancelled, 1);
}

TEST(Lanes, SessionsShareTheirThreads) {
  const std::shared_ptr<Workers> workers = make_workers(1);
  Editing busy(sweeping_for_ever(), workers);
  Editing other(sweeping_for_ever(), workers);
  busy.type(endless_work);
  busy.await([](const Snapshot& snapshot) { return snapshot.claims.at(0).result != nullptr; });
  EXPECT_EQ(testing::outcome_of(*other.save("lemma small: 1 < 2\n")), testing::Lines{"small proved"});
}

}  // namespace
}  // namespace gameproof::live
