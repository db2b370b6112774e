// Any operator keeps a period that all its arguments have. Only sums, multiples and quotients may grow, and growth ends
// in a remainder, in a comparison, which has a break where its sides cross, or in a game's value, which has a period.
#include "periods/repetition.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"

namespace gameproof::periods {
namespace {

constexpr int deepest_call = 16;
constexpr int most_instances = 256;
constexpr int greatest_length = 1 << 28;
constexpr Work node_work = 20;

/// Ends the analysis.
struct Irregular {};

Integer lcm(const Integer& a, const Integer& b) { return floor_divide(a, gcd(a, b)) * b; }

/// The same, told for a multiple of its length.
Repetition lengthened(Repetition known, const Integer& length) {
  if (length > greatest_length) throw Irregular();
  known.step *= floor_divide(length, known.length);
  known.length = length;
  return known;
}

Repetition sum_of(const Repetition& a, const Repetition& b) {
  const Integer length = lcm(a.length, b.length);
  const Integer step = lengthened(a, length).step + lengthened(b, length).step;
  return {std::max(a.start, b.start), length, step, concatenated(a.breaks, b.breaks)};
}

Repetition without_step(Repetition known) {
  known.step = 0;
  return known;
}

Repetition beyond_breaks(Repetition known) {
  for (const Stretch& stretch : known.breaks) known.start = std::max(known.start, stretch.last + 1);
  known.breaks.clear();
  return known;
}

/// Lengthened until its step is a multiple of `divisor`.
Repetition in_multiples(const Repetition& known, const Integer& divisor) {
  return lengthened(known, known.length * floor_divide(divisor, gcd(known.step, divisor)));
}

ExprPtr difference(const ExprPtr& a, const ExprPtr& b) { return make(Op::Add, {a, make(Op::Negate, {b})}); }

class Analysis {
 public:
  Analysis(const Module& module, evaluator::Evaluator& evaluator, const PeriodOf& period_of, Budget& budget)
      : module_(module), evaluator_(evaluator), period_of_(period_of), budget_(budget) {}

  Repetition of(const ExprPtr& term) {
    const Expr& node = *term;
    const Exprs& args = node.args;
    if (is_constant(node)) return {};
    if (node.op == Op::Variable) return {.step = 1};
    if (!node.bound.empty()) return of_quantifier(node);
    if (node.op == Op::Call) return of_call(node);
    if (node.op == Op::If) return of_choice(node);
    if (node.op == Op::Negate) return scaled(of(args[0]), -1);
    if (node.op == Op::Add) return of_sum(args);
    if (node.op == Op::Multiply) return of_product(args);
    if (node.op == Op::Even || node.op == Op::Odd) return without_step(in_multiples(of(args[0]), 2));
    if (node.op == Op::Remainder) return without_step(of_division(args[0], args[1]));
    if (node.op == Op::Divides) return without_step(of_division(args[1], args[0]));
    if (node.op == Op::FloorDivide || node.op == Op::CeilDivide) return of_division(args[0], args[1]);
    const bool is_membership = (node.op == Op::InSet || node.op == Op::InRange) && args[0]->type == Type::Integer;
    if (is_comparison(node.op) || is_membership) return of_comparisons(args[0], {args.begin() + 1, args.end()});
    if (outcome_asked_by(node.op) || node.op == Op::Grundy || node.op == Op::Position) return of_query(node);
    return of_periodic(args);
  }

 private:
  /// A quantifier is not taken for one, since its range may be beyond the evaluator.
  bool is_constant(const Expr& term) {
    return !contains(term, [&](const Expr& node) {
      budget_.spend(node_work);
      return node.op == Op::Variable || !node.bound.empty();
    });
  }

  std::optional<Integer> value_at(const ExprPtr& term, const Integer& n) {
    return evaluator_.evaluate(term, {n}, budget_);
  }

  Integer constant(const ExprPtr& term) {
    if (term->op == Op::Number) return term->value;
    const std::optional<Integer> value = is_constant(*term) ? value_at(term, 0) : std::nullopt;
    if (!value) throw Irregular();
    return *value;
  }

  static Repetition scaled(Repetition known, const Integer& factor) {
    known.step *= factor;
    return known;
  }

  Repetition of_sum(const Exprs& terms) {
    Repetition total;
    for (const ExprPtr& term : terms) total = sum_of(total, of(term));
    return total;
  }

