// Whole guesses, for tables that say more than their labels: those with draws, and those with undefined values.
#pragma once

#include <optional>
#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

struct Answer {
  ExprPtr value;    // The condition for losing, or the value.
  ExprPtr winners;  // These two are null unless the sample has_draws.
  ExprPtr draws;
  ExprPtr domain = make_truth(true);  // Where there is a value.
};

/// Whether they state the same. The draws follow from the rest.
bool same(const Answer& one, const Answer& other);
std::size_t size_of(const Answer& answer);

/// The likeliest first.
std::vector<Answer> guess_answers(const Sample& sample, Budget& budget);
/// As fits() for an expression.
std::optional<bool> fits(const Answer& answer, const Sample& sample, Budget& budget);

/// The label 1 where the mover wins. Requires a sample of outcomes.
Sample winners_of(const Sample& sample);
/// A formula for the positions at which the value is defined; null if none was found.
ExprPtr guess_domain(const Sample& sample, Budget& budget);

}  // namespace gameproof::discovery
