// Between numbers and their digits, by divide and conquer, so that a million digits take a fraction of a second.
//
// A word is cut into a high part and m low digits. In base k the high part's value counts k ^ m times. In a recurrence
// the high part is read as a pair (x, y), as in running_sum.hpp, and m zeros take that to
// (U(m + 1) * x + q * U(m) * y, U(m) * x + q * U(m - 1) * y), where U is the sequence 0, 1, p, ... of the recurrence.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "automata/machine/numeration.hpp"

namespace gameproof::automata {
namespace {

/// The work of one product that is as long as `result`.
Work product_work(const Integer& result) {
  constexpr Work longest_by_schoolbook = 200;
  const Work words = result.bit_length() / 128 + 1;
  return arithmetic_work(result) + words * std::min(words, longest_by_schoolbook);
}

/// U(index) and U(index + 1), by doubling: U(2k) = U(k) * (2 * U(k + 1) - p * U(k)), and
/// U(2k + 1) = U(k + 1) ^ 2 + q * U(k) ^ 2.
FibonacciPair sequence_pair(const Integer& index, Numeration numeration, Budget& budget) {
  GAMEPROOF_REQUIRE(index >= 0);
  FibonacciPair pair = {0, 1};
  for (std::size_t place = index.bit_length(); place-- > 0;) {
    const Integer even = pair.current * (2 * pair.next - numeration.p * pair.current);
    const Integer odd = numeration.q * pair.current * pair.current + pair.next * pair.next;
    budget.spend(3 * product_work(odd));
    pair = index.bit(place) ? FibonacciPair{odd, numeration.p * odd + numeration.q * even} : FibonacciPair{even, odd};
  }
  return pair;
}

/// What some digits add up to. In base k, y is 0.
struct Reading {
  Integer x;
  Integer y;

  Integer value() const { return x + y; }
  Reading operator+(const Reading& other) const { return {x + other.x, y + other.y}; }
  Reading operator-(const Reading& other) const { return {x - other.x, y - other.y}; }
};

using Span = std::span<std::uint32_t>;

class Converter {
 public:
  Converter(Numeration numeration, Budget& budget) : numeration_(numeration), budget_(budget) {}

  /// Gives what read() would then give. Requires zeros in `digits`, and enough of them.
  Reading write(const Integer& n, Span digits) {
    if (n.is_small()) return write_word(n.small(), digits);
    const std::size_t low_digits = (digits.size() + 1) / 2;
    const Reading high = write_high(n, digits.first(digits.size() - low_digits), low_digits);
    return high + write(n - high.value(), digits.last(low_digits));
  }

  Reading read(std::span<const std::uint32_t> digits) {
    constexpr std::size_t word_bits = 60;
    if (digits.size() * std::bit_width(numeration_.base - 1) <= word_bits) {
      budget_.spend(20 + 2 * digits.size());
      return add_up(digits);
    }
    const std::size_t low_digits = (digits.size() + 1) / 2;
    const Reading high = read(digits.first(digits.size() - low_digits));
    Reading low = read(digits.last(low_digits));
    if (high.x == 0) return low;
    return low + shifted(high, low_digits);
  }

 private:
  /// The reading of a digit 1 and so many zeros.
  const Reading& unit(std::size_t places) {
    if (const auto known = units_.find(places); known != units_.end()) return known->second;
    Reading found;
    if (numeration_.is_recurrence()) {
      const FibonacciPair pair = sequence_pair(places, numeration_, budget_);
      found = {pair.next, pair.current};
    } else {
      found.x = power(numeration_.base, places);
      budget_.spend(product_work(found.x));
    }
    return units_[places] = std::move(found);
  }

  Reading shifted(const Reading& high, std::size_t places) {
    const Reading& factor = unit(places);
    const Integer xs = factor.x * high.x;
    budget_.spend((numeration_.is_recurrence() ? 3 : 1) * product_work(xs));
    if (!numeration_.is_recurrence()) return {xs};
    const Integer ys = factor.y * high.y;
    const Integer mixed = factor.value() * high.value() - xs - ys;
    return {xs + numeration_.q * ys, mixed - numeration_.p * ys};
  }

