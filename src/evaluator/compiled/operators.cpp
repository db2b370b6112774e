// The strict operators on machine words. Each is a lambda, so that its node has the arithmetic inline.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "evaluator/compiled/code.hpp"
#include "evaluator/plain/primes.hpp"
#include "evaluator/ranges/linear.hpp"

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

/// Whether the first `width` operands equal some later run of as many.
class Member final : public Node {
 public:
  Member(Operands operands, std::size_t width) : operands_(std::move(operands)), width_(width) {}
  Word run(Word* slots, Machine& machine) const override {
    Frame subject;
    for (std::size_t i = 0; i < width_; ++i) subject[i] = operands_[i].get(slots, machine);
    bool is_member = false;
    for (std::size_t first = width_; first < operands_.size(); first += width_) {
      bool matches = true;
      for (std::size_t i = 0; i < width_; ++i) matches &= operands_[first + i].get(slots, machine) == subject[i];
      is_member |= matches;
    }
    return static_cast<Word>(is_member);
  }

 private:
  Operands operands_;
  std::size_t width_;
};

template <typename Function>
Operand unary(const Operand& a, Function function, Work work = node_work) {
  return Operand::of<Unary<Function>>(a.work + work, a, std::move(function));
}

template <typename Function>
Operand binary(const Operand& a, const Operand& b, Function function, Work work = node_work) {
  return Operand::of<Binary<Function>>(a.work + b.work + work, a, b, function);
}

/// As a balanced tree, so that a long list gives no deep one.
template <typename Function>
Operand fold(std::span<const Operand> args, Function function) {
  if (args.size() == 1) return args[0];
  return binary(fold(args.first(args.size() / 2), function), fold(args.subspan(args.size() / 2), function), function);
}

/// A function of one number that is at least `least`.
template <typename Function>
Operand unary_from(Word least, const Operand& a, Function function, Work work = node_work) {
  return unary(
      a, [=](Word x, Machine& m) { return x < least ? m.give_up() : static_cast<Word>(function(x)); }, work);
}

Word add(Word a, Word b, Machine& m) { return __builtin_add_overflow(a, b, &a) ? m.give_up() : a; }
Word multiply(Word a, Word b, Machine& m) { return __builtin_mul_overflow(a, b, &a) ? m.give_up() : a; }
Word absolute(Word a, Machine& m) { return a == lowest ? m.give_up() : std::abs(a); }
Word quotient(Word a, Word d) { return a / d - (a % d < 0 ? 1 : 0); }
Word remainder(Word a, Word d) { return a % d + (a % d < 0 ? d : 0); }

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

