#include "automata/games/symmetry.hpp"

#include <algorithm>

namespace gameproof::automata {

/// In this order, the swaps reach every permutation in one pass.
std::vector<Symmetry> mirror(Dfas& sets, const Signature& coordinates, std::size_t first, const Dfa& domain,
                             const std::function<bool(const Dfas&)>& is_consistent, Algebra& algebra) {
  std::vector<Symmetry> used;
  const std::vector<Slot>& slots = coordinates.slots();
  for (std::size_t later = 1; later < slots.size(); ++later) {
    for (std::size_t earlier = later; earlier-- > first;) {
      if (slots[earlier].is_signed != slots[later].is_signed) continue;
      Tracks swapped = consecutive_tracks(coordinates.width() + width_of(Coding::Signed));
      std::swap(swapped[slots[earlier].track], swapped[slots[later].track]);
      if (slots[later].is_signed) std::swap(swapped[slots[earlier].track + 1], swapped[slots[later].track + 1]);
      if (!algebra.are_equal(domain, algebra.place(domain, swapped))) continue;
      Dfas wider = sets;
      for (Dfa& set : wider) set = algebra.either(set, algebra.place(set, swapped));
      const auto are_equal = [&](const Dfa& left, const Dfa& right) { return algebra.are_equal(left, right); };
      if (std::ranges::equal(wider, sets, are_equal) || !is_consistent(wider)) continue;
      sets = std::move(wider);
      used.push_back({earlier, later});
    }
  }
  return used;
}

}  // namespace gameproof::automata
