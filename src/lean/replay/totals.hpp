// Counts and sums. Each function takes a Call of one. The theorems are those of lean/Gameproof/Replay/Totals.lean, and
// their side conditions are premises, which the ground prover shows.
#pragma once

#include "lean/replay/workbench.hpp"

namespace gameproof::lean::replay {

/// An empty one is 0, and a count is not negative.
Facts total_range(Workbench& bench, Raw total);
/// The term at the top of the range, taken out. It has one variable.
Fact total_step(Workbench& bench, Raw total, smt::Term top);
/// It counts one variable.
Fact small_count(Workbench& bench, Raw count);
/// Where Z3's side writes it out: one of its terms and the rest, or that it has none.
Facts written_out(Workbench& bench, Raw total);
/// Two with as many variables are equal if their ranges and terms are.
Fact total_congruence(Workbench& bench, Raw a, Raw b);

}  // namespace gameproof::lean::replay
