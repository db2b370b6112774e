// Each rounding of a row is a step of its own, which shows a new comparison. Where elimination ends without a
// contradiction, but no values are found either, cases are split.
#include "lean/ground/arithmetic.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/development.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr std::size_t deepest_split = 400;
constexpr int samples_before_a_split = 3;

bool is_disequality(Literal literal) { return literal.formula->shape == Shape::Equal && !literal.holds; }

std::vector<Summand> inequalities_of(const Literals& comparisons) {
  std::vector<Summand> found;
  for (const Literal literal : comparisons) {
    if (is_disequality(literal)) continue;
    found.push_back({literal, false, 1});
    if (literal.formula->shape == Shape::Equal) found.push_back({literal, true, 1});
  }
  return found;
}

void add_multiple(std::vector<Summand>& sum, const std::vector<Summand>& more, const Integer& factor) {
  for (const Summand& summand : more) {
    auto found = std::ranges::find_if(sum, [&](const Summand& other) {
      return other.assumed == summand.assumed && other.is_reversed == summand.is_reversed;
    });
    if (found == sum.end()) found = sum.insert(found, {summand.assumed, summand.is_reversed, 0});
    found->multiplier += summand.multiplier * factor;
  }
}

}  // namespace

const Form& Arithmetic::form_of(Raw term) {
  if (const auto found = forms_.find(term); found != forms_.end()) return found->second;
  const Raws& args = term->args;
  Form form;
  if (!is_linear_operator(term)) {
    form.parts = {{unknowns_.size(), 1}};
    unknowns_.push_back(term);
  } else if (term->shape == Shape::Number) {
    form.constant = term->value;
  } else if (term->shape == Shape::Negate) {
    form = combined(-1, form_of(args[0]), 0, {});
  } else if (term->shape == Shape::Scale) {
    const std::size_t factor = args[0]->shape == Shape::Number ? 0 : 1;
    form = combined(args[factor]->value, form_of(args[1 - factor]), 0, {});
  } else {
    const Form& left = form_of(args[0]);
    form = combined(1, left, term->shape == Shape::Add ? 1 : -1, form_of(args[1]));
  }
  return forms_[term] = std::move(form);
}

Integer Arithmetic::value_of(Raw term) {
  const Form& form = form_of(term);
  while (values_.size() < unknowns_.size()) values_.emplace_back(random_());
  Integer total = form.constant;
  for (const auto& [variable, coefficient] : form.parts) total += coefficient * values_[variable];
  return total;
}

/// Without the multiplier.
Form Arithmetic::row_of(const Summand& summand) {
  const auto [comparison, holds] = summand.assumed;
  const int sign = holds && !summand.is_reversed ? 1 : -1;
  const Form& left = form_of(comparison->args[0]);
  Form row = combined(sign, left, -sign, form_of(comparison->args[1]));
  if (comparison->shape == (holds ? Shape::Less : Shape::AtMost)) row.constant += 1;
  return row;
}

Form Arithmetic::sum_of(const std::vector<Summand>& summands) {
  Form sum;
  for (const Summand& summand : summands) sum = combined(1, sum, summand.multiplier, row_of(summand));
  return sum;
}

Raw Arithmetic::formula_of(const Form& row) {
  const auto side = [&](int sign) {
    Raw sum = row.constant.sign() == sign ? store_.number(abs(row.constant)) : nullptr;
    for (const auto& [variable, coefficient] : row.parts) {
      if (coefficient.sign() != sign) continue;
      const Raw unknown = unknowns_[variable];
      const Raw part = abs(coefficient) == 1 ? unknown : times(store_.number(abs(coefficient)), unknown);
      sum = sum == nullptr ? part : make(Shape::Add, {sum, part});
    }
    return sum == nullptr ? store_.number(0) : sum;
  };
  return make(Shape::AtMost, {side(1), side(-1)});
}

