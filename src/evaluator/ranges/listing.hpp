// What the two ways of listing candidates have in common: tuples.hpp for numbers, list_tuples.hpp with lists.
#pragma once

#include "evaluator/ranges/conditions.hpp"

namespace gameproof::evaluator {

/// The tuples whose magnitude() lies in inner + 1 .. outer.
struct Shell {
  Integer inner;
  Integer outer;
};

struct Listing {
  struct Settings {
    std::optional<Shell> shell;
    std::optional<Shell> lengths;  // Radii of their own for the lengths of lists; `shell` then bounds the numbers only.
    std::vector<bool> descending;  // For each variable; empty if all ascend.
    Trust trust = Trust::None;
    /// Definedness is trusted where nothing else gives a finite range. A candidate may then come twice.
    bool may_trust = false;
  };
  /// Unbounded and Endless are final: a variable's range has no end that is known, or is shown to have none.
  enum class Step : std::uint8_t { Found, Done, Unbounded, Endless };
};

}  // namespace gameproof::evaluator
