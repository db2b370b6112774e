// The text of the progress bar.
#include "report/progress.hpp"

#include <gtest/gtest.h>

namespace gameproof::report {
namespace {

TEST(Progress, ShowsTheRateAndTheTimeLeft) {
  EXPECT_EQ(progress_line("cells", 3e6, 12e6, 2, 80), "[#####---------------]  25%  1.5M cells/s  6 s left");
  EXPECT_EQ(progress_line("files", 1, 100, 4, 80), "[--------------------]   1%  0.25 files/s  7 min left");
}

TEST(Progress, GuessesNothingBeforeAnythingIsDone) {
  EXPECT_EQ(progress_line("files", 0, 3, 2.4, 80), "[--------------------]   0%  2 s so far");
}

TEST(Progress, NeverWrapsOnANarrowTerminal) { EXPECT_EQ(progress_line("cells", 1, 2, 1, 30).size(), 29U); }

}  // namespace
}  // namespace gameproof::report
