// What is wrong with a claim's hints. No verdict depends on it, and every value shown is the evaluator's.
#pragma once

#include <vector>

#include "checker/engines.hpp"
#include "checker/results.hpp"

namespace gameproof::checker {

/// `hints` are those of the file, lowered, without any that were guessed. Nothing for a claim that has a
/// counterexample, or if Z3 may not be asked.
std::vector<Diagnostic> hint_warnings(Engines& engines, const CheckedClaim& checked, const Hints& hints,
                                      Budget& budget);

}  // namespace gameproof::checker
