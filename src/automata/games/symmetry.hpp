// Extends what is stated on one half of a domain to the other. The result is a guess.
#pragma once

#include <functional>
#include <vector>

#include "automata/proof/proof.hpp"

namespace gameproof::automata {

/// Widens `sets`, which read `coordinates` and then a value, by each swap of two coordinates from `first` on that
/// keeps `domain` and leaves them consistent. Gives the swaps that added something.
std::vector<Symmetry> mirror(Dfas& sets, const Signature& coordinates, std::size_t first, const Dfa& domain,
                             const std::function<bool(const Dfas&)>& is_consistent, Algebra& algebra);

}  // namespace gameproof::automata