const Arithmetic::Combination& Arithmetic::trace(std::size_t origin, Tracing& tracing) {
  if (const auto found = tracing.done.find(origin); found != tracing.done.end()) return found->second;
  const Origin& how = tracing.origins[origin];
  Combination whole;
  if (how.input) whole.summands = {tracing.inputs[*how.input]};
  for (const auto& source : how.sources) {
    const Integer& scale = trace(source.first, tracing).scale;
    whole.scale *= floor_divide(scale, gcd(whole.scale, scale));
  }
  for (const auto& [source, factor] : how.sources) {
    const Combination& part = trace(source, tracing);
    add_multiple(whole.summands, part.summands, factor * floor_divide(whole.scale, part.scale));
  }
  whole.scale *= how.divisor;
  if (!how.is_rounded) return tracing.done[origin] = std::move(whole);

  Form row = sum_of(whole.summands);
  tighten(row);
  const Literal cut = {formula_of(row)};
  whole.summands.push_back({!cut, false, whole.scale});
  tracing.cuts.push_back(steps_.sum(std::move(whole.summands)));
  return tracing.done[origin] = {{{cut, false, 1}}};
}

/// The clause of those assumptions that the premises use.
StepId Arithmetic::conclude(const std::vector<StepId>& premises, const Literals& assumed) {
  Literals clause;
  for (const StepId premise : premises) {
    for (const Literal literal : steps_[premise].clause) {
      if (is_among(!literal, assumed)) add_once(clause, literal);
    }
  }
  return steps_.chain(std::move(clause), premises);
}

std::optional<StepId> Arithmetic::refute(Literals& assumed, std::size_t depth, Elimination::Removals removals) {
  if (depth > deepest_split) throw NoProof("its linear arithmetic needs too many cases");
  const std::vector<Summand> inputs = inequalities_of(assumed);
  const std::vector<Form> rows = mapped(inputs, [&](const Summand& input) { return row_of(input); });
  const Elimination elimination(rows, unknowns_.size(), removals, budget_);
  if (const std::optional<std::size_t> origin = elimination.contradiction()) {
    Tracing tracing = {elimination.origins(), inputs};
    const StepId last = steps_.sum(trace(*origin, tracing).summands);
    return conclude(concatenated(tracing.cuts, {last}), assumed);
  }

  if (const std::optional<Form>& split = elimination.split()) {
    const Literal holds = {formula_of(*split)};
    return refute_cases(assumed, {!holds, holds}, nullptr, depth);
  }

  const auto is_broken = [&](Literal at) {
    return is_disequality(at) && value_of(at.formula->args[0]) == value_of(at.formula->args[1]);
  };
  Raw equation = nullptr;
  for (int tries = 0; tries < samples_before_a_split; ++tries) {
    std::optional<Values> sample = elimination.sample(random_);
    if (!sample) continue;
    values_ = std::move(*sample);
    const auto broken = std::ranges::find_if(assumed, is_broken);
    if (broken == assumed.end()) return std::nullopt;
    equation = broken->formula;
  }
  if (equation == nullptr) return refute(assumed, depth + 1, Elimination::Removals::Exact);
  const Raws& sides = equation->args;
  return refute_cases(assumed, {{make(Shape::Less, sides)}, {make(Shape::Less, {sides[1], sides[0]})}}, equation,
                      depth);
}

/// The cases are opposites, or else the two ways in which the equation can fail.
std::optional<StepId> Arithmetic::refute_cases(Literals& assumed, const Literals& cases, Raw equation,
                                               std::size_t depth) {
  std::vector<StepId> premises;
  for (const Literal one : cases) {
    assumed.push_back(one);
    const std::optional<StepId> step = refute(assumed, depth + 1);
    assumed.pop_back();
    if (!step || !is_among(!one, steps_[*step].clause)) return step;
    premises.push_back(*step);
  }
  if (equation != nullptr) premises.push_back(steps_.orders(equation));
  return conclude(premises, assumed);
}

}  // namespace gameproof::lean::ground
