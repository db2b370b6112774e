// The slow path of Integer: numbers beyond a machine word, through Boost.Multiprecision over GMP.
#include "core/integer.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <boost/multiprecision/gmp.hpp>
#include <climits>
#include <numeric>

#include "core/box.hpp"
#include "core/errors.hpp"
#include "core/gmp_reserve.hpp"
#include "core/limits.hpp"
#include "core/list.hpp"
#include "core/text.hpp"

namespace gameproof {
namespace {

using Number = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

[[noreturn]] void refuse_size() {
  throw LimitReached(Limit::Size, "a number would have more than " + std::to_string(limits::integer_bits) + " bits");
}

void require(bool condition, const char* operation) {
  if (!condition) throw InternalFault(std::string(operation) + " was applied outside its range");
}

std::uint64_t unsigned_magnitude(std::int64_t word) {
  return word < 0 ? 0 - static_cast<std::uint64_t>(word) : static_cast<std::uint64_t>(word);
}

}  // namespace

struct Integer::Big : Integer::Box {
  explicit Big(Number value) : Box(false), number(std::move(value)) {}

  /// Requires a value that is not small.
  static const Number& of(const Integer& n) {
    if (n.big_->is_list) throw InternalFault("a list was taken for a number");
    return static_cast<const Big*>(n.big_)->number;
  }

  static Integer wrap(Number number) {
    const mpz_t& raw = number.backend().data();
    if (mpz_fits_slong_p(raw) != 0) return mpz_get_si(raw);
    if (mpz_sizeinbase(raw, 2) > limits::integer_bits) refuse_size();
    Integer result = number.sign();
    result.big_ = new Big(std::move(number));
    return result;
  }

  static std::size_t bytes(const Integer& n) {
    return sizeof(mp_limb_t) * (n.is_small() ? 1 : mpz_size(of(n).backend().data()));
  }

  /// The value as a Boost number, which lives in `scratch` if it is small.
  static const Number& view(const Integer& n, Number& scratch) {
    if (!n.is_small()) return of(n);
    scratch = n.word_;
    return scratch;
  }

  Number number;
};

namespace {

/// Modular powers keep a table of up to 512 residues, far more scratch space than other operations need.
constexpr std::size_t modular_power_factor = 64;

template <typename Operation>
auto with_numbers(const Integer& a, const Integer& b, Operation operation) {
  reserve_for_gmp(Integer::Big::bytes(a) + Integer::Big::bytes(b));
  thread_local Number left;
  thread_local Number right;
  return operation(Integer::Big::view(a, left), Integer::Big::view(b, right));
}

/// For what Boost leaves to its back end: floor division, and counting bits and factors.
Integer apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const Integer& a, const Integer& b) {
  return with_numbers(a, b, [&](const Number& x, const Number& y) {
    Number result;
    operation(result.backend().data(), x.backend().data(), y.backend().data());
    return Integer::Big::wrap(std::move(result));
  });
}

}  // namespace

void Integer::retain() const { big_->owners.fetch_add(1, std::memory_order_relaxed); }

void Integer::release() const {
  if (big_->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  if (big_->is_list) {
    delete static_cast<const ListBox*>(big_);
  } else {
    delete static_cast<const Big*>(big_);
  }
}

bool Integer::holds_list() const { return big_->is_list; }

Integer Integer::from_unsigned(std::uint64_t value) {
  reserve_for_gmp(sizeof value);
  return Big::wrap(Number(value));
}

std::optional<Integer> Integer::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  // Boost reads a leading zero as octal.
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  if (text.size() > limits::integer_bits / 3) refuse_size();
  reserve_for_gmp(text.size() / 2);  // A byte holds more than two digits.
  const Number number{std::string(text)};
  return Big::wrap(negative ? -number : number);
}

std::string Integer::to_string() const {
  if (is_small()) return std::to_string(word_);
  if (is_list()) return List::unboxed(*this).to_string();
  reserve_for_gmp(Big::bytes(*this));
  return Big::of(*this).str();
}

std::size_t Integer::bit_length() const {
  return is_small() ? std::bit_width(unsigned_magnitude(word_)) : mpz_sizeinbase(Big::of(*this).backend().data(), 2);
}

bool Integer::bit(std::size_t place) const {
  if (is_small()) return place < 64 && (unsigned_magnitude(word_) >> place & 1) != 0;
  const auto limb = mpz_getlimbn(Big::of(*this).backend().data(), static_cast<mp_size_t>(place / GMP_NUMB_BITS));
  return (limb >> place % GMP_NUMB_BITS & 1) != 0;
}

std::size_t Integer::big_hash() const {
  if (is_list()) return List::unboxed(*this).hash();
  const mpz_t& raw = Big::of(*this).backend().data();
  const std::string_view bytes(reinterpret_cast<const char*>(mpz_limbs_read(raw)), mpz_size(raw) * sizeof(mp_limb_t));
  return std::hash<std::string_view>()(bytes) + static_cast<std::size_t>(word_);
}

Integer Integer::big_add(const Integer& a, const Integer& b) { return Big::wrap(with_numbers(a, b, std::plus())); }

Integer Integer::big_subtract(const Integer& a, const Integer& b) {
  return Big::wrap(with_numbers(a, b, std::minus()));
}

Integer Integer::big_multiply(const Integer& a, const Integer& b) {
  return Big::wrap(with_numbers(a, b, std::multiplies()));
}

