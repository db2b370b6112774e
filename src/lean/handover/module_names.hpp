// What the Lean modules of a .game file are called.
#pragma once

#include <string>
#include <vector>

namespace gameproof::lean {

/// "HalveOrDiminish", for proofs/halve_or_diminish.game. Each is a plain Lean identifier, and no two are the same, even
/// where file names ignore case.
std::vector<std::string> module_names(const std::vector<std::string>& paths);

}  // namespace gameproof::lean
