// The strict operators on machine words. Each is a lambda, so that its node has the arithmetic inline.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "evaluator/arithmetic/primes.hpp"
#include "evaluator/compiled/code.hpp"
#include "evaluator/ranges/simplifier.hpp"

namespace gameproof::evaluator {
namespace {

using Unsigned = std::uint64_t;
constexpr Word lowest = std::numeric_limits<Word>::min();
constexpr Word highest = std::numeric_limits<Word>::max();
constexpr Work node_work = 2;

template <typename Function>
class Unary final : public Node {
 public:
  Unary(Operand a, Function function) : a_(std::move(a)), function_(std::move(function)) {}
  Word run(Word* slots, Machine& machine) const override { return function_(a_.get(slots, machine), machine); }
  void run_block(const Block& block, Column& values, Machine& machine) const override {
    a_.get_block(block, values, machine);
    // A copy cannot be changed by the stores, and so stays in registers.
    const std::conditional_t<std::is_trivially_copyable_v<Function>, Function, const Function&> function = function_;
    for_each_lane(block, [&](std::size_t i) { values[i] = function(values[i], machine); });
  }

 private:
  Operand a_;
  Function function_;
};

template <typename Function>
class Binary final : public Node {
 public:
  Binary(Operand a, Operand b, Function function) : a_(std::move(a)), b_(std::move(b)), function_(function) {}
  Word run(Word* slots, Machine& machine) const override {
    const Word a = a_.get(slots, machine);
    return function_(a, b_.get(slots, machine), machine);
  }
  void run_block(const Block& block, Column& values, Machine& machine) const override {
    Column second;
    a_.get_block(block, values, machine);
    b_.get_block(block, second, machine);
    for_each_lane(block, [&](std::size_t i) { values[i] = function_(values[i], second[i], machine); });
  }

 private:
  Operand a_;
  Operand b_;
  Function function_;
};

template <Work Cost = node_work, typename Function>
Operand unary(const Operand& a, Function function) {
  return Operand::of<Unary<Function>>(a.work + Cost, a, std::move(function));
}

template <Work Cost = node_work, typename Function>
Operand binary(const Operand& a, const Operand& b, Function function) {
  return Operand::of<Binary<Function>>(a.work + b.work + Cost, a, b, function);
}

/// As a balanced tree, so that a long list gives no deep one.
template <typename Function>
Operand fold(std::span<const Operand> args, Function function) {
  if (args.size() == 1) return args[0];
  return binary(fold(args.first(args.size() / 2), function), fold(args.subspan(args.size() / 2), function), function);
}

/// A function of one number that is at least `least`.
template <Work Cost = node_work, typename Function>
Operand unary_from(Word least, const Operand& a, Function function) {
  return unary<Cost>(a, [=](Word x, Machine& m) { return x < least ? m.give_up() : static_cast<Word>(function(x)); });
}

Word add(Word a, Word b, Machine& m) { return __builtin_add_overflow(a, b, &a) ? m.give_up() : a; }
Word multiply(Word a, Word b, Machine& m) { return __builtin_mul_overflow(a, b, &a) ? m.give_up() : a; }
Word absolute(Word a, Machine& m) { return a == lowest ? m.give_up() : std::abs(a); }

/// Divides first, so that the product overflows only if the result does.
Word least_common_multiple(Word a, Word b, Machine& m) {
  if (a == 0 || b == 0) return 0;
  if (a == lowest || b == lowest) return m.give_up();
  return multiply(std::abs(a) / std::gcd(a, b), std::abs(b), m);
}

Word square_root(Word n) {
  auto root = static_cast<Word>(__builtin_sqrt(static_cast<double>(n)));
  if (n >> 52 == 0) return root;  // A double holds n, and no root is rounded up to a whole number.
  while (static_cast<Unsigned>(root) * root > static_cast<Unsigned>(n)) --root;
  while (static_cast<Unsigned>(root + 1) * (root + 1) <= static_cast<Unsigned>(n)) ++root;
  return root;
}

Word raise(Word base, Word exponent, Machine& m) {
  if (exponent < 0) return m.give_up();
  if (base == 2) return exponent < 63 ? Word{1} << exponent : m.give_up();
  Word result = 1;
  for (; exponent > 1; exponent >>= 1) {
    if ((exponent & 1) != 0) result = multiply(result, base, m);
    base = multiply(base, base, m);
  }
  return exponent == 0 ? result : multiply(result, base, m);
}

constexpr auto fibonacci = [] {
  std::array<Word, 93> terms = {0, 1};
  for (std::size_t i = 2; i < terms.size(); ++i) terms[i] = terms[i - 1] + terms[i - 2];
  return terms;
}();

Word least_fibonacci(Word n) {
  auto term = std::ranges::upper_bound(fibonacci, n) - 1;
  for (; *term != n; --term) n -= *term < n ? *term : 0;
  return n;
}

Word floor_phi(Word n, Machine& m) { return n < 0 || n >> 30 != 0 ? m.give_up() : (n + square_root(5 * n * n)) / 2; }
Word floor_root(Word n, Word c, Machine& m) {
  Word square = 0;
  if (__builtin_mul_overflow(n, n, &square) || __builtin_mul_overflow(square, c, &square)) return m.give_up();
  return n >= 0 ? square_root(square) : -square_root(square) - 1;
}
Word fibonacci_at(Word i, Machine& m) {
  return static_cast<Unsigned>(i) < fibonacci.size() ? fibonacci[i] : m.give_up();
}
bool divides(Word d, Word n) { return d == -1 || (d != 0 && n % d == 0); }

/// Division by a constant: a shift for a power of two, and a multiplication for numbers of 32 bits.
class Divisor {
 public:
  explicit Divisor(Word value) : value_(value), reciprocal_(~Unsigned{0} / static_cast<Unsigned>(value) + 1) {
    GAMEPROOF_REQUIRE(value >= 2);
  }
  Word divide(Word n) const {
    if (static_cast<Unsigned>(n | value_) >> 32 != 0) return round_down(n, value_);
    return static_cast<Word>(static_cast<__uint128_t>(reciprocal_) * static_cast<Unsigned>(n) >> 64);
  }
  Word rest(Word n) const {
    return static_cast<Word>(static_cast<Unsigned>(n) - static_cast<Unsigned>(divide(n)) * value_);
  }
  /// Removes the zeros at the end of n >= 1, and counts them.
  Word strip_zeros(Word& n) const {
    Word zeros = 0;
    for (; rest(n) == 0; n = divide(n)) ++zeros;
    return zeros;
  }
  bool has_power(Word n) const {
    if (n > 0) strip_zeros(n);
    return n == 1;
  }
  Word digit(Word n, Word place) const {
    for (; place > 0 && n > 0; --place) n = divide(n);
    return rest(n);
  }

