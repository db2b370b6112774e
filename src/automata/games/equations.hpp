// A game's equation, as a test of a claimed solution. Since every play ends, only the true solution passes.
#pragma once

#include <optional>

#include "automata/games/rules.hpp"

namespace gameproof::automata {

/// Grundy values on all positions. With a cap, each value above it is given as the cap.
struct GrundyValues {
  Function function;
  std::optional<std::int64_t> cap;
};

/// The positions at which "p wins iff some option of p loses", or its misere form, fails. Requires no split heaps.
Dfa outcome_faults(Rules& rules, const Dfa& losing);
/// The positions whose value is not the least that none of their options has. A cap requires no split heaps.
Dfa grundy_faults(Rules& rules, const GrundyValues& values);
/// The step's conditions, and that the values of what it leaves add up, as in Nim, to 0.
Dfas into_zero(Rules& rules, const Step& step, const Function& grundy);

}  // namespace gameproof::automata
