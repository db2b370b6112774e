// Primes and divisors, exactly.
#pragma once

#include <cstdint>
#include <optional>

#include "core/budget.hpp"
#include "core/integer.hpp"

namespace gameproof::evaluator {

bool is_prime_word(std::int64_t n, Budget& budget);
/// Throws LimitReached for a number that passes every test but lies beyond the bound up to which that is a proof.
bool is_prime(const Integer& n, Budget& budget);

/// The positive divisors of n >= 1, in order. Empty if n resists trial division, or has very many.
std::optional<Values> divisors(const Integer& n, Budget& budget);

}  // namespace gameproof::evaluator
