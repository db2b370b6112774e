// Between numbers and their digits, by divide and conquer, so that a million digits take a fraction of a second.
//
// A word is cut into a high part and m low digits. In base k the high part's value u counts u * k ^ m. In Fibonacci
// numeration it counts F(m + 1) * u + F(m) * v, where v is its value with each digit one place lower.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <span>

#include "automata/machine/numeration.hpp"

namespace gameproof::automata {
namespace {

/// The work of one product that is as long as `result`.
Work product_work(const Integer& result) {
  constexpr Work longest_by_schoolbook = 200;
  const Work words = result.bit_length() / 128 + 1;
  return arithmetic_work(result) + words * std::min(words, longest_by_schoolbook);
}

/// 1, 2, 3, 5, ..., as far as a word goes.
constexpr auto small_fibonacci_weights = [] {
  std::array<std::int64_t, 91> weights = {1, 2};
  for (std::size_t i = 2; i < weights.size(); ++i) weights[i] = weights[i - 1] + weights[i - 2];
  return weights;
}();

/// The values u and v of some digits. In base k, `lowered` is not used.
struct Reading {
  Integer value;
  Integer lowered;
};

class Converter {
 public:
  Converter(Numeration numeration, Budget& budget) : numeration_(numeration), budget_(budget) {}

  /// Requires zeros in `digits`, and enough of them.
  void write(const Integer& n, std::span<std::uint32_t> digits) {
    if (n.is_small()) return write_word(n.small(), digits);
    const std::size_t low_digits = (digits.size() + 1) / 2;
    const auto [high, low] = cut(n, low_digits);
    write(high, digits.first(digits.size() - low_digits));
    write(low, digits.last(low_digits));
  }

  Reading read(std::span<const std::uint32_t> digits) {
    constexpr std::size_t word_bits = 60;
    if (digits.size() * std::bit_width(numeration_.base - 1) <= word_bits) return read_word(digits);
    const std::size_t low_digits = (digits.size() + 1) / 2;
    const Reading high = read(digits.first(digits.size() - low_digits));
    Reading low = read(digits.last(low_digits));
    if (high.value == 0) return low;
    low.value += shifted(high, low_digits);
    if (numeration_.is_recurrence()) low.lowered += shifted(high, low_digits - 1);
    return low;
  }

 private:
  /// The factors of u and of v in a shift by so many places.
  const Reading& factors(std::size_t places) {
    if (const auto known = factors_.find(places); known != factors_.end()) return known->second;
    Reading found;
    if (numeration_.is_recurrence()) {
      const FibonacciPair pair = fibonacci_pair(places, budget_);
      found = {pair.next, pair.current};
    } else {
      found.value = power(numeration_.base, places);
      budget_.spend(product_work(found.value));
    }
    return factors_[places] = std::move(found);
  }

  Integer shifted(const Reading& high, std::size_t places) {
    const Reading& factor = factors(places);
    Integer result = factor.value * high.value + factor.lowered * high.lowered;
    budget_.spend((numeration_.is_recurrence() ? 2 : 1) * product_work(result));
    return result;
  }

  /// The values of the high part and of the last `places` digits.
  std::pair<Integer, Integer> cut(const Integer& n, std::size_t places) {
    budget_.spend(2 * product_work(n));
    const Reading& factor = factors(places);
    if (!numeration_.is_recurrence()) {
      const Integer high = floor_divide(n, factor.value);
      return {high, n - shifted({high}, places)};
    }
    // The high part is the greatest that fits. Shifted, u is at least (u - 0.18) * phi ^ m, and the Lucas number
    // F(m + 1) + F(m - 1) is all but phi ^ m, so the first try is not too small.
    const Integer lucas = 2 * factor.value - factor.lowered;
    for (Integer high = floor_divide(n + floor_divide(lucas, 4), lucas);; high -= 1) {
      budget_.spend(3 * product_work(n));
      const Integer successor = high + 1;
      const Integer low = n - shifted({high, floor_phi_of(successor) - successor}, places);
      if (low >= 0) return {high, low};
    }
  }

  void write_word(std::int64_t n, std::span<std::uint32_t> digits) {
    budget_.spend(8 * std::min(digits.size(), small_fibonacci_weights.size()));
    if (!numeration_.is_recurrence()) {
      for (auto digit = digits.rbegin(); n > 0; ++digit, n /= numeration_.base)
        *digit = static_cast<std::uint32_t>(n % numeration_.base);
      return;
    }
    for (std::size_t place = std::min(digits.size(), small_fibonacci_weights.size()); place-- > 0;) {
      if (n < small_fibonacci_weights[place]) continue;
      n -= small_fibonacci_weights[place];
      digits[digits.size() - 1 - place] = 1;
    }
  }

  Reading read_word(std::span<const std::uint32_t> digits) {
    budget_.spend(20 + 2 * digits.size());
    std::int64_t value = 0;
    std::int64_t lowered = 0;
    for (const std::uint32_t digit : digits) {
      const std::int64_t before = value;
      value = (numeration_.is_recurrence() ? value + lowered : value * numeration_.base) + digit;
      lowered = before + digit;
    }
    return {value, lowered};
  }

  Numeration numeration_;
  Budget& budget_;
  std::map<std::size_t, Reading> factors_;
};

}  // namespace

Digits digits_of(const Integer& n, Numeration numeration, Budget& budget) {
  GAMEPROOF_REQUIRE(n >= 0);
  const std::size_t bits = n.bit_length();
  if (numeration == binary) {
    budget.spend(5 * bits);
    Digits digits(bits);
    for (std::size_t place = 0; place < bits; ++place) digits[bits - 1 - place] = n.bit(place) ? 1 : 0;
    return digits;
  }
  const double bits_per_digit = std::log2(numeration.is_recurrence() ? std::numbers::phi : numeration.base);
  Digits digits(static_cast<std::size_t>(static_cast<double>(bits) / bits_per_digit) + 2);
  Converter(numeration, budget).write(n, digits);
  digits.erase(digits.begin(), std::ranges::find_if(digits, [](std::uint32_t digit) { return digit != 0; }));
  return digits;
}

Integer value_of(const Digits& digits, Numeration numeration, Budget& budget) {
  return Converter(numeration, budget).read(digits).value;
}

/// By doubling: F(2k) = F(k) * (2 * F(k + 1) - F(k)), and F(2k + 1) = F(k) ^ 2 + F(k + 1) ^ 2.
FibonacciPair fibonacci_pair(const Integer& index, Budget& budget) {
  GAMEPROOF_REQUIRE(index >= 0);
  FibonacciPair pair = {0, 1};
  for (std::size_t place = index.bit_length(); place-- > 0;) {
    const Integer even = pair.current * (2 * pair.next - pair.current);
    const Integer odd = pair.current * pair.current + pair.next * pair.next;
    budget.spend(3 * product_work(odd));
    pair = index.bit(place) ? FibonacciPair{odd, even + odd} : FibonacciPair{even, odd};
  }
  return pair;
}

}  // namespace gameproof::automata
