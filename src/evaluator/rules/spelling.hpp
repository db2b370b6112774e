// One way through a move as a formula that can be rewritten, and the steps that rewrite it (spelling_steps.cpp).
#pragma once

#include "evaluator/ranges/analysis.hpp"

namespace gameproof::evaluator {

/// Its options are the values of the outputs and the score, wherever the parameters meet the guards. The guards state
/// the parameters' signs too, so a substitution cannot lose one.
struct Spelling {
  std::size_t scope() const { return width + parameters.size(); }
  bool has_parameter(const Expr& expr) const;

  std::size_t width = 0;  // The slots of the coordinates come before those of the parameters.
  std::vector<Variable> parameters;
  Exprs guards;
  Exprs outputs;
  ExprPtr score;  // May be null.
  bool leaves_heaps = false;
};
using Spellings = std::vector<Spelling>;

/// A step gives spellings that together have the same options, if all their terms are defined. It gives none if it
/// does not apply. Its spelling is simplified, and `box` holds every point that meets the guards.
using SpellingStep = Spellings (*)(const Spelling& spelling, const Box& box, Analysis& symbolic);

/// In the order in which they are to be tried.
std::span<const SpellingStep> spelling_steps();
/// The step from `m` to `n - k`. It only renames values, so it applies where terms are undefined too.
Spellings take_an_amount(const Spelling& spelling, const Box& box, Analysis& symbolic);

}  // namespace gameproof::evaluator
