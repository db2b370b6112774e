// The calls of a declared `automaton`.
#pragma once

#include "lean/automata/meanings.hpp"

namespace gameproof::lean::machines {

/// Requires a Call. There is none unless it calls an automaton in the numeration at hand.
Meaning meaning_of_declared(Steps& steps, const Expr& call);

}  // namespace gameproof::lean::machines
