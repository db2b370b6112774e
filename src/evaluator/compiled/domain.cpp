// Solves inequalities for one variable, and picks a sieve where a condition has the shape for one.
#include "evaluator/compiled/domain.hpp"

#include <algorithm>

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_cases = 64;

bool fits(const Integer& n) { return abs(n) < endless; }
Fit exact_if(bool is_exact) { return is_exact ? Fit::Exact : Fit::Loose; }

ExprPtr divide(const ExprPtr& limit, const ExprPtr& divisor, bool is_upper) {
  if (divisor->op == Op::Number && divisor->value == 1) return limit;
  return make(is_upper ? Op::FloorDivide : Op::CeilDivide, {limit, divisor});
}

}  // namespace

bool DomainBuilder::is_known(const ExprPtr& expr) const { return !mentions_slots(*expr, slot_, known_.size()); }

Operand DomainBuilder::compile(const ExprPtr& expr) {
  Operand operand = compiler_.compile(expr, known_);
  domain_.work += 1 + operand.work;
  return operand;
}

/// Solves `atom <= limit`, or `atom >= limit`, where the atom is the variable, its square, a power with it as the
/// exponent, or a multiple of it.
Fit DomainBuilder::add_bound(const ExprPtr& atom, const ExprPtr& limit, bool is_upper) {
  if (is_variable(atom)) {
    const ExprPtr bound = compiler_.simplifier().simplify(limit);
    Exprs& bounds = is_upper ? highs_ : lows_;
    if (std::ranges::none_of(bounds, [&](const ExprPtr& other) { return same(*other, *bound); }))
      bounds.push_back(bound);
    return Fit::Exact;
  }
  // Roots and logarithms round down, which is exact only for an upper bound.
  const Exprs& args = atom->args;
  const ExprPtr natural = make(Op::Max, {limit, make_number(0)});
  if (const ExprPtr root = squared_term(*atom); root && is_variable(root) && hull_[slot_].low >= 0) {
    add_bound(root, make(Op::Isqrt, {natural}), is_upper);
    return exact_if(is_upper && least(compiler_.simplifier().simplify(limit)) >= 0);
  }
  if (atom->op == Op::Power && args[0]->op == Op::Number && args[0]->value >= 2 && is_variable(args[1])) {
    add_bound(args[1], make(Op::Add, {make(Op::DigitCount, {natural, args[0]}), make_number(-1)}), is_upper);
    return exact_if(is_upper && hull_[slot_].low >= 0);
  }
  if (atom->op != Op::Multiply) return Fit::Loose;
  Exprs factors = args;
  if (std::erase_if(factors, [&](const ExprPtr& arg) { return is_variable(arg); }) != 1) return Fit::Loose;
  const ExprPtr factor = make(Op::Multiply, std::move(factors));
  if (!is_known(factor) || least(factor) < 1) return Fit::Loose;
  return add_bound(make_variable(slot_, "_"), divide(limit, factor, is_upper), is_upper);
}

/// Terms in later variables are taken at their greatest.
Fit DomainBuilder::add_fact(const Linear& fact) {
  Linear rest = Linear().plus(fact.constant);
  const Linear::Term* own = nullptr;
  bool is_exact = true;
  for (const Linear::Term& term : fact.terms) {
    if (!fits(term.factor)) return Fit::Loose;
    if (is_known(term.atom)) {
      rest.add(term.atom, term.factor);
    } else if (own == nullptr && term.factor != 0 && !mentions_slots(*term.atom, slot_ + 1, known_.size())) {
      own = &term;
    } else {
      const Bound most = (compiler_.analysis().estimate(term.atom, hull_).range * Interval::point(term.factor)).high;
      if (!most.is_finite()) return Fit::Loose;
      rest.constant += most.value;
      is_exact = false;
    }
  }
  if (own == nullptr || !fits(rest.constant)) return Fit::Loose;
  const bool is_upper = own->factor < 0;
  const ExprPtr limit = Linear().add(rest, is_upper ? 1 : -1).to_expr();
  const Fit fit = add_bound(own->atom, divide(limit, make_number(abs(own->factor)), is_upper), is_upper);
  return is_exact ? fit : Fit::Loose;
}

