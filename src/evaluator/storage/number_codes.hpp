// Integers of any sign and size as 32-bit codes, so that tables and memos keep them as they keep Grundy values.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/integer.hpp"

namespace gameproof::evaluator {

/// A short number is its own code: 0, -1, 1, -2, ... are 0, 1, 2, 3, ... The others are kept here, and numbered.
class NumberCodes {
 public:
  using Code = std::uint32_t;
  static constexpr Code first_long = Code{1} << 31;

  static bool is_short(std::int64_t number) { return number >= -(1 << 30) && number < 1 << 30; }
  static Code short_code(std::int64_t number) { return static_cast<Code>(number < 0 ? -2 * number - 1 : 2 * number); }
  static std::int64_t short_number(Code code) { return std::int64_t{code / 2} ^ -std::int64_t{code % 2}; }

  /// Each call with a long number takes room, and gives a new code.
  Code encode(const Integer& number) {
    if (number.is_small() && is_short(number.small())) return short_code(number.small());
    if (long_.size() >= first_long / 2) throw LimitReached(Limit::Memory, "there are more than 2 ^ 30 large values");
    bytes_ += 2 * sizeof(Integer) + (number.is_small() ? 0 : 64 + number.bit_length() / 8);
    long_.push_back(number);
    return first_long + static_cast<Code>(long_.size() - 1);
  }
  Integer decode(Code code) const { return code < first_long ? Integer(short_number(code)) : long_[code - first_long]; }
  std::size_t bytes() const { return bytes_; }

 private:
  Values long_;
  std::size_t bytes_ = 0;
};

}  // namespace gameproof::evaluator