  Repetition of_periodic(const Exprs& terms) {
    Repetition total;
    for (const ExprPtr& term : terms) {
      total = sum_of(total, of(term));
      if (total.step != 0) throw Irregular();
    }
    return total;
  }

  Repetition of_product(const Exprs& factors) {
    const Exprs varying = filtered(factors, [&](const ExprPtr& factor) { return !is_constant(*factor); });
    if (varying.size() != 1) return of_periodic(factors);
    Repetition known = of(varying[0]);
    for (const ExprPtr& factor : factors) {
      if (factor != varying[0]) known = scaled(known, constant(factor));
    }
    return known;
  }

  /// Of the quotient, rounded either way. The remainder repeats with it.
  Repetition of_division(const ExprPtr& dividend, const ExprPtr& divisor) {
    Repetition known = of(dividend);
    if (known.step == 0) return sum_of(known, of_periodic({divisor}));
    const Integer modulus = constant(divisor);
    if (modulus <= 0) throw Irregular();
    known = in_multiples(known, modulus);
    known.step = floor_divide(known.step, modulus);
    return known;
  }

  /// The least and the greatest value in the first period of a term that has no breaks.
  Stretch first_values(const ExprPtr& term, const Repetition& known) {
    std::optional<Stretch> values;
    for (Integer n = known.start; n < known.start + known.length; n += 1) {
      const std::optional<Integer> value = value_at(term, n);
      if (!value) continue;
      if (!values) values = {*value, *value};
      values = {std::min(values->first, *value), std::max(values->last, *value)};
    }
    if (!values) throw Irregular();
    return *values;
  }

  /// Before this stretch a growing or falling term is on one side of `level`, and after it on the other.
  static Stretch crossing(const Repetition& known, const Stretch& first_values, const Integer& level) {
    const bool rises = known.step > 0;
    const Integer near = rises ? level - first_values.last : first_values.first - level;
    const Integer far = rises ? level - first_values.first : first_values.last - level;
    return {known.start + ceil_divide(near, abs(known.step)) * known.length - 1,
            known.start + (floor_divide(far, abs(known.step)) + 1) * known.length};
  }

  /// Of how `term` compares with each of the levels.
  Repetition of_sides(const ExprPtr& term, const Values& levels) {
    Repetition known = of(term);
    if (known.step == 0) return known;
    known = beyond_breaks(known);
    const Stretch values = first_values(term, known);
    for (const Integer& level : levels) known.breaks.push_back(crossing(known, values, level));
    return without_step(known);
  }

  Repetition of_comparisons(const ExprPtr& subject, const Exprs& others) {
    Repetition total;
    Values levels;
    for (const ExprPtr& other : others) {
      if (other->op == Op::Number) {
        levels.push_back(other->value);
      } else if (is_constant(*other) && of(subject).step == 0) {
        total = sum_of(total, of(subject));  // The constant may be a value that only the oracle reaches.
      } else {
        total = sum_of(total, of_sides(difference(subject, other), {0}));
      }
    }
    return levels.empty() ? total : sum_of(total, of_sides(subject, levels));
  }

  /// Of a term that repeats, or grows, from where it stays at `level` or above.
  Repetition from_level(const ExprPtr& term, const Integer& level) {
    Repetition known = of(term);
    if (known.step == 0) return known;
    if (known.step < 0) throw Irregular();
    known = beyond_breaks(known);
    known.start = std::max(known.start, crossing(known, first_values(term, known), level).last);
    return known;
  }

  Repetition of_query(const Expr& query) {
    const Expr& position = *query.args[0];
    const bool needs_grundy = query.op == Op::Grundy || position.op != Op::Tuple;
    const std::optional<Period> period = period_of_(query.index, needs_grundy ? ValueKind::Grundy : ValueKind::Outcome);
    if (!period || position.op == Op::HeapList) throw Irregular();
    Repetition total;
    for (const ExprPtr& heap : position.args) {
      total = sum_of(total, without_step(in_multiples(from_level(heap, period->start), period->length)));
    }
    return total;
  }

