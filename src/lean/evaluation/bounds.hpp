// Bounds on a term that follow from the facts of a context, each with its Lean proof.
//
// They are found by Fourier-Motzkin elimination, with whatever is not linear as an atom. Lean's `omega` does the same,
// so it proves each of them from the few facts that were used.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lean/development/development.hpp"
#include "lean/evaluation/context.hpp"

namespace gameproof::lean::evaluation {

enum class Side : std::uint8_t { Lower, Upper };

struct Bound {
  ExprPtr term;       // Of known variables.
  std::string proof;  // Of `≤`.
};

std::optional<Bound> find_bound(Development& development, const Context& context, const ExprPtr& term, Side side);
/// Of a formula `a ≤ b` or `a < b`.
std::optional<std::string> prove_order(Development& development, const Context& context, const ExprPtr& formula);

/// The terms that the facts compare, and that are not linear in anything smaller.
Exprs atoms_of(const Context& context);
/// Adds what lean/Gameproof/Evaluation/Growth.lean says of those atoms and of the terms inside them.
void add_growth(Development& development, Context& context);

}  // namespace gameproof::lean::evaluation
