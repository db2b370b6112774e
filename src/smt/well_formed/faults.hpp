// Showing that rules are at fault. Each error rests on values that were evaluated, or on a proof; never on a model
// alone.
#pragma once

#include "smt/well_formed/system.hpp"

namespace gameproof::smt {

std::optional<Diagnostic> find_undefined_rule(const System& system);
std::optional<Diagnostic> find_cycle(const System& system, std::size_t length);
/// Play that goes on for ever without coming back.
std::optional<Diagnostic> find_escape(const System& system);
/// Play that never leaves a set of states: those with a move or two left, or all from some corner on.
std::optional<Diagnostic> find_closed_set(const System& system);
std::optional<Diagnostic> find_wrong_measure(const System& system, const Exprs& decreases);
std::optional<Diagnostic> find_endless_options(const System& system);

/// That a move is taken with a parameter and a coordinate of its target, or its score, both beyond a bound that the
/// source fixes. If that is impossible, the options are finitely many.
Term leaves_bounds(const System& system, const Transition& transition);

}  // namespace gameproof::smt
