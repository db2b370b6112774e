// The automata of a proof, in the form in which an outline shows them.
#pragma once

#include <memory>
#include <string>

#include "automata/proof/proof.hpp"
#include "core/shown_automaton.hpp"

namespace gameproof::automata {

/// These three are null if the automaton is too large to be read.
std::shared_ptr<const ShownAutomaton> shown(const SolutionStep& step, const Game& game, Numeration numeration);
/// Requires an instance with no constant argument and no reduction, that is right everywhere and is no counter.
std::shared_ptr<const ShownAutomaton> shown(const Unfolded& unfolded, const Definition& definition,
                                            Numeration numeration);
std::shared_ptr<const ShownAutomaton> shown(const DefSolution& solution, const Definition& definition,
                                            Numeration numeration);

/// A short run that does not end in the output 0, as a sentence. Empty if there is none.
std::string example_run(const ShownAutomaton& shown);

}  // namespace gameproof::automata
