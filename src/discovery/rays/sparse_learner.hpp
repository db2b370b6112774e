// Learns an automaton from a list of losers, in time that does not depend on the winners between them.
#pragma once

#include <optional>
#include <vector>

#include "core/digit_automaton.hpp"
#include "discovery/rays/linear_moves.hpp"

namespace gameproof::discovery {

/// Beyond this, the digits of a position may not fit in a word.
inline constexpr std::int64_t greatest_reach = std::int64_t{1} << 20;

/// An automaton that accepts just these among the pairs with a + b <= reach. Empty if they support no small one.
std::optional<DigitAutomaton> learn_automaton(const std::vector<Pair>& losers, std::int64_t reach,
                                              Numeration numeration, Budget& budget);

}  // namespace gameproof::discovery
