// Symmetry: a solution that is stated for a <= b speaks of every position, if exchanging a and b keeps the rules.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

struct Symmetries {
  std::map<GameId, Exchanges> exchanges;
  std::map<GameId, std::vector<Obligation>> obligations;
};

/// Proves the exchanges that the rules, which are facts or hypotheses, could use.
Symmetries find_symmetries(Workspace& workspace, const std::vector<Rule>& rules);

}  // namespace gameproof::smt
