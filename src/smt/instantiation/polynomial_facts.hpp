// Instances that polynomials call for, and that no call of a function would match.
#pragma once

#include "smt/instantiation/grounding.hpp"

namespace gameproof::smt {

/// That `x * (x + 1)` is even, where a square is halved; and the facts about polynomials, where their monomials occur.
Instances polynomial_facts(const Problem& problem, const Grounding& grounding);

/// The instances, less those of facts about polynomials that were only guessed, and that bring products of their own.
Instances without_stray_facts(const Problem& problem, Instances instances);

}  // namespace gameproof::smt
