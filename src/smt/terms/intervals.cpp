// Interval arithmetic, and interval narrowing by constraint propagation.
// Each step may lose precision, but none loses a value.
#include "smt/terms/intervals.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

/// How far below a term to look: shared subterms would otherwise be visited exponentially often.
constexpr int lookahead = 4;
constexpr std::size_t longest_narrowed_sum = 80;

using End = std::optional<Integer>;

End plus(const End& a, const End& b) { return a && b ? End(*a + *b) : std::nullopt; }
bool is_at_least(const Interval& a, int least) { return a.low && *a.low >= least; }

Interval scaled(const Interval& a, const Integer& factor) {
  const End low = a.low ? End(*a.low * factor) : std::nullopt;
  const End high = a.high ? End(*a.high * factor) : std::nullopt;
  return factor < 0 ? Interval{high, low} : Interval{low, high};
}

Interval hull(const Interval& a, const Interval& b) {
  return {a.low && b.low ? std::min(a.low, b.low) : std::nullopt,
          a.high && b.high ? std::max(a.high, b.high) : std::nullopt};
}

Interval times(const Interval& a, const Interval& b) {
  if (b.low && b.high && a.low && a.high) return hull(scaled(a, *b.low), scaled(a, *b.high));
  return a.low && b.low && *a.low >= 0 && *b.low >= 0 ? Interval{*a.low * *b.low, std::nullopt} : Interval{};
}

Interval estimate(Term term, const Bounds& bounds, int depth);

/// These bounds hold only inside the domain of the built-in.
Interval estimate_call(Term term, const Bounds& bounds, int depth) {
  const Interval first = estimate(term[0], bounds, depth);
  const Interval last = estimate(term->args.back(), bounds, depth);
  if (term->function.symbol == Symbol::Power && is_at_least(first, 1) && is_at_least(last, 0)) return {1, {}};
  if (term->function.symbol == Symbol::Remainder && is_at_least(last, 1)) return {0, last.high};
  return {};
}

Interval estimate(Term term, const Bounds& bounds, int depth) {
  if (is_number(term)) return {term->value, term->value};
  if (const auto found = bounds.find(term); found != bounds.end()) return found->second;
  if (depth-- == 0) return {};
  term->store->budget().spend(40);
  if (term->kind == Kind::Sum) {
    Interval sum = {term->value, term->value};
    for (std::size_t i = 0; i < term->args.size(); ++i) {
      const Interval part = scaled(estimate(term[i], bounds, depth), term->coefficients[i]);
      sum = {plus(sum.low, part.low), plus(sum.high, part.high)};
    }
    return sum;
  }
  if (term->kind == Kind::Product) {
    Interval product = {1, 1};
    for (const Term factor : term->args) product = times(product, estimate(factor, bounds, depth));
    return product;
  }
  if (term->kind == Kind::Divide) {
    const Interval a = estimate(term[0], bounds, depth);
    return {a.low ? End(floor_divide(*a.low, term->value)) : std::nullopt,
            a.high ? End(floor_divide(*a.high, term->value)) : std::nullopt};
  }
  if (term->kind == Kind::Modulo) return {0, term->value - 1};
  if (term->kind == Kind::Choice) return hull(estimate(term[1], bounds, depth), estimate(term[2], bounds, depth));
  return is_builtin_call(term) ? estimate_call(term, bounds, depth) : Interval{};
}

class Narrower {
 public:
  Narrower(const Terms& symbols, Bounds& bounds) : symbols_(symbols), bounds_(bounds) {}

  void assume(Term condition, int depth) {
    condition->store->budget().spend(60);
    if (condition->kind == Kind::And) {
      for (const Term part : condition->args) assume(part, depth);
    } else if (condition->kind == Kind::Or) {
      if (depth > 0) assume_any(condition->args, depth - 1);
    } else if (condition->kind == Kind::AtMostZero) {
      limit(linear(condition[0]), 1, 0);
    } else if (condition->kind == Kind::Not && condition[0]->kind == Kind::AtMostZero) {
      limit(linear(condition[0][0]), -1, -1);
    } else if (condition->kind == Kind::Zero) {
      assume_zero(condition[0]);
    }
  }

 private:
  void assume_zero(Term term) {
    limit(linear(term), 1, 0);
    limit(linear(term), -1, 0);
    if (is_call(term, Symbol::Remainder) && is_number(term[0]) && term[0]->value != 0) {
      limit(linear(term[1]), 1, abs(term[0]->value));  // A divisor is no greater than its multiple.
    }
  }

