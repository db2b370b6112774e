// The inner loops on words, each in a portable form and one for processors with BMI2 and AVX2.
#pragma once

#include <cstddef>
#include <cstdint>

#include "evaluator/storage/bits.hpp"

namespace gameproof::evaluator::tables {

struct Kernels {
  /// Bit i of the `words` words at `sum` gains bit `from` + i of `source`, where that is not below `floor`.
  void (*add_shifted)(Bits* sum, std::size_t words, const Bits* source, std::int64_t from, std::int64_t floor);
  /// Bit i of the `words` words at `bits` becomes bit floor((from + i) / divisor) of `source`, or 0 if that is
  /// negative.
  void (*stretch)(Bits* bits, std::size_t words, const Bits* source, std::int64_t from, std::int64_t divisor);
  /// Bit i of the `words` words at `sum` gains the top bit of bytes[i].
  void (*add_bytes)(Bits* sum, std::size_t words, const std::uint8_t* bytes);
};

const Kernels& portable_kernels();
/// The fastest that this processor runs.
const Kernels& native_kernels();

}  // namespace gameproof::evaluator::tables
