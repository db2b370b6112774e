// The Miller-Rabin test with the first primes as bases is a proof below the least number that fools them all:
// 3215031751 for four bases, more than 2^64 for twelve, and `proven_bound` for thirteen.
#include "evaluator/arithmetic/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "evaluator/arithmetic/operators.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::array<std::uint64_t, 13> bases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
constexpr std::string_view proven_bound = "3317044064679887385961981";
constexpr std::size_t longest_tested = 8192;  // Bits. One round cannot be interrupted.
constexpr std::int64_t last_trial_divisor = 1 << 20;
constexpr std::size_t most_divisors = 1 << 18;

std::uint64_t multiply_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  if (modulus >> 32 == 0) return a * b % modulus;
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b % modulus);
}

bool passes_round(std::uint64_t n, std::uint64_t base) {
  const int twos = std::countr_zero(n - 1);
  std::uint64_t x = 1;
  for (std::uint64_t exponent = (n - 1) >> twos; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) x = multiply_modulo(x, base, n);
    base = multiply_modulo(base, base, n);
  }
  if (x == 1) return true;
  for (int i = 0; i < twos; ++i, x = multiply_modulo(x, x, n)) {
    if (x == n - 1) return true;
  }
  return false;
}

bool passes_round(const Integer& n, const Integer& base) {
  const Integer last = n - 1;
  const std::size_t twos = multiplicity(last, 2);
  Integer x = power_remainder(base, floor_divide(last, power(2, twos)), n);
  if (x == 1) return true;
  for (std::size_t i = 0; i < twos; ++i, x = floor_remainder(x * x, n)) {
    if (x == last) return true;
  }
  return false;
}

/// Turns the divisors of some m into those of m * prime ^ exponent.
void extend(Values& found, const Integer& prime, std::size_t exponent) {
  const std::size_t before = found.size();
  for (std::size_t i = 0; i < before * exponent; ++i) found.push_back(found[i] * prime);
}

}  // namespace

bool is_prime_word(std::int64_t n, Budget& budget) {
  if (n < 2) return false;
  const auto number = static_cast<std::uint64_t>(n);
  budget.spend(10);
  for (const std::uint64_t prime : bases) {
    if (number % prime == 0) return number == prime;
  }
  if (n < 43 * 43) return true;
  const std::size_t rounds = n < 3'215'031'751 ? 4 : 12;
  for (std::size_t i = 0; i < rounds; ++i) {
    budget.spend(5 * static_cast<Work>(std::bit_width(number)));
    if (!passes_round(number, bases[i])) return false;
  }
  return true;
}

bool is_prime(const Integer& n, Budget& budget) {
  if (n.is_small()) return is_prime_word(n.small(), budget);
  if (n.sign() < 0) return false;
  for (const std::uint64_t prime : bases) {
    budget.spend(60 + 2 * words(n));
    if (floor_remainder(n, prime) == 0) return false;
  }
  if (n.bit_length() <= longest_tested) {
    for (const std::uint64_t base : bases) {
      budget.spend(n.bit_length() * (20 + words(n) * words(n)));
      if (!passes_round(n, base)) return false;
    }
  }
  if (n < Integer::parse(proven_bound).value()) return true;
  throw LimitReached(Limit::Size, "is_prime cannot be sure that a number above 3 * 10 ^ 24 is prime");
}

std::optional<Values> divisors(const Integer& n, Budget& budget) {
  GAMEPROOF_REQUIRE(n >= 1);
  Values found = {1};
  Integer rest = n;
  for (std::int64_t trial = 2; rest >= trial * trial; trial += trial == 2 ? 1 : 2) {
    if (trial > last_trial_divisor / static_cast<std::int64_t>(words(rest) * words(rest))) {
      if (!rest.is_small() || !is_prime_word(rest.small(), budget)) return std::nullopt;
      break;
    }
    budget.spend(rest.is_small() ? 6 : 60 + 2 * words(rest));
    if (floor_remainder(rest, trial) != 0) continue;
    const std::size_t exponent = multiplicity(rest, trial);
    if (found.size() * (exponent + 1) > most_divisors / words(n)) return std::nullopt;
    extend(found, trial, exponent);
    rest = floor_divide(rest, power(trial, exponent));
  }
  if (rest > 1) extend(found, rest, 1);
  budget.spend(found.size() * (n.is_small() ? 20 : 200 + words(n)));
  std::ranges::sort(found);
  return found;
}

}  // namespace gameproof::evaluator
