#include "discovery/joint_measures.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/patterns.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"
#include "discovery/values.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_axes = 4;
constexpr std::size_t patterns_to_correct = 2;
constexpr std::int64_t greatest_modulus = 6;
constexpr Work term_work = 1500;

ExprPtr trailing_zeros(const ExprPtr& x, std::int64_t base) { return make(Op::Ctz, {x, make_number(base)}); }

/// `x` without its trailing zeros.
ExprPtr leading_part(const ExprPtr& x, std::int64_t base) {
  return make(Op::FloorDivide, {x, make(Op::Power, {make_number(base), trailing_zeros(x, base)})});
}

/// A shifted coordinate, and the condition under which it is positive.
struct Heap {
  ExprPtr term;
  ExprPtr guard;
};

Heap shifted_heap(const Dataset& data, std::size_t axis, std::int64_t shift) {
  const ExprPtr& x = data.variables[axis];
  const bool is_positive = data.least(axis) + shift >= 1;
  return {plus(x, shift), is_positive ? make_truth(true) : make(Op::GreaterEqual, {x, make_number(1 - shift)})};
}

void add_comparisons(Exprs& patterns, const std::vector<Heap>& heaps, std::int64_t base) {
  const ExprPtr guard = all_of(mapped(heaps, &Heap::guard));
  const auto add_both_ways = [&](const ExprPtr& test) {
    patterns.insert(patterns.end(), {all_of({guard, test}), all_of({guard, negation(test)})});
  };
  for (const auto measure : {trailing_zeros, leading_part}) {
    Exprs equations;
    for (std::size_t i = 1; i < heaps.size(); ++i) {
      equations.push_back(make(Op::Equal, {measure(heaps[i - 1].term, base), measure(heaps[i].term, base)}));
    }
    add_both_ways(all_of(equations));
  }
  const Exprs zeros = mapped(heaps, [&](const Heap& heap) { return trailing_zeros(heap.term, base); });
  for (std::size_t i = 0; i < zeros.size(); ++i) {
    Exprs others = zeros;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    add_both_ways(make(Op::Less, {zeros[i], others.size() == 1 ? others[0] : make(Op::Min, others)}));
  }
}

Exprs measures_of(const ExprPtr& x) {
  Exprs measures = {x, trailing_zeros(x, 2), trailing_zeros(x, 3), make(Op::BitLength, {x}), make(Op::Popcount, {x})};
  for (std::int64_t modulus = 2; modulus <= greatest_modulus; ++modulus) {
    measures.insert(measures.end(), {modulo(x, modulus), divided(x, modulus)});
  }
  return measures;
}

void add_joint_terms(Exprs& terms, const Exprs& heaps) {
  const std::vector<Exprs> measures = mapped(heaps, measures_of);
  for (const Op op : {Op::Min, Op::Max}) {
    for (std::size_t k = 0; k < measures[0].size(); ++k) {
      terms.push_back(make(op, mapped(measures, [&](const Exprs& of_heap) { return of_heap[k]; })));
    }
    for (std::size_t apart = 0; apart < heaps.size() && heaps.size() > 2; ++apart) {
      Exprs others = heaps;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(apart));
      terms.push_back(make(Op::Xor, {make(op, others), heaps[apart]}));
    }
  }
  for (const Op op : {Op::BitOr, Op::BitAnd}) {
    ExprPtr merged = heaps[0];
    for (std::size_t i = 1; i < heaps.size(); ++i) merged = make(op, {merged, heaps[i]});
    terms.insert(terms.end(), {merged, make(Op::Popcount, {merged})});
    if (op == Op::BitOr) terms.push_back(trailing_zeros(plus(merged, 1), 2));
  }
}

}  // namespace

ExprPtr guess_equal_measures(const Dataset& data, Budget& budget) {
  const std::vector<std::size_t> open = data.open_axes();
  if (open.size() < 2 || open.size() > most_axes) return nullptr;
  budget.spend(20 * data.size());
  Exprs patterns;
  for (const std::int64_t shift : {0, 1, -1}) {
    std::vector<Heap> heaps = mapped(open, [&](std::size_t axis) { return shifted_heap(data, axis, shift); });
    for (const std::int64_t last_shift : {0, 1, -1}) {
      if (open.size() > 2 && last_shift != shift) continue;
      heaps.back() = shifted_heap(data, open.back(), last_shift);
      for (const std::int64_t base : {2, 3}) add_comparisons(patterns, heaps, base);
    }
  }
  budget.spend(term_work * patterns.size());
  return shortest(mapped(most_telling(patterns, data, patterns_to_correct, budget),
                         [&](const ExprPtr& pattern) { return corrected(pattern, data, budget); }));
}

ExprPtr guess_joint_measure(const Dataset& data, Budget& budget) {
  const std::vector<std::size_t> open = data.open_axes();
  if (open.size() < 2 || open.size() > most_axes) return nullptr;
  Exprs terms;
  for (const std::int64_t shift : {0, 1, -1}) {
    add_joint_terms(terms, mapped(open, [&](std::size_t axis) { return plus(data.variables[axis], shift); }));
  }
  Exprs guesses;
  for (const ExprPtr& term : terms) {
    budget.spend(term_work);
    const std::int64_t last = value_of(*term, data.point(data.size() - 1));
    if (last != undefined) guesses.push_back(with_exceptions(plus(term, data.labels.back() - last), data, budget));
  }
  return shortest(guesses);
}

}  // namespace gameproof::discovery
