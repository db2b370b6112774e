// Cases made from a file of proved claims, by changing one thing at a time.
#pragma once

#include <string>
#include <vector>

#include "core/module.hpp"
#include "differential/random.hpp"

namespace gameproof::differential {

/// For each lemma and theorem, its mutants, after the unchanged rules and with the proved claims before it as facts.
/// For each mutant of a game or def, the lemmas and theorems that use it, with no facts but those proved anew.
/// Each mutant is taken with a chance of `percent`. Requires the module as it was written.
std::vector<std::string> mutation_cases(Module module, int percent, Random& random);

}  // namespace gameproof::differential
