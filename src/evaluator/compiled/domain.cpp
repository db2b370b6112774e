// Solves inequalities for one variable, and picks a sieve where a condition has the shape for one.
#include "evaluator/compiled/domain.hpp"

#include <algorithm>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/sieves.hpp"
#include "evaluator/ranges/analysis.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_cases = 64;

bool fits(const Integer& n) { return abs(n) < endless; }

ExprPtr divide(const ExprPtr& limit, const ExprPtr& divisor, bool is_upper) {
  if (divisor->op == Op::Number && divisor->value == 1) return limit;
  return make(is_upper ? Op::FloorDivide : Op::CeilDivide, {limit, divisor});
}

/// The base, if `atom` is a square.
ExprPtr root_of(const Expr& atom) {
  const bool is_square = atom.op == Op::Power
                             ? same(*atom.args[1], *make_number(2))
                             : atom.op == Op::Multiply && atom.args.size() == 2 && same(*atom.args[0], *atom.args[1]);
  return is_square ? atom.args[0] : nullptr;
}

}  // namespace

bool DomainBuilder::is_known(const ExprPtr& expr) const { return !mentions_slots(*expr, slot_, known_.size()); }

Operand DomainBuilder::compile(const ExprPtr& expr) {
  Operand operand = context_.compiler->compile(expr, known_);
  domain_.work += 1 + operand.work;
  return operand;
}

/// Solves `atom <= limit`, or `atom >= limit`. True if the bound is exact.
bool DomainBuilder::add_bound(const ExprPtr& atom, const ExprPtr& limit, bool is_upper) {
  if (is_variable(atom)) {
    const ExprPtr bound = simplify(limit, context_);
    Exprs& bounds = is_upper ? highs_ : lows_;
    if (std::ranges::none_of(bounds, [&](const ExprPtr& other) { return same(*other, *bound); }))
      bounds.push_back(bound);
    return true;
  }
  const Exprs& args = atom->args;
  const ExprPtr natural = make(Op::Max, {limit, make_number(0)});
  if (const ExprPtr root = root_of(*atom); root && is_variable(root) && hull_[slot_].low >= 0) {
    add_bound(root, make(Op::Isqrt, {natural}), is_upper);
    return is_upper && context_.analysis->estimate(simplify(limit, context_), known_).range.low >= 0;
  }
  if (atom->op == Op::Power && args[0]->op == Op::Number && args[0]->value >= 2 && is_variable(args[1])) {
    add_bound(args[1], make(Op::Add, {make(Op::DigitCount, {natural, args[0]}), make_number(-1)}), is_upper);
    return is_upper && hull_[slot_].low >= 0;
  }
  if (atom->op != Op::Multiply ||
      std::ranges::count_if(args, [&](const ExprPtr& arg) { return !is_known(arg); }) != 1) {
    return false;
  }
  Exprs factors = args;
  if (std::erase_if(factors, [&](const ExprPtr& arg) { return is_variable(arg); }) != 1) return false;
  const ExprPtr factor = make(Op::Multiply, std::move(factors));
  return context_.analysis->estimate(factor, known_).range.low >= 1 &&
         add_bound(make_variable(slot_, "_"), divide(limit, factor, is_upper), is_upper);
}

/// Terms in later variables are taken at their greatest.
bool DomainBuilder::add_fact(const Linear& fact) {
  Linear rest = Linear().plus(fact.constant);
  const Linear::Term* own = nullptr;
  bool is_exact = true;
  for (const Linear::Term& term : fact.terms) {
    if (!fits(term.factor)) return false;
    if (is_known(term.atom)) {
      rest.add(term.atom, term.factor);
    } else if (own == nullptr && term.factor != 0 && !mentions_slots(*term.atom, slot_ + 1, known_.size())) {
      own = &term;
    } else {
      const Bound most = (context_.analysis->estimate(term.atom, hull_).range * Interval::point(term.factor)).high;
      if (!most.is_finite()) return false;
      rest.constant += most.value;
      is_exact = false;
    }
  }
  if (own == nullptr || !fits(rest.constant)) return false;
  const bool is_upper = own->factor < 0;
  const ExprPtr limit = Linear().add(rest, is_upper ? 1 : -1).to_expr();
  return add_bound(own->atom, divide(limit, make_number(abs(own->factor)), is_upper), is_upper) && is_exact;
}

/// Null if some case leaves the variable free.
std::shared_ptr<const Sieve> DomainBuilder::sieve_cases(const Exprs& cases) {
  if (cases.size() > most_cases) return nullptr;
  std::vector<Case> built;
  Work work = 0;
  for (const ExprPtr& one : cases) {
    DomainBuilder builder(context_, slot_, known_, hull_);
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

bool DomainBuilder::add_sieve(const ExprPtr& condition) {
  const Exprs& args = condition->args;
  const auto is_word = [](const ExprPtr& member) { return fits(member->value); };
  if (is_sorted_set(*condition)) {
    if (!is_variable(args[0]) || !std::all_of(args.begin() + 1, args.end(), is_word)) return false;
    std::vector<Word> members;
    for (const ExprPtr& member : std::span(args).subspan(1)) members.push_back(member->value.small());
    domain_.sieve = sieve_constants(std::move(members));
    return true;
  }
  if (condition->op == Op::IsPower && is_variable(args[0]) && is_word(args[1])) {
    domain_.sieve = sieve_powers(args[1]->value.small());
  } else if (condition->op == Op::Divides && is_variable(args[0]) && is_known(args[1])) {
    domain_.sieve = sieve_divisors(compile(args[1]));
  } else if (condition->op == Op::Equal && args[0]->op == Op::Remainder && same(*args[1], *make_number(0))) {
    if (is_variable(args[0]->args[1]) && is_known(args[0]->args[0]))
      domain_.sieve = sieve_divisors(compile(args[0]->args[0]));
  } else if (condition->op == Op::Or) {
    domain_.sieve = sieve_cases(args);
  } else if (condition->op == Op::InSet && args[0]->type == Type::Integer) {
    Exprs equations;
    for (const ExprPtr& member : std::span(args).subspan(1)) equations.push_back(make(Op::Equal, {args[0], member}));
    domain_.sieve = sieve_cases(equations);
  } else if (condition->op == Op::Legal && args[1]->op == Op::Tuple && is_known(args[0])) {
    const Exprs& target = args[1]->args;
    const auto own = std::ranges::find_if(target, [&](const ExprPtr& coordinate) { return is_variable(coordinate); });
    if (own == target.end()) return false;
    Operands source;
    for (const ExprPtr& coordinate : args[0]->args) source.push_back(compile(coordinate));
    domain_.sieve = sieve_options(context_.compiler->mover(condition->index), std::move(source), own - target.begin());
    return target.size() == 1;
  }
  return false;
}

bool DomainBuilder::add_condition(const ExprPtr& condition) {
  const std::vector<Linear> facts = inequalities(*condition);
  bool is_exact = !facts.empty();
  for (const Linear& fact : facts) is_exact = add_fact(fact) && is_exact;
  return is_exact || (!domain_.sieve && add_sieve(condition));
}

Domain DomainBuilder::finish() {
  const auto compile_bounds = [&](const Exprs& bounds, const Bound& fixed, int side) {
    // Constants and the hull's own end come down to the tightest of them.
    Bound tightest = fixed;
    Operands compiled;
    for (const ExprPtr& bound : bounds) {
      if (bound->op != Op::Number) compiled.push_back(compile(bound));
      if (bound->op == Op::Number)
        tightest = side > 0 ? std::min(tightest, Bound(bound->value)) : std::max(tightest, Bound(bound->value));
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
