// Why a proof was not found: what the last model of an attempt shows.
#pragma once

#include "core/open_goal.hpp"
#include "smt/claims/statement.hpp"

namespace gameproof::smt {

/// Where an attempt stopped. The values are those of a model, which need not be real.
struct Impasse {
  std::string attempt;  // "the proof attempt by induction on `n`".
  Values values;
  bool claim_holds = false;
  std::optional<Model> model;
  Instances instances;
  Terms atoms;
};

/// A clause that cites only real values.
std::string reason_for(Workspace& workspace, const Statement& statement, const Impasse& impasse);
/// Requires a model.
OpenGoal open_goal_at(Workspace& workspace, const Statement& statement, const Impasse& impasse);

}  // namespace gameproof::smt
