// The projection of several tracks at once, against that of one after another.
#include "automata/machine/projection.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "automata/machine/atoms.hpp"

namespace gameproof::automata {
namespace {

TEST(Projection, AtOnceGivesTheSameSet) {
  std::mt19937 random(5);
  const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
  const std::vector<Numeration> numerations = {binary, recurrence(2, 1), recurrence(2, 2), recurrence(3, -1)};
  int proper_sets = 0;
  for (const Numeration numeration : numerations) {
    Budget budget;
    Algebra algebra(numeration);
    const BudgetLoan loan = algebra.borrow(budget);
    Atoms atoms(algebra);
    for (int trial = 0; trial < 12; ++trial) {
      Tracks tracks = {0, 1, 2};
      std::rotate(tracks.begin(), tracks.begin() + trial % 3, tracks.end());
      // The hidden pair lies on a line. The shown number bounds it from both sides, and one far value is left out.
      const Dfa on_line = atoms.sum_equals({between(1, 3), -1}, between(-2, 2));
      const Dfa below = atoms.sum_at_most({-1, 0, 1}, between(-3, 3));
      const Dfa above = atoms.sum_at_most({1, -between(0, 2), -1}, between(-2, 1));
      const Dfas sets = {algebra.place(on_line, {tracks[1], tracks[2]}), algebra.place(below, tracks),
                         algebra.place(above, tracks),
                         algebra.negation(atoms.track_equals(tracks[0], between(0, 1'000'000)))};
      const Tracks hidden = {tracks[1], tracks[2]};
      const Dfa expected = algebra.exists(hidden, sets);
      EXPECT_TRUE(algebra.are_equal(exists_at_once(hidden, sets, algebra), expected))
          << describe(numeration) << ", trial " << trial;
      proper_sets += algebra.is_empty(expected) ? 0 : 1;
    }
  }
  EXPECT_GE(proper_sets, 40);
}

}  // namespace
}  // namespace gameproof::automata
