// Most splits allow all pairs of heaps but those at the ends. This shows it for many heaps at once.
#pragma once

#include <optional>

#include "evaluator/tables/split_rules.hpp"

namespace gameproof::evaluator::tables {

/// The smaller heap is at least `least`, and the larger exceeds it by at least `gap`.
struct Band {
  Word least = 0;
  Word gap = 0;
};

/// The band that Split::allows equals for each n in `heaps`. Empty if none is shown to.
std::optional<Band> band_of(const Split& split, WordRange heaps, Work& work);

}  // namespace gameproof::evaluator::tables
