#include "discovery/trial.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

using Word = std::int64_t;

Word truth(bool value) { return value ? 1 : 0; }

Word trailing_zeros(Word n, Word base) {
  Word zeros = 0;
  for (; n % base == 0; n /= base) ++zeros;
  return zeros;
}

Word digit_sum(Word n, Word base) {
  Word sum = 0;
  for (; n > 0; n /= base) sum += n % base;
  return sum;
}

Word least_fibonacci_term(Word n) {
  Word term = 1;
  Word next = 2;
  while (next <= n) next += std::exchange(term, next);
  while (n != term) {
    if (term < n) n -= term;
    term = std::exchange(next, term) - term;
  }
  return term;
}

Word apply_unary(Op op, Word a) {
  switch (op) {
    case Op::Negate: return -a;
    case Op::Abs: return std::abs(a);
    case Op::Even: return truth(a % 2 == 0);
    case Op::Odd: return truth(a % 2 != 0);
    case Op::Not: return 1 - a;
    case Op::Popcount: return a < 0 ? undefined : std::popcount(static_cast<std::uint64_t>(a));
    case Op::BitLength: return a < 0 ? undefined : 64 - std::countl_zero(static_cast<std::uint64_t>(a));
    // A double is exact enough for coordinates that fit in a table.
    case Op::FloorPhi: return a < 0 ? undefined : static_cast<Word>(static_cast<double>(a) * (1 + std::sqrt(5.0)) / 2);
    case Op::LeastFib: return a < 1 ? undefined : least_fibonacci_term(a);
    default: throw InternalFault("a guess uses an operator that discovery cannot try");
  }
}

Word apply_binary(Op op, Word a, Word b) {
  switch (op) {
    case Op::Add: return a + b;
    case Op::Multiply: return a * b;
    case Op::Remainder: return b < 1 ? undefined : residue(a, b);
    case Op::FloorDivide: return (a - residue(a, b)) / b;
    case Op::Power: {
      Word result = 1;
      for (Word i = 0; i < b; ++i) result *= a;
      return result;
    }
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Xor: return a < 0 || b < 0 ? undefined : a ^ b;
    case Op::BitOr: return a < 0 || b < 0 ? undefined : a | b;
    case Op::Ctz: return a < 1 ? undefined : trailing_zeros(a, b);
    case Op::DigitSum: return a < 0 ? undefined : digit_sum(a, b);
    case Op::IsPower: return truth(a >= 1 && digit_sum(a, b) == 1);
    case Op::Equal:
    case Op::Iff: return truth(a == b);
    case Op::NotEqual: return truth(a != b);
    case Op::Less: return truth(a < b);
    case Op::LessEqual: return truth(a <= b);
    case Op::Greater: return truth(a > b);
    case Op::GreaterEqual: return truth(a >= b);
    default: throw InternalFault("a guess uses an operator that discovery cannot try");
  }
}

/// The members of a guess's sets are constants.
Word is_member(const Expr& set, Point point) {
  const Expr& subject = *set.args[0];
  if (subject.op != Op::Tuple) {
    const Word value = value_of(subject, point);
    if (value == undefined) return undefined;
    if (set.op == Op::InRange) return truth(set.args[1]->value <= value && value <= set.args[2]->value);
    return truth(
        std::any_of(set.args.begin() + 1, set.args.end(), [&](const ExprPtr& m) { return m->value == value; }));
  }
  return truth(std::any_of(set.args.begin() + 1, set.args.end(), [&](const ExprPtr& member) {
    return std::ranges::equal(subject.args, member->args, [&](const ExprPtr& term, const ExprPtr& constant) {
      return constant->value == value_of(*term, point);
    });
  }));
}

}  // namespace

std::int64_t value_of(const Expr& expr, Point point) {
  switch (expr.op) {
    case Op::Number:
    case Op::Truth: return expr.value.small();
    case Op::Variable: return point[expr.index];
    case Op::InSet:
    case Op::InRange: return is_member(expr, point);
    case Op::And:
    case Op::Or: {
      const Word neutral = truth(expr.op == Op::And);
      for (const ExprPtr& arg : expr.args) {
        if (const Word value = value_of(*arg, point); value != neutral) return value;
      }
      return neutral;
    }
    default: break;
  }
  Word result = value_of(*expr.args[0], point);
  if (result == undefined) return undefined;
  if (expr.op == Op::If) return value_of(*expr.args[result != 0 ? 1 : 2], point);
  if (expr.args.size() == 1) return apply_unary(expr.op, result);
  for (std::size_t i = 1; i < expr.args.size() && result != undefined; ++i) {
    const Word next = value_of(*expr.args[i], point);
    result = next == undefined ? undefined : apply_binary(expr.op, result, next);
  }
  return result;
}

Work work_of(const Expr& expr) { return 6 * size_of(expr); }

bool agrees(const Expr& expr, const Cloud& cloud, Budget& budget) {
  const Work each = work_of(expr);
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    budget.spend(each);
    if (value_of(expr, cloud.point(i)) != cloud.labels[i]) return false;
  }
  return true;
}

}  // namespace gameproof::discovery
