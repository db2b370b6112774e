// The values of a recursive def, as claims state them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "automata/logic/optimum.hpp"

namespace gameproof::automata {

struct DefSolution {
  Instance instance;    // Its constants are arguments that the recursion never changes.
  Signature arguments;  // All of the def's, the constant ones too.
  Optimum values;       // A truth value is 1 or 0.

  /// How it was found.
  std::vector<ClaimId> sources;
  bool is_mirrored = false;
  bool is_filled = false;  // The equation gave the values that the claims left open.

  bool covers(const Instance& call) const {
    const auto fits = [](const auto& own, const auto& given) { return !own || own == given; };
    return call.id == instance.id && std::ranges::equal(instance.constants, call.constants, fits);
  }
};

}  // namespace gameproof::automata
