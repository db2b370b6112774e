#include "checker/totals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/stages.hpp"
#include "core/reach.hpp"
#include "core/totals.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

using evaluator::Box;
using evaluator::Interval;

constexpr int deepest_call = 8;

class RangeMeter {
 public:
  RangeMeter(Engines& engines, Budget& budget) : engines_(engines), budget_(budget) {}

  /// Adds the quantifier's variables to the box.
  std::optional<Integer> enter(const Expr& quantifier, Box& box) {
    box = evaluator::extend(std::move(box), quantifier.index, quantifier.bound);
    if (!confine(quantifier.args[0], box)) return 0;
    if (has_list(quantifier.bound)) return std::nullopt;
    const auto own = std::span(box).subspan(quantifier.index);
    if (quantifier.op == Op::Count && !std::ranges::all_of(own, &Interval::is_finite) &&
        !confine(quantifier.args[1], box)) {
      return 0;
    }
    Integer size = 1;
    for (const Interval& range : std::span(box).subspan(quantifier.index)) {
      if (!range.is_finite()) return std::nullopt;
      size *= range.high.value - range.low.value + 1;
    }
    return size;
  }

  /// False if the condition holds nowhere in the box.
  bool confine(const ExprPtr& condition, Box& box) {
    return engines_.evaluator().narrow(condition, Interval::point(1), box, budget_);
  }

  Integer widest(const Expr& expr, Box box, int calls = 0) {
    budget_.spend(20);
    std::optional<Integer> size;
    if (is_quantifier(expr.op)) size = enter(expr, box);
    if (size == 0) return 0;
    if (is_fold(expr.op)) box = evaluator::extend(std::move(box), expr.index, expr.bound);
    Integer most = 0;
    for (const ExprPtr& arg : expr.args) most = std::max(most, widest(*arg, box, calls));
    if (expr.op == Op::Call && calls < deepest_call) most = std::max(most, widest_in_call(expr, box, calls));
    return is_total(expr) && size ? *size * std::max(most, Integer(1)) : most;
  }

 private:
  Integer widest_in_call(const Expr& call, const Box& box, int calls) {
    const Definition& definition = engines_.module().definitions[call.index];
    if (!definition.body) return 0;
    // A def that calls itself is measured at its first arguments alone.
    const int depth = definition.is_recursive ? deepest_call : calls + 1;
    const auto range_of = [&](const ExprPtr& arg) { return engines_.evaluator().estimate(arg, box, budget_).range; };
    const Box arguments = mapped(call.args, range_of);
    return std::ranges::any_of(arguments, &Interval::is_empty) ? 0 : widest(*definition.body, arguments, depth);
  }

  Engines& engines_;
  Budget& budget_;
};

ExprPtr within_radius(const Expr& quantifier, const Integer& radius) {
  Exprs conditions;
  for (const ExprPtr& variable : make_variables(quantifier.bound)) {
    conditions.push_back(make(Op::LessEqual, {make_number(-radius), variable}));
    conditions.push_back(make(Op::LessEqual, {variable, make_number(radius)}));
  }
  conditions.push_back(quantifier.args[0]);
  return with_arguments(quantifier, {make(Op::And, std::move(conditions)), quantifier.args[1]});
}

}  // namespace

ExprPtr closed(const ExprPtr& quantifier, const Values& outer) {
  if (quantifier->index == 0) return quantifier;
  Exprs literals = mapped(outer, [](const Integer& value) { return make_literal(value); });
  literals.resize(quantifier->index, make_number(0));
  return substitute(quantifier, literals, 0);
}

bool has_totals(const Module& module, const Claim& claim) {
  const auto has_total = [](const ExprPtr& expr) { return contains(*expr, is_total); };
  return std::ranges::any_of(terms_through_definitions(module, claim), has_total);
}

std::optional<Integer> size_of_range(Engines& engines, const Expr& quantifier, const Values& outer, Budget& budget) {
  Budget share = budget.share(work_for(stage::size_of_ranges, engines.options()));
  Box box = evaluator::box_of(outer);
  return within_limits([&] { return RangeMeter(engines, share).enter(quantifier, box); }).value.value_or(std::nullopt);
}

Integer widest_total(Engines& engines, const Claim& claim, Budget& budget) {
  if (!has_totals(engines.module(), claim)) return 0;
  const auto measure = [&](Budget& share) -> Integer {
    RangeMeter meter(engines, share);
    Box box = evaluator::extend({}, 0, claim.variables);
    if (!meter.confine(claim.where, box)) return 0;
    return std::max(meter.widest(*claim.where, box), meter.widest(*claim.body, box));
  };
  return run_stage(stage::size_of_ranges, engines.options(), budget, measure).value_or(0);
}

void cross_check(std::span<const automata::Total> totals, Engines& engines, Budget& budget) {
  if (totals.empty()) return;
  Budget untimed = budget.untimed(unlimited_work);
  run_stage(stage::total_cross_check, engines.options(), untimed, [&](Budget& share) {
    for (const automata::Total& total : totals) {
      if (!total.value) continue;
      const ExprPtr near = within_radius(*total.term, total.radius);
      const std::optional<Integer> evaluated = engines.evaluator().evaluate(near, {}, share);
      if (evaluated == total.value_within_radius) continue;
      throw InternalFault(fmt::format("the engines disagree on `{}`: it is {} by automata, but {} by evaluation",
                                      language::print(engines.module(), *near), total.value_within_radius.to_string(),
                                      evaluated ? evaluated->to_string() : "undefined"));
    }
  });
}

std::optional<evaluator::Quantified> TotalsOracle::quantify(const ExprPtr& quantifier, const Values& outer) {
  const std::vector<automata::Total>& totals = engines_.decider().totals();
  if (totals.empty() || !is_total(*quantifier)) return std::nullopt;
  budget_.spend(2000 + 100 * totals.size());
  const ExprPtr term = closed(quantifier, outer);
  const auto known =
      std::ranges::find_if(totals, [&](const automata::Total& total) { return same(*total.term, *term); });
  if (known == totals.end()) return std::nullopt;
  has_lent_a_total_ = true;
  return evaluator::Quantified{known->value, known->undefined_at};
}

}  // namespace gameproof::checker