  /// Writes the digits of n that come before the last `places`, and gives their reading in those places.
  Reading write_high(const Integer& n, Span digits, std::size_t places) {
    budget_.spend(2 * product_work(n));
    const Reading& factor = unit(places);
    if (!numeration_.is_recurrence()) return shifted(write(floor_divide(n, factor.x), digits), places);
    // The high part is the greatest that fits. With the roots b and c of running_sum.cpp, a shift by m makes h at least
    // (h - 1) * b ^ m, and the Lucas number b ^ m + c ^ m is all but b ^ m. So the first try is not too small.
    const Integer lucas = 2 * factor.x - numeration_.p * factor.y;
    Reading high = write(std::min(floor_divide(n, lucas) + 2, unit(digits.size()).value() - 1), digits);
    if (context_after(digits) == DigitContext::Ended) {
      --digits.back();
      high.x -= 1;
    }
    high = shifted(high, places);
    while (high.value() > n) high = high - shifted(step_back(digits), places);
    return high;
  }

  DigitContext context_after(Span digits) const {
    DigitContext context = DigitContext::Free;
    for (const std::uint32_t digit : digits) context = after_digit(numeration_, context, digit);
    return context;
  }

  /// Changes `digits` into the last word before them that a zero may follow, and gives the difference.
  Reading step_back(Span digits) {
    const auto zeros = std::find_if(digits.rbegin(), digits.rend(), std::identity()) - digits.rbegin();
    const Span changed = digits.last(zeros + 1);
    const Reading before = read(changed);
    --changed[0];
    DigitContext context = DigitContext::Free;
    for (std::uint32_t& digit : changed.subspan(1)) {
      digit = numeration_.base - 1;
      while (after_digit(numeration_, after_digit(numeration_, context, digit), 0) == DigitContext::Invalid) --digit;
      context = after_digit(numeration_, context, digit);
    }
    return before - read(changed);
  }

  Reading write_word(std::int64_t n, Span digits) {
    constexpr std::size_t longest = 91;  // In Fibonacci numeration, whose places grow most slowly.
    budget_.spend(8 * std::min(digits.size(), longest));
    if (!numeration_.is_recurrence()) {
      auto digit = digits.rbegin();
      for (std::int64_t rest = n; rest > 0; rest /= numeration_.base)
        *digit++ = static_cast<std::uint32_t>(rest % numeration_.base);
      return {n};
    }
    __extension__ using Wide = __int128;
    std::array<std::int64_t, longest> weights = {1};
    std::size_t length = 1;
    for (Wide next = numeration_.base; next <= n; ++length) {
      weights[length] = static_cast<std::int64_t>(next);
      next = numeration_.p * next + Wide{numeration_.q} * weights[length - 1];
    }
    for (std::size_t place = length; place-- > 0;) {
      if (n < weights[place]) continue;
      digits[digits.size() - 1 - place] = static_cast<std::uint32_t>(n / weights[place]);
      n %= weights[place];
    }
    return add_up(digits.last(std::min(length, digits.size())));
  }

  /// Requires a value that fits a word.
  Reading add_up(std::span<const std::uint32_t> digits) const {
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const std::uint32_t digit : digits) {
      if (numeration_.is_recurrence()) {
        y = std::exchange(x, numeration_.p * x + numeration_.q * y + digit);
      } else {
        x = x * numeration_.base + digit;
      }
    }
    return {x, y};
  }

  Numeration numeration_;
  Budget& budget_;
  std::map<std::size_t, Reading> units_;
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
  const double bits_per_digit = std::log2(growth_rate(numeration));
  Digits digits(static_cast<std::size_t>(static_cast<double>(bits) / bits_per_digit) + 2);
  Converter(numeration, budget).write(n, digits);
  digits.erase(digits.begin(), std::ranges::find_if(digits, [](std::uint32_t digit) { return digit != 0; }));
  return digits;
}

Integer value_of(const Digits& digits, Numeration numeration, Budget& budget) {
  return Converter(numeration, budget).read(digits).value();
}

FibonacciPair fibonacci_pair(const Integer& index, Budget& budget) { return sequence_pair(index, fibonacci, budget); }

}  // namespace gameproof::automata
