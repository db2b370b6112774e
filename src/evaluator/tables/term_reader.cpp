// First unfolds calls and constants, then reads what is left.
#include "evaluator/tables/term_reader.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "evaluator/rules/inlining.hpp"
#include "evaluator/tables/rising.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t most_steps = 20'000;
constexpr std::size_t largest_choice = 1000;
constexpr Work work_per_step = 100;
constexpr const char* may_be_undefined =
    "a term is not seen to have a value everywhere, as `floor(n / d)` has none at d = 0; divide only by constants";

bool is_number_from(const ExprPtr& expr, int least) { return expr->op == Op::Number && expr->value >= least; }

/// Whether both are remainders by the same number.
bool is_congruence(const Expr& a, const Expr& b) {
  return a.op == Op::Remainder && b.op == Op::Remainder && is_number_from(a.args[1], 1) && same(*a.args[1], *b.args[1]);
}

Word small_number(const Integer& number) {
  require(number.is_small());
  return WordLinear::number(number.small()).constant;
}

}  // namespace

void TermReader::assume_lower_bounds(const Condition& guard, std::size_t first) {
  for (const Condition& part : conjuncts(guard)) {
    if (part.kind != Condition::Kind::NotNegative) continue;
    const std::size_t slot = part.term.factors.size() - 1;
    if (slot < first || slot >= variables() || part.term != WordLinear::slot(slot) + part.term.constant) continue;
    everywhere_[slot] = intersect(everywhere_[slot], Interval::from(Integer(-part.term.constant)));
  }
}

bool TermReader::is_growing(std::size_t slot, const Point& least) const {
  return never_falls(interpreter_, opaque(slot), mapped(least, [](Word low) { return Interval::from(Integer(low)); }));
}

Integer TermReader::value(std::size_t slot, const Point& point) {
  code_.resize(opaque_.size());
  std::optional<Operand>& code = code_[slot - variables()];
  if (!code) code = compiler_.compile(opaque(slot), everywhere_);
  Frame slots;
  std::copy_n(point.begin(), variables(), slots.begin());
  Machine machine = {interpreter_};
  interpreter_.spend(5 + code->work);
  if (const Word word = code->get(slots.data(), machine); !machine.is_stuck) return word;

  const Values values(point.begin(), point.begin() + static_cast<std::ptrdiff_t>(variables()));
  std::optional<Integer> result = interpreter_.walker.speculate(opaque(slot), values);
  if (!result) throw Unfit();  // It is too large, but a guard may keep play from ever reaching it.
  return std::move(*result);
}

bool TermReader::mentions_opaque(const Condition& condition) const {
  for (std::size_t slot = variables(); slot < slots(); ++slot) {
    if (condition.mentions(slot)) return true;
  }
  return false;
}

void TermReader::step() {
  require(++steps_ <= most_steps);
  interpreter_.spend(work_per_step);
}

/// Simplified, and with its calls written out.
ExprPtr TermReader::prepare(const ExprPtr& expr) {
  const ExprPtr tidy = interpreter_.simplifier.simplify(expr);
  require(is_total(tidy), may_be_undefined);  // Writing out drops each def's `where`.
  return inlined(interpreter_.simplifier, tidy, variables());
}

WordLinear TermReader::linear(const Linear& form) {
  WordLinear sum = WordLinear::number(small_number(form.constant));
  for (const Linear::Term& term : form.terms) {
    step();
    const WordLinear atom = term.atom->op == Op::Variable ? WordLinear::slot(term.atom->index) : opaque_term(term.atom);
    sum = std::move(sum) + atom * small_number(term.factor);
  }
  return sum;
}

/// Of a term such as `f(3)`. It gets little work, since a guard may keep play from ever reaching it.
std::optional<Integer> TermReader::constant_value(const ExprPtr& expr) {
  if (mentions_slots(*expr, 0, variables())) return std::nullopt;
  const Override without_oracle(interpreter_.oracle, nullptr);
  const auto evaluate = [&] { return interpreter_.walker.speculate(expr, Values(variables())); };
  return within_share(interpreter_.budget, work_per_millisecond, evaluate).value_or(std::nullopt);
}

WordLinear TermReader::opaque_term(const ExprPtr& expr) {
  for (std::size_t slot = variables(); slot < slots(); ++slot) {
    if (same(*opaque(slot), *expr)) return WordLinear::slot(slot);
  }
  require(is_total(expr), may_be_undefined);
  if (const std::optional<Integer> number = constant_value(expr)) return WordLinear::number(small_number(*number));
  opaque_.push_back(expr);
  return WordLinear::slot(slots() - 1);
}

