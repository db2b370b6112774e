// A game's equation, as a test of a claimed solution. Where every play ends, only the true solution passes.
#pragma once

#include <optional>

#include "automata/games/rules.hpp"
#include "automata/logic/optimum.hpp"

namespace gameproof::automata {

/// Grundy values on all positions. With a cap, each value above it is given as the cap.
struct GrundyValues {
  Function function;
  std::optional<std::int64_t> cap;
  Coding coding = Coding::Natural;  // Powers have no cap, and no xor for split heaps.
};

/// The positions at which this fails: one with no move has the outcome of its ending; another wins iff some option
/// loses, and otherwise draws iff some option draws. Requires no split heaps.
Dfa outcome_faults(Rules& rules, const Outcomes& outcomes);
/// The positions whose value is not the least that none of their options has. A cap requires no split heaps.
Dfa grundy_faults(Rules& rules, const GrundyValues& values);
/// The step's conditions, and that the values of what it leaves add up, as in Nim, to 0.
Dfas into_zero(Rules& rules, const Step& step, const Function& grundy);

}  // namespace gameproof::automata
