// The facts that lead from a raw product or built-in to its normal form. There is one for each simplification that
// src/smt/terms makes, beyond linear arithmetic.
#pragma once

#include "lean/replay/workbench.hpp"

namespace gameproof::lean::replay {

/// Of any Call that asks nothing of a game.
Facts simplifications(Workbench& bench, Raw call);
/// Those that are seldom needed: the bounds by which ranges are narrowed, and the regrouping of nim-sums.
Facts further_facts(Workbench& bench, Raw call);

Fact congruence(Workbench& bench, Raw a, Raw b);
/// What a built-in or an automaton is at these numbers.
Fact value_at(Workbench& bench, smt::Function function, const smt::Terms& numbers);
/// The axiom `divisors_of_number`.
Fact listed_divisors(Workbench& bench, const Integer& number, Raw divisor);

}  // namespace gameproof::lean::replay
