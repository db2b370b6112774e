// Sums over all the tuples that an automaton accepts, without listing them.
#pragma once

#include <map>
#include <optional>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// A product of tracks, in rising order. A track stands once for each time that it is a factor.
using Monomial = Tracks;
/// The coefficient of each monomial.
using Polynomial = std::map<Monomial, Integer>;

struct WeightedSet {
  Dfa dfa;  // Gives 0 outside the set, and i + 1 where the weight is weights[i].
  Values weights = {1};
  Tracks free;       // The tuples are the contents of these tracks.
  Assignment fixed;  // All others that the automaton reads.
};

/// The sum, over the tuples, of their weight times a polynomial in the free tracks. Empty if they are infinitely many.
/// It takes a few sums and products for each digit of the longest number, each node and each divisor of a monomial.
std::optional<Integer> sum_over(const WeightedSet& set, const Polynomial& polynomial, Algebra& algebra);

inline std::optional<Integer> size_of(const WeightedSet& set, Algebra& algebra) {
  return sum_over(set, {{Monomial(), 1}}, algebra);
}

}  // namespace gameproof::automata