/// Division by a constant: a shift for a power of two, and a multiplication for numbers of 32 bits.
class Divisor {
 public:
  explicit Divisor(Word value) : value_(value), reciprocal_(~Unsigned{0} / static_cast<Unsigned>(value) + 1) {}
  Word value() const { return value_; }
  /// Requires value() >= 2.
  Word divide(Word n) const {
    if (static_cast<Unsigned>(n | value_) >> 32 != 0) return quotient(n, value_);
    return static_cast<Word>(static_cast<__uint128_t>(reciprocal_) * static_cast<Unsigned>(n) >> 64);
  }
  Word rest(Word n) const {
    return static_cast<Word>(static_cast<Unsigned>(n) - static_cast<Unsigned>(divide(n)) * value_);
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

Operand compile_division(Op op, const Operand& a, const Operand& b) {
  if (op == Op::CeilDivide) return affine(compile_division(Op::FloorDivide, affine(a, -1, 0), b), -1, 0);
  const bool is_rest = op == Op::Remainder;
  if (!b.is_constant() || b.offset <= 0) {
    if (is_rest)
      return binary(
          a, b, [](Word x, Word d, Machine& m) { return d <= 0 ? m.give_up() : remainder(x, d); }, 5);
    return binary(
        a, b, [](Word x, Word d, Machine& m) { return d <= 0 ? m.give_up() : quotient(x, d); }, 5);
  }
  if (std::has_single_bit(static_cast<Unsigned>(b.offset))) {
    if (is_rest) return unary(a, [mask = b.offset - 1](Word x, Machine&) { return x & mask; });
    return unary(a,
                 [shift = std::countr_zero(static_cast<Unsigned>(b.offset))](Word x, Machine&) { return x >> shift; });
  }
  const Divisor divisor(b.offset);
  if (is_rest)
    return unary(
        a, [divisor](Word x, Machine&) { return divisor.rest(x); }, 3);
  return unary(
      a, [divisor](Word x, Machine&) { return divisor.divide(x); }, 3);
}

Operand compile_digits(Op op, const Operands& args) {
  if (!args.back().is_constant()) return impossible();
  const Divisor base(args.back().offset);
  const auto strip_zeros = [base](Word& n) {
    Word zeros = 0;
    for (; base.rest(n) == 0; n = base.divide(n)) ++zeros;
    return zeros;
  };
  if (op == Op::Ctz && base.value() == 2)
    return unary_from(1, args[0], [](Word n) { return std::countr_zero<Unsigned>(n); });
  if (op == Op::Ctz)
    return unary_from(
        1, args[0], [strip_zeros](Word n) { return strip_zeros(n); }, 8);
  if (op == Op::IsPower) {
    return unary(
        args[0],
        [strip_zeros](Word n, Machine&) {
          if (n > 0) strip_zeros(n);
          return static_cast<Word>(n == 1);
        },
        8);
  }
  if (op == Op::Digit) {
    return binary(
        args[0], args[1],
        [base](Word n, Word place, Machine& m) {
          if (n < 0 || place < 0) return m.give_up();
          for (; place > 0 && n > 0; --place) n = base.divide(n);
          return base.rest(n);
        },
        10);
  }
  return unary_from(
      0, args[0],
      [base, is_sum = op == Op::DigitSum](Word n) {
        Word total = 0;
        for (; n > 0; n = base.divide(n)) total += is_sum ? base.rest(n) : 1;
        return total;
      },
      base.value() < 8 ? 25 : 12);
}

/// Gathers the constants of a sum or product, so that they need no node.
template <typename Function>
Operand compile_gathered(Op op, Operands args, Function function) {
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

Operand compile_comparison(const Expr& expr, const Operand& a, const Operand& b) {
  const Op op = expr.op;
  if (op == Op::NotEqual || op == Op::Less || op == Op::Greater) {
    return affine(compile_comparison({.op = opposite(op), .args = expr.args}, a, b), -1, 1);
  }
  for (const std::size_t side : {1, 0}) {
    if (expr.args[side]->op != Op::Number) continue;
    const Integer& value = expr.args[side]->value;
    const bool is_upper = (op == Op::LessEqual) == (side == 1);
    return within(side == 1 ? a : b, op != Op::Equal && is_upper ? lowest : value,
                  op != Op::Equal && !is_upper ? highest : value);
  }
  if (op == Op::Equal || op == Op::Iff)
    return binary(a, b, [](Word x, Word y, Machine&) { return static_cast<Word>(x == y); });
  const auto at_most = [](Word x, Word y, Machine&) { return static_cast<Word>(x <= y); };
  return op == Op::LessEqual ? binary(a, b, at_most) : binary(b, a, at_most);
}

Operand compile_set(const Expr& expr, Operands args) {
  if (!is_sorted_set(expr)) {
    const std::size_t width = args.size() / expr.args.size();
    const Work work = total_work(args) + args.size() + node_work;
    return width <= Frame().size() ? Operand::of<Member>(work, std::move(args), width) : impossible();
  }
  std::vector<Word> members;
  for (const ExprPtr& member : std::span(expr.args).subspan(1)) {
    if (member->value.is_small()) members.push_back(member->value.small());
  }
  if (members.empty() || members.front() < 0 || members.back() >= 64) {
    const Work work = 2 * node_work + std::bit_width(members.size());
    return unary(
        args[0],
        [sorted = std::move(members)](Word x, Machine&) {
          return static_cast<Word>(std::ranges::binary_search(sorted, x));
        },
        work);
  }
  Unsigned bits = 0;
  for (const Word member : members) bits |= Unsigned{1} << member;
  return unary(args[0], [bits](Word x, Machine&) {
    return static_cast<Word>(static_cast<Unsigned>(x) < 64 ? bits >> x & 1 : 0);
  });
}

Operand compile_test(const Expr& expr, const Operands& args) {
  const Operand& a = args[0];
  switch (expr.op) {
    case Op::Not: return affine(a, -1, 1);
    case Op::Even: return unary(a, [](Word x, Machine&) { return ~x & 1; });
    case Op::Odd: return unary(a, [](Word x, Machine&) { return x & 1; });
    case Op::IsPrime:
      return unary(a, [](Word x, Machine& m) { return static_cast<Word>(is_prime_word(x, *m.context.budget)); });
    case Op::Divides:
      return binary(
          a, args[1], [](Word d, Word n, Machine&) { return static_cast<Word>(d == -1 || (d != 0 && n % d == 0)); }, 5);
    case Op::InRange: {
      if (expr.args[1]->op == Op::Number && expr.args[2]->op == Op::Number)
        return within(a, expr.args[1]->value, expr.args[2]->value);
      const auto at_most = [](Word x, Word y, Machine&) { return static_cast<Word>(x <= y); };
      return binary(binary(args[1], a, at_most), binary(a, args[2], at_most),
                    [](Word x, Word y, Machine&) { return x & y; });
    }
    default: return compile_comparison(expr, a, args[1]);
  }
}

}  // namespace

Operand impossible() {
  return unary(Operand::constant(0), [](Word, Machine& m) { return m.give_up(); });
}

Operand compile_operator(const Expr& expr, Operands args) {
  const Operand a = args[0];
  switch (expr.op) {
    case Op::Negate: return affine(a, -1, 0);
    case Op::Add:
      return compile_gathered(Op::Add, std::move(args), [](Word x, Word y, Machine& m) { return add(x, y, m); });
    case Op::Multiply:
      return compile_gathered(Op::Multiply, std::move(args),
                              [](Word x, Word y, Machine& m) { return multiply(x, y, m); });
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return compile_division(expr.op, a, args[1]);
    case Op::Power:
      return binary(
          a, args[1], [](Word x, Word y, Machine& m) { return raise(x, y, m); }, 4);
    case Op::Abs: return unary(a, [](Word x, Machine& m) { return absolute(x, m); });
    case Op::Min: return fold(args, [](Word x, Word y, Machine&) { return std::min(x, y); });
    case Op::Max: return fold(args, [](Word x, Word y, Machine&) { return std::max(x, y); });
    case Op::Isqrt:
      return unary_from(
          0, a, [](Word n) { return square_root(n); }, 4);
    case Op::Gcd:
      return binary(
          a, args[1], [](Word x, Word y, Machine& m) { return std::gcd(absolute(x, m), absolute(y, m)); }, 30);
    case Op::Xor: return fold(args, [](Word x, Word y, Machine& m) { return (x | y) < 0 ? m.give_up() : x ^ y; });
    case Op::BitAnd: return fold(args, [](Word x, Word y, Machine& m) { return (x | y) < 0 ? m.give_up() : x & y; });
    case Op::BitOr: return fold(args, [](Word x, Word y, Machine& m) { return (x | y) < 0 ? m.give_up() : x | y; });
    case Op::Popcount:
      return unary_from(
          0, a, [](Word n) { return std::popcount<Unsigned>(n); }, 3);
    case Op::BitLength: return unary_from(0, a, [](Word n) { return std::bit_width<Unsigned>(n); });
    case Op::Ctz:
    case Op::Digit:
    case Op::DigitSum:
    case Op::DigitCount:
    case Op::IsPower: return compile_digits(expr.op, args);
    case Op::FloorPhi:
      return unary(
          a, [](Word n, Machine& m) { return n < 0 || n >> 30 != 0 ? m.give_up() : (n + square_root(5 * n * n)) / 2; },
          5);
    case Op::Fib:
      return unary(a, [](Word i, Machine& m) {
        return static_cast<Unsigned>(i) < fibonacci.size() ? fibonacci[i] : m.give_up();
      });
    case Op::LeastFib: return unary_from(1, a, least_fibonacci, 25);
    case Op::InSet: return compile_set(expr, std::move(args));
    default: return compile_test(expr, args);
  }
}

}  // namespace gameproof::evaluator
