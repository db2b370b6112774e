// Without loss of generality. A claim that names itself with two variables exchanged, as in `using t(b, a)`, is an
// induction in which ties of the measure go to the sorted values. With the game's symmetry, only `a <= b` is left.
#pragma once

#include "smt/instantiation/grounding.hpp"

namespace gameproof::smt {

/// The places of the two variables, if the hint names its own claim at its variables with just those exchanged.
std::optional<Exchanges::value_type> exchange_in(const LemmaHint& hint);
/// Those of all hints, which may be null.
Exchanges exchanges_in(const Hints* hints);

/// The call with two coordinates exchanged, for each exchange that is known to keep its game.
Terms exchanged_calls(const Problem& problem, Term game_call);

}  // namespace gameproof::smt
