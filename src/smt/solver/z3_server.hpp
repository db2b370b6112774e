// The child's side of the solver: the only code that calls Z3.
#pragma once

#include <cstdint>

namespace gameproof::smt {

/// Which of Z3's procedures to use. None is best on every query.
enum class Tactic : std::uint8_t { Simplex, Lemmas, Preprocessed };

/// A request is this header; a byte for each assertion, '1' if a core should mention it; and the SMT-LIB text.
/// Assertions in the text beyond that number are probes: the first argument of each is evaluated in the model.
struct RequestHeader {
  std::uint64_t assertions = 0;
  std::uint64_t text_bytes = 0;
  std::uint64_t steps = 0;             // Z3's rlimit.
  std::uint64_t cpu_milliseconds = 0;  // For the phases in which Z3 counts no steps. Ends the process by SIGPROF.
  std::uint64_t megabytes = 0;
  std::uint64_t tactic = 0;
};

/// Answers requests on standard input until it closes, each with a line: `sat STEPS VALUE...`, `unsat STEPS INDEX...`,
/// `unknown STEPS`, `memory`, or `error MESSAGE`. Every request gets a new context, so none affects another.
void serve_z3();

}  // namespace gameproof::smt
