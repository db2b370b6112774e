// The evaluator adds up the deciding stretches. A gap between two of them repeats the last period before it, so each
// term of that period starts an arithmetic progression there.
#include "periods/totals.hpp"

#include "core/totals.hpp"

namespace gameproof::periods {
namespace {

ExprPtr one_if(const ExprPtr& condition) { return make(Op::If, {condition, make_number(1), make_number(0)}); }

/// (first + step) + (first + 2 * step) + ..., with this many terms.
Integer progression(const Integer& first, const Integer& step, const Integer& terms) {
  return terms * first + step * floor_divide(terms * (terms + 1), 2);
}

}  // namespace

std::optional<Summand> summand_of(const Module& module, evaluator::Evaluator& evaluator, const Expr& total,
                                  const PeriodOf& period_of, Budget& budget) {
  if (!is_total(total) || is_open_total(total)) return std::nullopt;
  if (total.bound.size() != 1 || total.bound[0].is_signed || total.bound[0].is_list) return std::nullopt;

  Exprs slots(total.index, make_number(0));
  slots.push_back(make_variable(0, total.bound[0].name));
  const ExprPtr where = substitute(total.args[0], slots, 1);
  const ExprPtr body = substitute(total.args[1], slots, 1);
  const ExprPtr term = total.op == Op::Count ? one_if(body) : body;
  // The analysis makes a sum repeat only as both of its terms do.
  const auto repetition = repetition_of(module, evaluator, make(Op::Add, {one_if(where), term}), period_of, budget);
  if (!repetition) return std::nullopt;
  return Summand{where, term, *repetition};
}

std::optional<Integer> add_up(const Summand& summand, evaluator::Evaluator& evaluator, Oracle& values, Budget& budget) {
  const Integer& length = summand.repetition.length;
  const std::vector<Stretch> stretches = summand.repetition.deciding_stretches();
  Integer total;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    for (Integer n = stretches[i].first; n <= stretches[i].last; n += 1) {
      const std::optional<Integer> is_in_range = evaluator.evaluate(summand.where, {n}, budget, &values);
      if (!is_in_range) return std::nullopt;
      if (*is_in_range == 0) continue;
      const std::optional<Integer> term = evaluator.evaluate(summand.term, {n}, budget, &values);
      if (!term) return std::nullopt;
      total += *term;
      if (n + length <= stretches[i].last) continue;
      if (i + 1 == stretches.size()) return std::nullopt;
      total += progression(*term, summand.repetition.step, floor_divide(stretches[i + 1].first - 1 - n, length));
    }
  }
  return total;
}

}  // namespace gameproof::periods