int Integer::big_compare(const Integer& a, const Integer& b) {
  if (a.is_list() || b.is_list()) {
    const std::strong_ordering order = List::unboxed(a) <=> List::unboxed(b);
    return static_cast<int>(order > 0) - static_cast<int>(order < 0);
  }
  if (a.is_small()) return -b.sign();
  if (b.is_small()) return a.sign();
  return Big::of(a).compare(Big::of(b));
}

Integer floor_divide(const Integer& dividend, const Integer& divisor) {
  require(divisor.sign() > 0, "division");
  if (!dividend.is_small() || !divisor.is_small()) return apply(mpz_fdiv_q, dividend, divisor);
  return dividend.small() / divisor.small() - (dividend.small() % divisor.small() < 0 ? 1 : 0);
}

Integer ceil_divide(const Integer& dividend, const Integer& divisor) {
  require(divisor.sign() > 0, "division");
  if (!dividend.is_small() || !divisor.is_small()) return apply(mpz_cdiv_q, dividend, divisor);
  return dividend.small() / divisor.small() + (dividend.small() % divisor.small() > 0 ? 1 : 0);
}

Integer floor_remainder(const Integer& dividend, const Integer& divisor) {
  require(divisor.sign() > 0, "remainder");
  if (!dividend.is_small() || !divisor.is_small()) return apply(mpz_fdiv_r, dividend, divisor);
  const std::int64_t remainder = dividend.small() % divisor.small();
  return remainder < 0 ? remainder + divisor.small() : remainder;
}

Integer abs(const Integer& n) { return n.sign() < 0 ? -n : n; }

Integer gcd(const Integer& a, const Integer& b) {
  if (a.is_small() && b.is_small()) return std::gcd(unsigned_magnitude(a.small()), unsigned_magnitude(b.small()));
  return apply(mpz_gcd, a, b);
}

Integer power(const Integer& base, const Integer& exponent) {
  require(exponent.sign() >= 0, "power");
  if (exponent == 0) return 1;
  if (base == -1) return exponent.bit(0) ? -1 : 1;
  if (base == 0 || base == 1) return base;
  if (exponent * (base.bit_length() - 1) > limits::integer_bits) refuse_size();
  const auto count = static_cast<unsigned>(exponent.small());
  if (base.bit_length() * count < 64) {
    std::int64_t result = 1;
    for (unsigned factor = 0; factor < count; ++factor) result *= base.small();
    return result;
  }
  reserve_for_gmp(base.bit_length() * count / CHAR_BIT);
  Number scratch;
  return Integer::Big::wrap(boost::multiprecision::pow(Integer::Big::view(base, scratch), count));
}

Integer power_remainder(const Integer& a, const Integer& exponent, const Integer& modulus) {
  require(a.sign() > 0 && exponent.sign() >= 0 && modulus.sign() > 0, "modular power");
  reserve_for_gmp(modular_power_factor * Integer::Big::bytes(modulus));
  Number scratch;
  return with_numbers(a, exponent, [&](const Number& x, const Number& y) {
    return Integer::Big::wrap(boost::multiprecision::powm(x, y, Integer::Big::view(modulus, scratch)));
  });
}

Integer isqrt(const Integer& n) {
  require(n.sign() >= 0, "isqrt");
  reserve_for_gmp(Integer::Big::bytes(n));
  thread_local Number scratch;
  return Integer::Big::wrap(boost::multiprecision::sqrt(Integer::Big::view(n, scratch)));
}

Integer bit_and(const Integer& a, const Integer& b) {
  require(a.sign() >= 0 && b.sign() >= 0, "bit_and");
  return a.is_small() && b.is_small() ? Integer(a.small() & b.small()) : apply(mpz_and, a, b);
}

Integer bit_or(const Integer& a, const Integer& b) {
  require(a.sign() >= 0 && b.sign() >= 0, "bit_or");
  return a.is_small() && b.is_small() ? Integer(a.small() | b.small()) : apply(mpz_ior, a, b);
}

Integer bit_xor(const Integer& a, const Integer& b) {
  require(a.sign() >= 0 && b.sign() >= 0, "xor");
  return a.is_small() && b.is_small() ? Integer(a.small() ^ b.small()) : apply(mpz_xor, a, b);
}

std::size_t popcount(const Integer& n) {
  require(n.sign() >= 0, "popcount");
  if (n.is_small()) return std::popcount(static_cast<std::uint64_t>(n.small()));
  Number scratch;
  return mpz_popcount(Integer::Big::view(n, scratch).backend().data());
}

std::size_t multiplicity(const Integer& n, const Integer& factor) {
  require(n.sign() > 0 && factor >= 2, "ctz");
  if (n.is_small() && factor.is_small()) {
    std::size_t count = 0;
    for (std::int64_t rest = n.small(); rest % factor.small() == 0; rest /= factor.small()) ++count;
    return count;
  }
  return with_numbers(n, factor, [](const Number& x, const Number& y) {
    Number rest;
    return mpz_remove(rest.backend().data(), x.backend().data(), y.backend().data());
  });
}

std::string to_string(const Values& values) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), &Integer::to_string);
  return values.size() == 1 ? texts[0] : "(" + joined(texts) + ")";
}

Integer magnitude(const Values& values) {
  Integer greatest;
  for (const Integer& value : values) {
    greatest = std::max(greatest, value.is_list() ? List::unboxed(value).size() : abs(value));
  }
  return greatest;
}

bool comes_before(const Values& a, const Values& b) {
  const auto order = magnitude(a) <=> magnitude(b);
  return order != 0 ? order < 0 : a < b;
}

}  // namespace gameproof
