// Runs each engine alone on one .game text, and holds its answers against the references and the other engines.
#pragma once

#include <cstdint>
#include <string>

#include "core/budget.hpp"
#include "differential/report.hpp"

namespace gameproof::differential {

/// A way to falsify the engines' answers, to show that the judge notices.
enum class Lie : std::uint8_t {
  None,
  Proved,
  Range,
  Counterexample,
  Smallest,
  WellFormed,
  Length,
  Summaries,
  Rank,
  Family
};

struct Plan {
  Work milliseconds = 12;      // Of work, for each question to a prover.
  bool covers_ranges = true;   // Also by unrolling, by bit-vectors and by the whole check, which doubles the cost.
  bool tries_commands = true;  // Also `discover` and `solve`, in a case that is about play.
  /// For mutants: no tables, and Z3 is asked only about what the evaluator refutes.
  bool is_for_mutants = false;
  Lie lie = Lie::None;
};

Report judge(const std::string& text, const Plan& plan);

}  // namespace gameproof::differential
