// A projection for relations such as a cone of moves, where most tuples have a great many witnesses.
#pragma once

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// As project() of each track, but in one subset construction, which ends wherever all further digits have a witness.
/// Both of these require sets, which give only `yes` and `no`.
Dfa project_at_once(const Dfa& set, const Tracks& tracks, Budget& budget);
/// As Algebra::exists(), by that projection.
Dfa exists_at_once(const Tracks& tracks, Dfas sets, Algebra& algebra);

}  // namespace gameproof::automata
