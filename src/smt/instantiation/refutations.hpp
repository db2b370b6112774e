// From the loop's refutation to a step of a proof: dropping what was not needed, and settling the base cases.
#pragma once

#include "smt/instantiation/loop.hpp"

namespace gameproof::smt {

/// The loop's refutation without the tracked instances that its core did not need, if Z3 confirms the rest.
Refutation trimmed(Workspace& workspace, const InstantiationLoop& loop);
/// Drops all instances of this lemma, if the rest is enough.
bool drop_lemma(Workspace& workspace, Refutation& refutation, Lemma lemma);
/// Drops all instances that can be dropped, whole claims first.
void shrink(Workspace& workspace, Refutation& refutation);

/// The step with its base cases. Nothing if Z3 does not confirm them.
std::optional<ProofStep> complete(Workspace& workspace, ProofStep step);
/// By equations at numbers, if Z3 confirms them. Requires a goal without unknowns, which the playout found false.
std::optional<Refutation> refute_by_equations(Workspace& workspace, Term goal);

/// Asks about exactly this query, tracking all its assertions or none.
Reply ask_about(Workspace& workspace, const Refutation& query, bool is_tracking);

}  // namespace gameproof::smt