Condition TermReader::condition(const ExprPtr& expr) {
  step();
  const Exprs& args = expr->args;
  const Op op = expr->op;
  if (op == Op::Truth) return truth(is_true(*expr));
  if (op == Op::Not) return negation(condition(args[0]));
  if (op == Op::Iff || op == Op::If) {
    const Condition then = condition(args[1]);
    return choice(args[0], then, op == Op::If ? condition(args[2]) : negation(then));
  }
  if (op == Op::Equal && is_congruence(*args[0], *args[1])) {
    const Linear difference = Linear(args[0]->args[0]).add(args[1]->args[0], -1);
    return residue_between(linear(difference), small_number(args[0]->args[1]->value), 0, 0);
  }
  if (op == Op::Equal) return is_zero(linear(Linear(args[0]).add(args[1], -1)));
  if (op == Op::NotEqual) return negation(condition(make(Op::Equal, args)));
  if (op == Op::InSet) return in_set(*expr);
  if (op == Op::Even) return residue_between(linear(args[0]), 2, 0, 0);
  if (op == Op::Odd) return residue_between(linear(args[0]), 2, 1, 1);
  if (op == Op::Divides && is_number_from(args[0], 1)) {
    return residue_between(linear(args[1]), small_number(args[0]->value), 0, 0);
  }
  std::vector<Condition> parts;
  if (op == Op::And || op == Op::Or) {
    for (const ExprPtr& arg : args) parts.push_back(condition(arg));
    return op == Op::And ? all_of(std::move(parts)) : any_of(std::move(parts));
  }
  for (const Linear& fact : inequalities(*expr)) parts.push_back(at_least_zero(linear(fact)));
  return parts.empty() ? not_negative(opaque_term(expr) + -1) : all_of(std::move(parts));
}

Condition TermReader::choice(const ExprPtr& test, const Condition& then, const Condition& otherwise) {
  const Condition holds = condition(test);
  Condition whole = any_of({all_of({holds, then}), all_of({negation(holds), otherwise})});
  require(whole.size() <= largest_choice);  // Each nested choice doubles it.
  return whole;
}

/// Opens the opaque terms that a condition can express: a lone remainder, a quotient, and a choice among linear terms.
Condition TermReader::at_least_zero(const WordLinear& term) {
  if (term.factors.size() <= variables()) return not_negative(term);
  const std::size_t slot = term.factors.size() - 1;
  const std::int64_t factor = term.factors[slot];
  const WordLinear rest = term - WordLinear::slot(slot) * factor;
  const ExprPtr inner = opaque(slot);
  if (inner->op == Op::Remainder && is_number_from(inner->args[1], 1) && rest.is_constant()) {
    const std::int64_t modulus = small_number(inner->args[1]->value);
    const std::int64_t low = factor > 0 ? round_up(-rest.constant, factor) : 0;
    const std::int64_t high = factor > 0 ? modulus : round_down(rest.constant, -factor);
    return residue_between(linear(inner->args[0]), modulus, low, high);
  }
  const bool is_quotient = inner->op == Op::FloorDivide || inner->op == Op::CeilDivide;
  if (is_quotient && is_number_from(inner->args[1], 1) && std::abs(factor) == 1) {
    return without_quotient(*inner, factor, rest);
  }
  if (inner->op == Op::FloorDivide && is_number_from(inner->args[1], 1) && inner->args[1]->value == std::abs(factor)) {
    const WordLinear multiple = linear(inner->args[0]) - linear(make(Op::Remainder, inner->args));
    return at_least_zero(rest + multiple * (factor > 0 ? 1 : -1));
  }
  if (inner->op != Op::Min && inner->op != Op::Max && inner->op != Op::Abs) return not_negative(term);
  std::vector<Condition> cases;
  for (const ExprPtr& arg : inner->args) cases.push_back(at_least_zero(rest + linear(arg) * factor));
  if (inner->op == Op::Abs) cases.push_back(at_least_zero(rest - linear(inner->args[0]) * factor));
  return (inner->op == Op::Min) == (factor > 0) ? all_of(std::move(cases)) : any_of(std::move(cases));
}

/// sign * quotient + rest >= 0, multiplied by the divisor.
Condition TermReader::without_quotient(const Expr& quotient, std::int64_t sign, const WordLinear& rest) {
  const std::int64_t divisor = small_number(quotient.args[1]->value);
  const bool rounds_up = (quotient.op == Op::CeilDivide) == (sign > 0);
  return at_least_zero(linear(quotient.args[0]) * sign + rest * divisor + (rounds_up ? divisor - 1 : 0));
}

Condition TermReader::is_zero(const WordLinear& term) {
  if (term.factors.size() <= variables()) return member(term, {0});
  return all_of({at_least_zero(term), at_least_zero(term * -1)});
}

Condition TermReader::in_set(const Expr& expr) {
  const ExprPtr& subject = expr.args[0];
  const auto members = std::span(expr.args).subspan(1);
  if (is_sorted_set(expr) && linear(subject).factors.size() <= variables()) {
    Point numbers;
    for (const ExprPtr& number : members) numbers.push_back(small_number(number->value));
    return member(linear(subject), std::move(numbers));
  }
  std::vector<Condition> cases;
  for (const ExprPtr& other : members)
    cases.push_back(condition(pairwise_equal(components(subject), components(other))));
  return any_of(std::move(cases));
}

}  // namespace gameproof::evaluator::tables