 private:
  Word value_;
  Unsigned reciprocal_;
};

/// `a` times `scale`, plus `offset`.
Operand affine(const Operand& a, Word scale, Word offset) {
  Operand result = a;
  if (!__builtin_mul_overflow(a.scale, scale, &result.scale) &&
      !__builtin_mul_overflow(a.offset, scale, &result.offset) &&
      !__builtin_add_overflow(result.offset, offset, &result.offset)) {
    return result;
  }
  return unary(a, [=](Word x, Machine& m) { return add(multiply(x, scale, m), offset, m); });
}

Operand compile_remainder(const Operand& a, const Operand& b) {
  if (!b.is_constant() || b.offset <= 0) {
    return binary<5>(a, b, [](Word x, Word d, Machine& m) { return d <= 0 ? m.give_up() : residue(x, d); });
  }
  if (std::has_single_bit<Unsigned>(b.offset))
    return unary(a, [mask = b.offset - 1](Word x, Machine&) { return x & mask; });
  return unary<3>(a, [divisor = Divisor(b.offset)](Word x, Machine&) { return divisor.rest(x); });
}

Operand compile_quotient(const Operand& a, const Operand& b) {
  if (!b.is_constant() || b.offset <= 0) {
    return binary<5>(a, b, [](Word x, Word d, Machine& m) { return d <= 0 ? m.give_up() : round_down(x, d); });
  }
  const int shift = std::countr_zero<Unsigned>(b.offset);
  if (b.offset >> shift == 1) return unary(a, [shift](Word x, Machine&) { return x >> shift; });
  return unary<3>(a, [divisor = Divisor(b.offset)](Word x, Machine&) { return divisor.divide(x); });
}

Operand compile_ctz(const Operand& a, Word base) {
  if (base == 2) return unary_from(1, a, [](Word n) { return std::countr_zero<Unsigned>(n); });
  return unary_from<8>(1, a, [divisor = Divisor(base)](Word n) { return divisor.strip_zeros(n); });
}

Operand compile_digit_total(const Operand& a, Word base, bool is_sum) {
  const auto total = [divisor = Divisor(base), is_sum](Word n) {
    Word sum = 0;
    for (; n > 0; n = divisor.divide(n)) sum += is_sum ? divisor.rest(n) : 1;
    return sum;
  };
  return base < 8 ? unary_from<25>(0, a, total) : unary_from<12>(0, a, total);
}

/// Gathers the constants of a sum or product, so that they need no node.
template <typename Function>
Operand gather(Op op, Operands args, Function function) {
  const auto constant = std::ranges::find_if(args, &Operand::is_constant);
  if (constant == args.end() || args.size() == 1) return fold(args, function);
  const Word value = constant->offset;
  args.erase(constant);
  return op == Op::Add ? affine(fold(args, function), 1, value) : affine(fold(args, function), value, 0);
}

/// Whether `a` lies in first .. last, which may be numbers of any size.
Operand within(const Operand& a, const Integer& first, const Integer& last) {
  if (first > last || first > highest || last < lowest) return affine(a, 0, 0);
  const auto low = static_cast<Unsigned>(std::max(first, Integer(lowest)).small());
  const Unsigned width = static_cast<Unsigned>(std::min(last, Integer(highest)).small()) - low;
  return unary(a, [=](Word x, Machine&) { return static_cast<Word>(static_cast<Unsigned>(x) - low <= width); });
}

Operand negated(const Operand& test) { return affine(test, -1, 1); }

/// These two compare arguments of `expr`, which are looked at only to see whether one is a number.
Operand equal(const Expr& expr, const Operands& args) {
  for (const std::size_t side : {1, 0}) {
    if (expr.args[side]->op == Op::Number)
      return within(args[1 - side], expr.args[side]->value, expr.args[side]->value);
  }
  return binary(args[0], args[1], [](Word x, Word y, Machine&) -> Word { return x == y; });
}

Operand at_most(const Expr& expr, const Operands& args, std::size_t smaller, std::size_t larger) {
  if (expr.args[larger]->op == Op::Number) return within(args[smaller], lowest, expr.args[larger]->value);
  if (expr.args[smaller]->op == Op::Number) return within(args[larger], expr.args[smaller]->value, highest);
  return binary(args[smaller], args[larger], [](Word x, Word y, Machine&) -> Word { return x <= y; });
}

/// Whether the first `width` operands equal some later run of as many.
Word is_member(const Operands& operands, std::size_t width, Word* slots, Machine& machine) {
  Frame subject;
  for (std::size_t i = 0; i < width; ++i) subject[i] = operands[i].get(slots, machine);
  bool is_found = false;
  for (std::size_t first = width; first < operands.size(); first += width) {
    bool matches = true;
    for (std::size_t i = 0; i < width; ++i) matches &= operands[first + i].get(slots, machine) == subject[i];
    is_found |= matches;
  }
  return static_cast<Word>(is_found);
}

Operand compile_range(const Expr& expr, const Operands& args) {
  const Expr& first = *expr.args[1];
  const Expr& last = *expr.args[2];
  if (first.op == Op::Number && last.op == Op::Number) return within(args[0], first.value, last.value);
  return binary(at_most(expr, args, 1, 0), at_most(expr, args, 0, 2), [](Word x, Word y, Machine&) { return x & y; });
}

}  // namespace

Operand compile_set(const Expr& expr, Operands args) {
  if (!is_sorted_set(expr)) {
    const std::size_t width = args.size() / expr.args.size();
    const Work work = total_work(args) + args.size() + node_work;
    if (width > Frame().size()) return impossible();
    return operand_from(
        work, [all = std::move(args), width](Word* slots, Machine& m) { return is_member(all, width, slots, m); });
  }
  std::vector<Word> members;
  for (const ExprPtr& member : std::span(expr.args).subspan(1)) {
    if (member->value.is_small()) members.push_back(member->value.small());
  }
  if (members.empty() || members.front() < 0 || members.back() >= 64) {
    const Work work = node_work + std::bit_width(members.size());
    Operand search = unary(args[0], [sorted = std::move(members)](Word x, Machine&) -> Word {
      return std::ranges::binary_search(sorted, x);
    });
    search.work += work;
    return search;
  }
  Unsigned bits = 0;
  for (const Word member : members) bits |= Unsigned{1} << member;
  return unary(args[0], [bits](Word x, Machine&) -> Word { return static_cast<Unsigned>(x) < 64 ? bits >> x & 1 : 0; });
}

Operand impossible() {
  return unary(Operand::constant(0), [](Word, Machine& m) { return m.give_up(); });
}

Operand compile_operator(const Expr& expr, Operands args) {
  const Operand a = args[0];
  const Operand b = args[args.size() > 1 ? 1 : 0];
  if (operator_of(expr.op).base != Base::None && !args.back().is_constant()) return impossible();  // It is no word.
  const Word base = args.back().offset;
  switch (expr.op) {
    case Op::Negate: return affine(a, -1, 0);
    case Op::Add: return gather(Op::Add, std::move(args), [](Word x, Word y, Machine& m) { return add(x, y, m); });
    case Op::Multiply:
      return gather(Op::Multiply, std::move(args), [](Word x, Word y, Machine& m) { return multiply(x, y, m); });
    case Op::Remainder: return compile_remainder(a, b);
    case Op::FloorDivide: return compile_quotient(a, b);
    case Op::CeilDivide: return affine(compile_quotient(affine(a, -1, 0), b), -1, 0);
    case Op::Power: return binary<4>(a, b, [](Word x, Word y, Machine& m) { return raise(x, y, m); });
    case Op::Abs: return unary(a, [](Word x, Machine& m) { return absolute(x, m); });
    case Op::Min: return fold(args, [](Word x, Word y, Machine&) { return std::min(x, y); });
    case Op::Max: return fold(args, [](Word x, Word y, Machine&) { return std::max(x, y); });
    case Op::Isqrt: return unary_from<4>(0, a, [](Word n) { return square_root(n); });
    case Op::Gcd:
      return binary<30>(a, b, [](Word x, Word y, Machine& m) { return std::gcd(absolute(x, m), absolute(y, m)); });
    case Op::Lcm: return binary<35>(a, b, [](Word x, Word y, Machine& m) { return least_common_multiple(x, y, m); });
    case Op::Xor: return fold(args, [](Word x, Word y, Machine& m) { return (x | y) < 0 ? m.give_up() : x ^ y; });
    case Op::BitAnd: return fold(args, [](Word x, Word y, Machine& m) { return (x | y) < 0 ? m.give_up() : x & y; });
    case Op::BitOr: return fold(args, [](Word x, Word y, Machine& m) { return (x | y) < 0 ? m.give_up() : x | y; });
    case Op::Popcount: return unary_from<3>(0, a, [](Word n) { return std::popcount<Unsigned>(n); });
    case Op::BitLength: return unary_from(0, a, [](Word n) { return std::bit_width<Unsigned>(n); });
    case Op::Ctz: return compile_ctz(a, base);
    case Op::Digit:
      return binary<10>(a, b, [radix = Divisor(base)](Word n, Word place, Machine& m) {
        return n < 0 || place < 0 ? m.give_up() : radix.digit(n, place);
      });
    case Op::DigitSum: return compile_digit_total(a, base, true);
    case Op::DigitCount: return compile_digit_total(a, base, false);
    case Op::IsPower:
      return unary<8>(a, [radix = Divisor(base)](Word n, Machine&) -> Word { return radix.has_power(n); });
    case Op::FloorRoot: return unary<5>(a, [base](Word n, Machine& m) { return floor_root(n, base, m); });
    case Op::FloorPhi: return unary<5>(a, [](Word n, Machine& m) { return floor_phi(n, m); });
    case Op::Fib: return unary(a, [](Word i, Machine& m) { return fibonacci_at(i, m); });
    case Op::LeastFib: return unary_from<25>(1, a, least_fibonacci);
    case Op::Even: return unary(a, [](Word x, Machine&) { return ~x & 1; });
    case Op::Odd: return unary(a, [](Word x, Machine&) { return x & 1; });
    case Op::IsPrime: return unary(a, [](Word x, Machine& m) -> Word { return is_prime_word(x, *m.context.budget); });
    case Op::Divides: return binary<5>(a, b, [](Word d, Word n, Machine&) -> Word { return divides(d, n); });
    case Op::Equal:
    case Op::Iff: return equal(expr, args);
    case Op::NotEqual: return negated(equal(expr, args));
    case Op::LessEqual: return at_most(expr, args, 0, 1);
    case Op::GreaterEqual: return at_most(expr, args, 1, 0);
    case Op::Less: return negated(at_most(expr, args, 1, 0));
    case Op::Greater: return negated(at_most(expr, args, 0, 1));
    case Op::InRange: return compile_range(expr, args);
    case Op::Not: return negated(a);
    case GAMEPROOF_NOT_STRICT: break;
  }
  throw InternalFault("the evaluator compiled an operator that is not strict");
}

}  // namespace gameproof::evaluator
