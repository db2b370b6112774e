// What the automata have found of one `count` or `sum`.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/module.hpp"

namespace gameproof::automata {

struct Total {
  ExprPtr term;                  // With numbers in the place of its free variables.
  std::optional<Integer> value;  // Empty if it is undefined,
  Values undefined_at;           // as its `where` or its body is at these values of its own variables.
  std::size_t states = 0;        // Of the automaton of the tuples that it takes in.
  std::vector<ClaimId> facts;    // Those that state a solution which was not checked again.
  /// For a cross-check: the value that it has if no variable may exceed the radius in absolute value.
  Integer radius;
  Integer value_within_radius;
};

}  // namespace gameproof::automata
