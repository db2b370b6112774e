// The processor is asked at run time, so one binary serves every x86-64 machine; others take the portable loops.
#include "evaluator/tables/kernels.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <cstring>

#include "evaluator/arithmetic/words.hpp"

namespace gameproof::evaluator::tables {
namespace {

/// The compiler gives this to whatever vector unit the function that it is inlined into may use.
[[gnu::always_inline]] inline void add_shifted_words(Bits* sum, std::size_t words, const Bits* source,
                                                     std::int64_t from, std::int64_t floor) {
  using Four = Bits __attribute__((vector_size(32), aligned(8), may_alias));
  std::size_t i = 0;
  if (from < floor) {
    const std::uint64_t gap = floor - from;
    i = gap / 64;
    if (i >= words) return;
    sum[i++] |= read_bits(source, floor) << (gap % 64);
  }
  const std::uint64_t place = from + 64 * i;
  const Bits* next = source + place / 64;
  const unsigned shift = place % 64;
  for (; i + 4 <= words; i += 4, next += 4) {
    *reinterpret_cast<Four*>(sum + i) |=
        *reinterpret_cast<const Four*>(next) >> shift | *reinterpret_cast<const Four*>(next + 1) << 1 << (63 - shift);
  }
  for (; i < words; ++i, ++next) sum[i] |= read_bits(next, shift);
}

/// Walks over the words of a stretch, keeping the quotient and the remainder of each word's first place.
class Quotients {
 public:
  Quotients(std::int64_t from, std::int64_t divisor)
      : divisor_(divisor),
        quotient_(round_down(from, divisor)),
        remainder_(residue(from, divisor)),
        quotient_step_(64 / divisor),
        remainder_step_(64 % divisor) {}

  Bits source_bits(const Bits* source) const {
    if (quotient_ >= 0) [[likely]] {
      return read_bits(source, quotient_);
    }
    return quotient_ > -64 ? source[0] << -quotient_ : 0;
  }
  /// The place in this word where the quotient first changes; 64 or more if it does not.
  std::int64_t first_change() const { return divisor_ - remainder_; }
  void next_word() {
    quotient_ += quotient_step_;
    remainder_ += remainder_step_;
    if (remainder_ >= divisor_) {
      remainder_ -= divisor_;
      ++quotient_;
    }
  }

 private:
  std::int64_t divisor_;
  std::int64_t quotient_;
  std::int64_t remainder_;
  std::int64_t quotient_step_;
  std::int64_t remainder_step_;
};

void stretch_portably(Bits* bits, std::size_t words, const Bits* source, std::int64_t from, std::int64_t divisor) {
  const Bits run = low_bits(divisor);
  const Bits within_reach = low_bits(round_up<std::int64_t>(63, divisor));
  Quotients walk(from, divisor);
  for (std::size_t i = 0; i < words; ++i, walk.next_word()) {
    const Bits targets = walk.source_bits(source);
    Bits word = (targets & 1U) != 0 ? low_bits(walk.first_change()) : 0;
    for (Bits rest = targets >> 1 & within_reach; rest != 0; rest &= rest - 1) {
      const std::int64_t place = walk.first_change() + __builtin_ctzll(rest) * divisor;
      if (place < 64) word |= run << place;
    }
    bits[i] = word;
  }
}

void add_bytes_portably(Bits* sum, std::size_t words, const std::uint8_t* bytes) {
  for (std::size_t place = 0; place < 64 * words; ++place) {
    sum[place / 64] |= static_cast<Bits>(bytes[place] >> 7) << (place % 64);
  }
}

#ifdef __x86_64__

[[gnu::target("avx2,bmi2")]] void add_shifted_avx2(Bits* sum, std::size_t words, const Bits* source, std::int64_t from,
                                                   std::int64_t floor) {
  add_shifted_words(sum, words, source, from, floor);
}

/// Each source bit is put at the start of its run and at the start of the next: their difference fills the run.
[[gnu::target("bmi2")]] void stretch_bmi2(Bits* bits, std::size_t words, const Bits* source, std::int64_t from,
                                          std::int64_t divisor) {
  Bits multiples = 0;
  for (std::int64_t place = 0; place < 64; place += divisor) multiples |= Bits{1} << place;
  Quotients walk(from, divisor);
  if (64 % divisor == 0 && from >= 0) {
    // Every word has the same remainder, and x86 reads from any byte.
    const Bits changes = walk.first_change() < 64 ? multiples << walk.first_change() : 0;
    const std::uint64_t step = 64 / divisor;
    for (std::uint64_t i = 0, place = from / divisor; i < words; ++i, place += step) {
      Bits targets = 0;
      std::memcpy(&targets, reinterpret_cast<const char*>(source) + place / 8, sizeof(targets));
      targets >>= place % 8;
      bits[i] = _pdep_u64(targets, changes) - _pdep_u64(targets, changes | 1U);
    }
    return;
  }
  for (std::size_t i = 0; i < words; ++i, walk.next_word()) {
    const Bits targets = walk.source_bits(source);
    const Bits changes = walk.first_change() < 64 ? multiples << walk.first_change() : 0;
    bits[i] = _pdep_u64(targets, changes) - _pdep_u64(targets, changes | 1U);
  }
}

[[gnu::target("avx2")]] void add_bytes_avx2(Bits* sum, std::size_t words, const std::uint8_t* bytes) {
  const auto* halves = reinterpret_cast<const __m256i*>(bytes);
  for (std::size_t i = 0; i < words; ++i) {
    const auto low = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(halves + 2 * i)));
    const auto high = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(halves + 2 * i + 1)));
    sum[i] |= low | Bits{high} << 32;
  }
}

#endif

Kernels choose_kernels() {
  Kernels kernels = portable_kernels();
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    kernels.add_shifted = add_shifted_avx2;
    kernels.add_bytes = add_bytes_avx2;
    // These two families run PDEP as microcode, more slowly than the portable loop.
    if (!__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h")) kernels.stretch = stretch_bmi2;
  }
#endif
  return kernels;
}

}  // namespace

const Kernels& portable_kernels() {
  static constexpr Kernels kernels{add_shifted_words, stretch_portably, add_bytes_portably};
  return kernels;
}

const Kernels& native_kernels() {
  static const Kernels kernels = choose_kernels();
  return kernels;
}

}  // namespace gameproof::evaluator::tables