/// Null if some case leaves the variable free.
Sieve DomainBuilder::sieve_cases(const Exprs& cases) {
  if (cases.size() > most_cases) return nullptr;
  std::vector<Case> built;
  Work work = 0;
  for (const ExprPtr& one : cases) {
    DomainBuilder builder(compiler_, slot_, known_, hull_);
    Operands guards;
    for (const ExprPtr& part : conjuncts(one)) {
      if (is_known(part)) {
        guards.push_back(builder.compile(part));
      } else {
        builder.add_condition(part);
      }
    }
    if (guards.empty() && builder.highs_.empty() && builder.lows_.empty() && !builder.domain_.sieve) return nullptr;
    built.push_back({std::move(guards), builder.finish()});
    work += 4 + built.back().domain.work;
  }
  domain_.work += work;
  return sieve_union(std::move(built));
}

Sieve DomainBuilder::sieve_set(const Expr& set) {
  const ExprPtr& subject = set.args[0];
  const auto members = std::span(set.args).subspan(1);
  if (!is_sorted_set(set)) {
    if (subject->type != Type::Integer) return nullptr;
    Exprs equations;
    for (const ExprPtr& member : members) equations.push_back(make(Op::Equal, {subject, member}));
    return sieve_cases(equations);
  }
  if (!is_variable(subject)) return nullptr;
  std::vector<Word> constants;
  for (const ExprPtr& member : members) {
    if (!fits(member->value)) return nullptr;
    constants.push_back(member->value.small());
  }
  return sieve_constants(std::move(constants));
}

Sieve DomainBuilder::sieve_legal(const Expr& query) {
  const Exprs& target = query.args[1]->args;
  const auto own = std::ranges::find_if(target, [&](const ExprPtr& coordinate) { return is_variable(coordinate); });
  if (query.args[1]->op != Op::Tuple || !is_known(query.args[0]) || own == target.end()) return nullptr;
  Operands source;
  for (const ExprPtr& coordinate : query.args[0]->args) source.push_back(compile(coordinate));
  return sieve_options(compiler_.mover(query.index), std::move(source), own - target.begin());
}

/// Null unless the condition has the shape for one.
Sieve DomainBuilder::sieve_for(const Expr& condition) {
  const Exprs& args = condition.args;
  const auto of_divisors = [&](const ExprPtr& divisor, const ExprPtr& multiple) {
    return is_variable(divisor) && is_known(multiple) ? sieve_divisors(compile(multiple), stops_early_) : nullptr;
  };
  if (condition.op == Op::InSet) return sieve_set(condition);
  if (condition.op == Op::Or) return sieve_cases(args);
  if (condition.op == Op::Legal) return sieve_legal(condition);
  if (condition.op == Op::Divides) return of_divisors(args[0], args[1]);
  if (condition.op == Op::Equal && args[0]->op == Op::Remainder && same(*args[1], *make_number(0))) {
    return of_divisors(args[0]->args[1], args[0]->args[0]);
  }
  const bool is_power = condition.op == Op::IsPower && is_variable(args[0]) && fits(args[1]->value);
  return is_power ? sieve_powers(args[1]->value.small()) : nullptr;
}

Fit DomainBuilder::add_condition(const ExprPtr& condition) {
  const std::vector<Linear> facts = inequalities(*condition);
  bool are_bounds_exact = !facts.empty();
  for (const Linear& fact : facts) are_bounds_exact = add_fact(fact) == Fit::Exact && are_bounds_exact;
  if (are_bounds_exact || domain_.sieve) return exact_if(are_bounds_exact);

  domain_.sieve = sieve_for(*condition);
  const bool lists_whole_options = condition->op == Op::Legal && condition->args[1]->args.size() == 1;
  return exact_if(domain_.sieve && (is_sorted_set(*condition) || lists_whole_options));
}

Domain DomainBuilder::finish() {
  const auto compile_bounds = [&](const Exprs& bounds, const Bound& fixed, int side) {
    // Constants and the hull's own end come down to the tightest of them.
    Bound tightest = fixed;
    Operands compiled;
    for (const ExprPtr& bound : bounds) {
      if (bound->op != Op::Number) {
        compiled.push_back(compile(bound));
      } else if (side > 0 ? bound->value < tightest : bound->value > tightest) {
        tightest = bound->value;
      }
    }
    if (tightest.is_finite() && tightest.value * side < endless)
      compiled.push_back(compile(make_number(tightest.value)));
    return compiled;
  };
  domain_.lows = compile_bounds(lows_, hull_[slot_].low, -1);
  domain_.highs = compile_bounds(highs_, hull_[slot_].high, 1);
  if (domain_.sieve) domain_.work += 6;
  return std::move(domain_);
}

}  // namespace gameproof::evaluator
