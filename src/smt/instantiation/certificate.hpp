// From a refutation to the obligations that stand behind a verdict.
#pragma once

#include "core/finding.hpp"
#include "smt/instantiation/loop.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {

/// The name and meaning of an obligation, and what its goal says.
struct Purpose {
  std::string name;
  std::string meaning;
  std::string goal;
};

/// Drops the tracked assertions that the core did not need, if Z3 confirms that the rest is enough.
void trim(Workspace& workspace, Refutation& refutation);
/// Drops all that have this role, if the rest is enough.
bool drop_role(Workspace& workspace, Refutation& refutation, Role role);
/// Drops all assertions that can be dropped, whole facts first.
void shrink(Workspace& workspace, Refutation& refutation);

/// Adds the refutation's query, and one for its base cases. False if Z3 does not confirm the base cases.
bool certify(Workspace& workspace, const Refutation& refutation, const Purpose& purpose, const Wording& wording,
             std::vector<Obligation>& obligations);

/// Has Z3 confirm that the equations rule out a goal without unknowns, which the playout found false.
bool certify_by_equations(Workspace& workspace, Term goal, const Purpose& purpose,
                          std::vector<Obligation>& obligations);

/// Asks about exactly these assertions, tracking all or none.
Reply ask_about(Workspace& workspace, const Refutation& manner, const std::vector<Assertion>& assertions,
                bool is_tracking);

}  // namespace gameproof::smt
