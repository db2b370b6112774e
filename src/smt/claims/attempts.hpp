// The attempts that go deeper level by level: which induction and which facts each of them has.
#pragma once

#include <list>

#include "smt/claims/symmetry.hpp"

namespace gameproof::smt {

struct Attempt {
  /// The problem gets the workspace's hints.
  Attempt(Workspace& workspace, Problem problem, Induction by);

  InstantiationLoop loop;
  Induction induction;  // Without a measure if there is none.
  Work last_cost = 0;
};

/// In the order in which they take turns. Requires at least one option, and the likeliest first.
std::list<Attempt> plan_attempts(Workspace& workspace, const Statement& statement,
                                 const std::vector<Induction>& options, const Symmetries& symmetries);

}  // namespace gameproof::smt