  Repetition of_choice(const Expr& choice) {
    const Repetition condition = of(choice.args[0]);
    const Repetition settled = beyond_breaks(condition);
    const auto either = [&] {
      const Repetition then = of(choice.args[1]);
      const Repetition otherwise = of(choice.args[2]);
      if (then.step * otherwise.length != otherwise.step * then.length) throw Irregular();
      return sum_of(sum_of(condition, then), without_step(otherwise));
    };
    if (condition.length != 1) return either();
    try {
      return either();
    } catch (const Irregular&) {
      const std::optional<Integer> holds = value_at(choice.args[0], settled.start);
      return holds ? sum_of(settled, of(choice.args[*holds != 0 ? 1 : 2])) : settled;
    }
  }

  Repetition of_call(const Expr& call) {
    const auto grows = [&](const ExprPtr& argument) { return of(argument).step != 0; };
    if (std::ranges::none_of(call.args, grows)) return of_periodic(call.args);
    const Definition& definition = module_.definitions[call.index];
    if (!definition.body || definition.is_recursive || depth_ == deepest_call) throw Irregular();
    const Override deeper(depth_, depth_ + 1);
    Repetition total = of(substitute(definition.where, call.args, 1));
    for (std::size_t i = 0; i < call.args.size(); ++i) {
      const ExprPtr& argument = call.args[i];
      total = sum_of(total, without_step(definition.variables[i].is_signed ? of(argument) : from_level(argument, 0)));
    }
    return sum_of(total, of(substitute(definition.body, call.args, 1)));
  }

  /// One over a few values that do not depend on n is a function of its instances.
  Repetition of_quantifier(const Expr& quantifier) {
    if (!is_quantifier(quantifier.op) || quantifier.bound.size() != 1 || quantifier.bound[0].is_list) throw Irregular();
    const ExprPtr& where = quantifier.args[0];
    if (quantifier.index != 1 || mentions_slot(*where, 0)) throw Irregular();
    evaluator::Box box = {evaluator::Interval::from(0), evaluator::Interval::of(quantifier.bound[0])};
    if (!evaluator_.narrow(where, evaluator::Interval::point(1), box, budget_)) throw Irregular();
    if (!box[1].is_finite() || box[1].high.value - box[1].low.value >= most_instances) throw Irregular();
    Exprs instances;
    for (Integer value = box[1].low.value; value <= box[1].high.value; value += 1) {
      instances.push_back(substitute(quantifier.args[1], {make_variable(0, "n"), make_number(value)}, 1));
    }
    return of_periodic(instances);
  }

  const Module& module_;
  evaluator::Evaluator& evaluator_;
  const PeriodOf& period_of_;
  Budget& budget_;
  int depth_ = 0;
};

}  // namespace

std::vector<Stretch> Repetition::deciding_stretches() const {
  std::vector<Stretch> sorted = breaks;
  std::ranges::sort(sorted, {}, &Stretch::first);
  std::vector<Stretch> stretches = {{0, start + length - 1}};
  for (const Stretch& next : sorted) {
    if (next.first > stretches.back().last) stretches.push_back(next);
    stretches.back().last = std::max(stretches.back().last, next.last + length);
  }
  return stretches;
}

std::optional<Repetition> repetition_of(const Module& module, evaluator::Evaluator& evaluator, const ExprPtr& term,
                                        const PeriodOf& period_of, Budget& budget) {
  try {
    return Analysis(module, evaluator, period_of, budget).of(term);
  } catch (const Irregular&) {
    return std::nullopt;
  }
}

std::optional<Sequence> sequence_of(const Module& module, evaluator::Evaluator& evaluator, const ExprPtr& term,
                                    std::uint64_t greatest_end, Budget& budget) {
  const PeriodOf none = [](GameId, ValueKind) { return std::nullopt; };
  const std::optional<Repetition> found = repetition_of(module, evaluator, term, none, budget);
  if (!found || found->step != 0) return std::nullopt;
  const Repetition known = beyond_breaks(*found);
  if (known.start + known.length > greatest_end) return std::nullopt;
  const Period period = {static_cast<std::uint64_t>(known.start.small()),
                         static_cast<std::uint64_t>(known.length.small())};
  std::vector<Value> values;
  for (std::uint64_t n = 0; n < period.end(); ++n) {
    const std::optional<Integer> value = evaluator.evaluate(term, {n}, budget);
    if (value && abs(*value) > std::numeric_limits<Value>::max()) return std::nullopt;
    values.push_back(value ? static_cast<Value>(value->small()) : no_value);
  }
  return Sequence(std::move(values), period);
}

}  // namespace gameproof::periods
