#include "evaluator/ranges/real_sum.hpp"

#include <algorithm>
#include <numeric>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::int64_t scale = std::int64_t{1} << 24;
constexpr std::size_t most_terms = 16;
constexpr Work term_work = 600;

bool is_root(const ExprPtr& term) { return term->op == Op::FloorRoot; }
bool is_multiple_of_root(const ExprPtr& term) {
  return is_root(term) ||
         ((term->op == Op::Negate || term->op == Op::Multiply) && std::ranges::any_of(term->args, is_root));
}

}  // namespace

std::optional<RealSum> RealSum::of(const Expr& expr) {
  if (expr.op != Op::Add || expr.args.size() > most_terms || std::ranges::none_of(expr.args, is_multiple_of_root)) {
    return std::nullopt;
  }
  const Linear whole(make(Op::Add, expr.args));
  RealSum sum;
  sum.rest_ = Interval::point(whole.constant * scale);
  for (const auto& [factor, atom] : whole.terms) {
    if (!is_root(atom)) {
      sum.add(atom, Interval::point(factor * scale));
      continue;
    }
    const Integer root = isqrt(atom->args[1]->value * scale * scale);
    const Interval slope = Interval::point(factor) * Interval{root, root + 1};
    const Linear multiplier(atom->args[0]);
    if (multiplier.terms.size() > most_terms) return std::nullopt;
    for (const Linear::Term& term : multiplier.terms) sum.add(term.atom, slope * Interval::point(term.factor));
    const Interval rounding = Interval::point(-factor * scale) * Interval{0, 1};
    sum.rest_ = sum.rest_ + slope * Interval::point(multiplier.constant) + rounding;
  }
  return sum.has_opposite_terms_ ? std::optional(std::move(sum)) : std::nullopt;
}

void RealSum::add(const ExprPtr& atom, const Interval& factor) {
  const auto like = std::ranges::find_if(terms_, [&](const Term& term) { return same(*term.atom, *atom); });
  if (like == terms_.end()) return terms_.push_back({factor, atom});
  has_opposite_terms_ = has_opposite_terms_ || like->factor.low.sign() != factor.low.sign();
  like->factor = like->factor + factor;
}

Box RealSum::scaled_terms(const Box& box, Analysis& analysis) const {
  analysis.context().spend(term_work * terms_.size());
  return mapped(terms_, [&](const Term& term) { return term.factor * analysis.estimate(term.atom, box).range; });
}

Interval RealSum::range(const Box& box, Analysis& analysis) const {
  const Box parts = scaled_terms(box, analysis);
  const Interval total = std::accumulate(parts.begin(), parts.end(), rest_);
  const Interval divisor = Interval::point(scale);
  return {ceil_divide(total, divisor).low, floor_divide(total, divisor).high};
}

bool RealSum::confine(const Interval& wanted, Box& box, Analysis& analysis) const {
  const Box parts = scaled_terms(box, analysis);
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const auto& [factor, atom] = terms_[i];
    if (factor.has(0)) continue;
    Interval left = wanted * Interval::point(scale) + -rest_;
    for (std::size_t j = 0; j < parts.size(); ++j) left = j == i ? left : left + -parts[j];
    left = facing(left, factor.low.sign());
    const Interval allowed = {ceil_divide(left, abs(factor)).low, floor_divide(left, abs(factor)).high};
    if (!analysis.confine(atom, allowed, box)) return false;
  }
  return true;
}

}  // namespace gameproof::evaluator
