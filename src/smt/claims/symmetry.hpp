// Symmetry: a solution that is stated for a <= b speaks of every position, if exchanging a and b keeps the rules.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

struct Symmetries {
  std::map<GameId, Exchanges> exchanges;
  std::map<GameId, std::vector<ProofStep>> steps;
};

/// Proves the exchanges that these facts, or the claim as a hypothesis, could use.
Symmetries find_symmetries(Workspace& workspace, const std::vector<Universal>& facts, const Universal& claim);

}  // namespace gameproof::smt
