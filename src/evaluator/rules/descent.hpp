// The greedy search for a lexicographic ranking function, for games with and without lists.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace gameproof::evaluator {

/// Whether the measures, in some lexicographic order, fall along every move. `lowers(move, measure, gap)` says that the
/// measure falls by at least `gap`.
template <typename Step, typename Measure, typename Lowers>
bool all_descend(std::vector<Step> open, const std::vector<Measure>& measures, const Lowers& lowers) {
  for (std::size_t before = open.size() + 1; !open.empty() && open.size() < before;) {
    before = open.size();
    for (const Measure& measure : measures) {
      if (!std::ranges::all_of(open, [&](const Step& move) { return lowers(move, measure, 0); })) continue;
      std::erase_if(open, [&](const Step& move) { return lowers(move, measure, 1); });
    }
  }
  return open.empty();
}

}  // namespace gameproof::evaluator
