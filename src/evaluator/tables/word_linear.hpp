// Linear forms on machine words, over numbered slots. Their sizes are held so low that no value in a table overflows.
// They are read from the Linear of ranges/, whose atoms are expressions and whose factors have any size. That one needs
// the interpreter for its value; this one is evaluated for each stretch of a table, by a few unchecked instructions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "evaluator/arithmetic/words.hpp"

namespace gameproof::evaluator::tables {

/// The rules have a shape that no fast path covers. It never leaves this folder.
/// `--trace` shows the reason. While a move is read, the reason calls it "it", and the move's name is put in front.
class Unfit : public std::runtime_error {
 public:
  static constexpr const char* too_large = "a term is too long, or a number too large";

  explicit Unfit(const std::string& reason = too_large) : std::runtime_error(reason) {}
};

inline void require(bool fits, const char* reason = Unfit::too_large) {
  if (!fits) throw Unfit(reason);
}

/// No slot of a Point may exceed this in absolute value.
inline constexpr std::int64_t greatest_value = std::int64_t{1} << 38;

/// The arithmetic throws Unfit where a factor or the constant grows too large.
struct WordLinear {
  std::vector<std::int64_t> factors;  // The last is never 0.
  std::int64_t constant = 0;

  static WordLinear number(std::int64_t value);
  static WordLinear slot(std::size_t slot);

  std::int64_t factor(std::size_t slot) const { return slot < factors.size() ? factors[slot] : 0; }
  bool is_constant() const { return factors.empty(); }
  bool never_falls() const;
  /// Requires a value for each slot with a factor.
  std::int64_t at(const Point& point) const {
    std::int64_t sum = constant;
    for (std::size_t i = 0; i < factors.size(); ++i) sum += factors[i] * point[i];
    return sum;
  }

  friend bool operator==(const WordLinear&, const WordLinear&) = default;
};

WordLinear operator+(WordLinear a, const WordLinear& b);
WordLinear operator+(WordLinear a, std::int64_t b);
WordLinear operator-(const WordLinear& a, const WordLinear& b);
WordLinear operator*(WordLinear a, std::int64_t b);
/// Slot i becomes values[i].
WordLinear substitute(const WordLinear& term, const std::vector<WordLinear>& values);

}  // namespace gameproof::evaluator::tables