  void assume_any(const Terms& alternatives, int depth) {
    const Bounds before = own_bounds();
    std::optional<Bounds> joined;
    for (const Term alternative : alternatives) {
      assume(alternative, depth);
      if (!joined) joined = own_bounds();
      for (const Term symbol : symbols_) {
        (*joined)[symbol] = hull((*joined)[symbol], bounds_[symbol]);
        bounds_[symbol] = before.at(symbol);
      }
    }
    if (!joined) return;
    for (const Term symbol : symbols_) bounds_[symbol] = (*joined)[symbol];
  }

  Bounds own_bounds() {
    Bounds own;
    for (const Term symbol : symbols_) own[symbol] = bounds_[symbol];
    return own;
  }

  /// sign * form <= most.
  void limit(const Linear& form, int sign, const Integer& most) {
    if (form.parts.size() > longest_narrowed_sum) return;
    const std::vector<End> lows = mapped(
        form.parts, [&](const auto& part) { return scaled(interval_of(part.first, bounds_), part.second * sign).low; });
    for (std::size_t i = 0; i < lows.size(); ++i) {
      End others = form.constant * sign;
      for (std::size_t j = 0; j < lows.size() && others; ++j) others = j == i ? others : plus(others, lows[j]);
      if (!others) continue;
      const Integer factor = form.parts[i].second * sign;
      limit_atom(form.parts[i].first, factor.sign(), floor_divide(most - *others, abs(factor)));
    }
  }

  /// sign * atom <= most.
  void limit_atom(Term atom, int sign, const Integer& most) {
    if (is_among(atom, symbols_)) {
      Interval& known = bounds_[atom];
      if (sign > 0 && (!known.high || most < *known.high)) known.high = most;
      if (sign < 0 && (!known.low || -most > *known.low)) known.low = -most;
    } else if (atom->kind == Kind::Divide) {
      limit(linear(atom[0]), sign, most * atom->value + (sign > 0 ? atom->value - 1 : 0));
    } else if (sign > 0 && atom->kind == Kind::Product) {
      limit_factors(atom->args, std::max(most, Integer(0)));
    } else if (sign > 0 && is_call(atom, Symbol::Power) && is_at_least(interval_of(atom[0], bounds_), 2)) {
      limit(linear(atom[1]), 1, most.bit_length());
    }
  }

  void limit_factors(const Terms& factors, const Integer& most) {
    if (factors.size() == 2 && factors[0] == factors[1]) {
      for (const int sign : {1, -1}) limit(linear(factors[0]), sign, isqrt(most));
      return;
    }
    for (const Term factor : factors) {
      const auto keeps_size = [&](Term other) {
        return other == factor || is_at_least(interval_of(other, bounds_), 1);
      };
      if (std::ranges::all_of(factors, keeps_size)) limit(linear(factor), 1, most);
    }
  }

  const Terms& symbols_;
  Bounds& bounds_;
};

}  // namespace

std::optional<Integer> Interval::size() const {
  return low && high ? End(std::max(*high - *low + 1, Integer(0))) : std::nullopt;
}

Interval interval_of(Term term, const Bounds& bounds) { return estimate(term, bounds, lookahead); }

void narrow(const Terms& symbols, Term condition, Bounds& bounds) {
  Narrower narrower(symbols, bounds);
  for (std::size_t pass = 0; pass <= std::min<std::size_t>(symbols.size(), 6); ++pass) narrower.assume(condition, 2);
}

bool is_finite(const Terms& variables, Term condition) {
  // If the other symbols are fixed, each atom without these variables is some number. Which one does not matter to
  // the linear inequalities, as far as finiteness goes, so it may as well be 0.
  const auto is_own = [&](Term term) { return is_among(term, variables); };
  const auto is_fixed = [&](Term term) { return std::ranges::none_of(term->variables, is_own); };
  Terms kept;
  for (const Term part : conjuncts(condition)) {
    const std::optional<Term> side = part->kind == Kind::Zero ? part[0] : inequality(part);
    if (!side) continue;
    Linear form = linear(*side);
    std::erase_if(form.parts, [&](const auto& summand) { return is_fixed(summand.first); });
    if (!std::ranges::all_of(form.parts, [&](const auto& summand) { return is_own(summand.first); })) continue;
    form.constant = 0;
    const Term cone = from_linear(*part->store, std::move(form));
    kept.push_back(at_most_zero(cone));
    if (part->kind == Kind::Zero) kept.push_back(at_most_zero(-cone));
  }
  return std::ranges::any_of(Terms{condition->store->all(kept), condition}, [&](Term version) {
    Bounds bounds;
    narrow(variables, version, bounds);
    return is_false(version) || std::ranges::all_of(variables, [&](Term x) { return bounds[x].size().has_value(); });
  });
}

}  // namespace gameproof::smt
