#include "discovery/word_evaluation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "discovery/guess.hpp"
#include "discovery/syntax.hpp"
#include "evaluator/arithmetic/words.hpp"

namespace gameproof::discovery {
namespace {

using evaluator::Word;

constexpr Work node_work = 6;

Word truth(bool value) { return value ? 1 : 0; }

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

/// The sum of the digits, or their number.
Word fold_digits(Op op, Word n, Word base) {
  Word total = 0;
  for (; n > 0; n /= base) total += op == Op::DigitSum ? n % base : 1;
  return total;
}

Word apply_unary(Op op, Word a) {
  if (op == Op::Negate) return -a;
  if (op == Op::Abs) return std::abs(a);
  if (op == Op::Even) return truth(a % 2 == 0);
  if (op == Op::Odd) return truth(a % 2 != 0);
  if (op == Op::Not) return 1 - a;
  if (a < 0) return undefined;
  if (op == Op::Popcount) return std::popcount(static_cast<std::uint64_t>(a));
  if (op == Op::BitLength) return 64 - std::countl_zero(static_cast<std::uint64_t>(a));
  // A double is exact enough for coordinates that fit in a table.
  if (op == Op::FloorPhi) return static_cast<Word>(static_cast<double>(a) * (1 + std::sqrt(5.0)) / 2);
  if (op == Op::Isqrt) return static_cast<Word>(std::sqrt(static_cast<double>(a)));
  return op == Op::LeastFib && a >= 1 ? least_fibonacci_term(a) : undefined;
}

Word apply_binary(Op op, Word a, Word b) {
  if (op == Op::Add) return a + b;
  if (op == Op::Multiply) return a * b;
  if (op == Op::Remainder) return b < 1 ? undefined : evaluator::residue(a, b);
  if (op == Op::FloorDivide) return b < 1 ? undefined : evaluator::round_down(a, b);
  if (op == Op::Equal || op == Op::Iff) return truth(a == b);
  if (op == Op::NotEqual) return truth(a != b);
  if (op == Op::Less) return truth(a < b);
  if (op == Op::LessEqual) return truth(a <= b);
  if (op == Op::Greater) return truth(a > b);
  if (op == Op::GreaterEqual) return truth(a >= b);
  if (op == Op::Min) return std::min(a, b);
  if (op == Op::Max) return std::max(a, b);
  if (op == Op::IsPower) return truth(a >= 1 && power(b, multiplicity(a, b)) == a);
  if (op == Op::Power && b == 2) return a * a;
  if (op == Op::FloorRoot)
    return static_cast<Word>(std::floor(static_cast<double>(a) * std::sqrt(static_cast<double>(b))));
  if (a < 0 || b < 0) return undefined;
  if (op == Op::Xor) return a ^ b;
  if (op == Op::BitOr) return a | b;
  if (op == Op::BitAnd) return a & b;
  if (op == Op::DigitSum || op == Op::DigitCount) return fold_digits(op, a, b);
  if (op == Op::Power) return power(a, b).small();
  return op == Op::Ctz && a >= 1 ? static_cast<Word>(multiplicity(a, b)) : undefined;
}

Word evaluate(const Expr& expr, Point point, Work& work);

/// The members of a guess's sets are constants.
Word is_member(const Expr& set, Point point, Work& work) {
  work += set.args.size();
  const Expr& subject = *set.args[0];
  if (subject.op != Op::Tuple) {
    const Word value = evaluate(subject, point, work);
    if (value == undefined) return undefined;
    if (set.op == Op::InRange) return truth(set.args[1]->value <= value && value <= set.args[2]->value);
    return truth(
        std::any_of(set.args.begin() + 1, set.args.end(), [&](const ExprPtr& m) { return m->value == value; }));
  }
  return truth(std::any_of(set.args.begin() + 1, set.args.end(), [&](const ExprPtr& member) {
    return std::ranges::equal(subject.args, member->args, [&](const ExprPtr& term, const ExprPtr& constant) {
      return constant->value == evaluate(*term, point, work);
    });
  }));
}

Word evaluate(const Expr& expr, Point point, Work& work) {
  work += node_work;
  if (expr.op == Op::Number || expr.op == Op::Truth) return expr.value.is_small() ? expr.value.small() : undefined;
  if (expr.op == Op::Variable) return expr.index < point.size() ? point[expr.index] : undefined;
  if (expr.args.empty()) return undefined;
  if (expr.op == Op::InSet || expr.op == Op::InRange) return is_member(expr, point, work);
  if (expr.op == Op::And || expr.op == Op::Or) {
    const Word neutral = truth(expr.op == Op::And);
    for (const ExprPtr& arg : expr.args) {
      if (const Word value = evaluate(*arg, point, work); value != neutral) return value;
    }
    return neutral;
  }
  Word result = evaluate(*expr.args[0], point, work);
  if (result == undefined) return undefined;
  if (expr.op == Op::If) return evaluate(*expr.args[result != 0 ? 1 : 2], point, work);
  if (expr.args.size() == 1) return apply_unary(expr.op, result);
  for (std::size_t i = 1; i < expr.args.size() && result != undefined; ++i) {
    const Word next = evaluate(*expr.args[i], point, work);
    result = next == undefined ? undefined : apply_binary(expr.op, result, next);
  }
  return result;
}

}  // namespace

std::int64_t value_of(const Expr& expr, Point point) {
  Work work = 0;
  return evaluate(expr, point, work);
}

Work work_of(const Expr& expr) { return node_work * size_of(expr); }

bool agrees(const Expr& expr, const Dataset& data, Budget& budget) {
  const Work each = work_of(expr);
  for (std::size_t i = 0; i < data.size(); ++i) {
    budget.spend(each);
    if (value_of(expr, data.point(i)) != data.labels[i]) return false;
  }
  return true;
}

std::optional<bool> fits(const Expr& guess, const Sample& sample, Budget& budget) {
  std::vector<std::int32_t> point(sample.axes.size(), 0);
  std::vector<std::int32_t> values = point;
  for (const Label label : sample.labels) {
    for (std::size_t i = 0; i < point.size(); ++i) values[i] = point[i] - sample.axes[i].depth;
    Work work = node_work;
    const bool is_free = label == no_position;
    const Word value = is_free ? 0 : evaluate(guess, values, work);
    budget.spend(work);
    if (value == undefined) return std::nullopt;
    if (!is_free && value != label) return false;
    sample.advance(point);
  }
  return true;
}

}  // namespace gameproof::discovery
