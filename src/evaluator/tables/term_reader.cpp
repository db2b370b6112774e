// First unfolds calls and constants, then reads what is left.
#include "evaluator/tables/term_reader.hpp"

#include <algorithm>

#include "evaluator/evaluator.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t most_steps = 20'000;
constexpr std::size_t greatest_depth = 100;
constexpr std::size_t largest_choice = 1000;
constexpr Work work_per_step = 100;

bool is_literal(const ExprPtr& expr) { return expr->op == Op::Number || expr->op == Op::Truth; }

bool is_number_from(const ExprPtr& expr, int least) { return expr->op == Op::Number && expr->value >= least; }

template <typename Test>
bool all_arguments(const Expr& expr, const Test& test) {
  return std::all_of(expr.args.begin(), expr.args.end(), [&](const ExprPtr& arg) { return test(*arg); });
}

bool grows(const Expr& expr) {
  switch (expr.op) {
    case Op::Variable: return true;
    case Op::Number: return expr.value >= 0;
    case Op::Add:
    case Op::Multiply:
    case Op::Min:
    case Op::Max:
    case Op::Isqrt:
    case Op::FloorPhi:
    case Op::Fib: return all_arguments(expr, grows);
    case Op::FloorDivide:
    case Op::CeilDivide: return grows(*expr.args[0]) && is_number_from(expr.args[1], 1);
    case Op::Power: return all_arguments(expr, grows) && (is_number_from(expr.args[0], 1) || is_literal(expr.args[1]));
    default: return false;
  }
}

std::int64_t small_number(const Expr& expr) {
  require(expr.op == Op::Number && expr.value.is_small());
  return Linear::number(expr.value.small()).constant;
}

}  // namespace

TermReader::TermReader(const Module& module, std::vector<Variable> variables, Budget& budget)
    : module_(module), variables_(std::move(variables)), budget_(budget) {}

TermReader::~TermReader() = default;

bool TermReader::is_growing(std::size_t slot) const { return grows(*opaque(slot)); }

Integer TermReader::value(std::size_t slot, const Point& point) {
  return evaluate(opaque(slot), Values(point.begin(), point.begin() + static_cast<std::ptrdiff_t>(variables())));
}

bool TermReader::mentions_opaque(const Condition& condition) const {
  for (std::size_t slot = variables(); slot < slots(); ++slot) {
    if (condition.mentions(slot)) return true;
  }
  return false;
}

void TermReader::step() {
  require(++steps_ <= most_steps);
  budget_.spend(work_per_step);
}

ExprPtr TermReader::unfold(const ExprPtr& expr, std::size_t depth) {
  if (is_literal(expr) || expr->op == Op::Variable) return expr;
  step();
  require(depth < greatest_depth && !is_quantifier(expr->op) && !is_game_query(expr->op));
  budget_.spend(10 * expr->args.size());
  Exprs args;
  args.reserve(expr->args.size());
  for (const ExprPtr& arg : expr->args) args.push_back(unfold(arg, depth + 1));
  if (expr->op == Op::Call) return unfold_call(*expr, args, depth + 1);

  const bool is_closed = expr->type != Type::Position && std::all_of(args.begin(), args.end(), is_literal);
  ExprPtr whole = args == expr->args ? expr : make(expr->op, std::move(args), expr->span);
  if (!is_closed) return whole;
  if (whole->op == Op::Negate) return make_number(-whole->args[0]->value);
  const Integer constant = evaluate(whole, {});
  return expr->type == Type::Truth ? make_truth(constant != 0) : make_number(constant);
}

ExprPtr TermReader::unfold_call(const Expr& call, const Exprs& args, std::size_t depth) {
  const Definition& definition = module_.definitions[call.index];
  require(definition.body != nullptr && !definition.is_recursive);
  for (std::size_t i = 0; i < args.size(); ++i) {
    require(is_total(*args[i]) && (definition.variables[i].is_signed || is_natural(*args[i])));
  }
  require(is_true(*unfold(gameproof::substitute(definition.where, args, variables()), depth)));
  return unfold(gameproof::substitute(definition.body, args, variables()), depth);
}

Integer TermReader::evaluate(const ExprPtr& expr, const Values& values) {
  if (!evaluator_) evaluator_ = std::make_unique<Evaluator>(module_, Mode::Plain);
  try {
    const std::optional<Integer> result = evaluator_->evaluate(expr, values, budget_);
    if (!result) throw Unfit();
    return *result;
  } catch (const LimitReached& stop) {
    require(stop.limit() != Limit::Size);  // A guard may keep play from ever reaching this term.
    throw;
  }
}

bool TermReader::is_natural(const Expr& expr) const {
  const auto is_signed = [&](const Expr& node) { return node.op == Op::Variable && variables_[node.index].is_signed; };
  return grows(expr) && !contains(expr, is_signed);
}

bool TermReader::is_total(const Expr& expr) const {
  if (!all_arguments(expr, [&](const Expr& arg) { return is_total(arg); })) return false;
  switch (expr.op) {
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return is_number_from(expr.args[1], 1);
    case Op::Power: return is_natural(*expr.args[1]);
    case Op::Isqrt:
    case Op::Xor:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::Popcount:
    case Op::BitLength:
    case Op::Digit:
    case Op::DigitSum:
    case Op::DigitCount:
    case Op::IsPower:
    case Op::FloorPhi:
    case Op::Fib: return all_arguments(expr, [&](const Expr& arg) { return is_natural(arg); });
    case Op::Ctz:
    case Op::LeastFib: return false;
    default: return true;
  }
}

Linear TermReader::linear(const ExprPtr& expr) {
  step();
  switch (expr->op) {
    case Op::Number: return Linear::number(small_number(*expr));
    case Op::Variable: return Linear::slot(expr->index);
    case Op::Negate: return linear(expr->args[0]) * -1;
    case Op::Multiply: return product(expr);
    case Op::Add: {
      Linear sum;
      for (const ExprPtr& arg : expr->args) sum = std::move(sum) + linear(arg);
      return sum;
    }
    default: return opaque_term(expr);
  }
}

Linear TermReader::product(const ExprPtr& expr) {
  Exprs varying;
  Linear scale = Linear::number(1);
  for (const ExprPtr& arg : expr->args) {
    if (is_literal(arg)) {
      scale = std::move(scale) * small_number(*arg);
    } else {
      varying.push_back(arg);
    }
  }
  return (varying.size() == 1 ? linear(varying[0]) : opaque_term(make(Op::Multiply, varying))) * scale.constant;
}

Linear TermReader::opaque_term(const ExprPtr& expr) {
  for (std::size_t slot = variables(); slot < slots(); ++slot) {
    if (same(*opaque(slot), *expr)) return Linear::slot(slot);
  }
  require(is_total(*expr));
  opaque_.push_back(expr);
  return Linear::slot(slots() - 1);
}

Condition TermReader::condition(const ExprPtr& expr) {
  step();
  const Exprs& args = expr->args;
  const auto difference = [&](std::size_t a, std::size_t b) {
    const Linear first = linear(args[a]);
    return first - linear(args[b]);
  };
  switch (expr->op) {
    case Op::Truth: return truth(is_true(*expr));
    case Op::Not: return negation(condition(args[0]));
    case Op::Implies: return choice(args[0], condition(args[1]), truth(true));
    case Op::Iff: {
      const Condition right = condition(args[1]);
      return choice(args[0], right, negation(right));
    }
    case Op::If: {
      const Condition then = condition(args[1]);
      return choice(args[0], then, condition(args[2]));
    }
    case Op::And:
    case Op::Or: {
      std::vector<Condition> parts;
      for (const ExprPtr& arg : args) parts.push_back(condition(arg));
      return expr->op == Op::And ? all_of(std::move(parts)) : any_of(std::move(parts));
    }
    case Op::Equal: return is_zero(difference(0, 1));
    case Op::NotEqual: return negation(is_zero(difference(0, 1)));
    case Op::Less: return at_least_zero(difference(1, 0) + -1);
    case Op::LessEqual: return at_least_zero(difference(1, 0));
    case Op::Greater: return at_least_zero(difference(0, 1) + -1);
    case Op::GreaterEqual: return at_least_zero(difference(0, 1));
    case Op::InRange: return all_of({at_least_zero(difference(0, 1)), at_least_zero(difference(2, 0))});
    case Op::InSet: return in_set(*expr);
    case Op::Even: return residue_between(linear(args[0]), 2, 0, 0);
    case Op::Odd: return residue_between(linear(args[0]), 2, 1, 1);
    case Op::Divides:
      if (is_number_from(args[0], 1)) return residue_between(linear(args[1]), small_number(*args[0]), 0, 0);
      break;
    default: break;
  }
  return not_negative(opaque_term(expr) + -1);
}

Condition TermReader::choice(const ExprPtr& test, const Condition& then, const Condition& otherwise) {
  const Condition holds = condition(test);
  Condition whole = any_of({all_of({holds, then}), all_of({negation(holds), otherwise})});
  require(whole.size() <= largest_choice);  // Each nested choice doubles it.
  return whole;
}

/// Opens the opaque terms that a condition can express: a lone remainder, and a choice among linear terms.
Condition TermReader::at_least_zero(const Linear& term) {
  if (term.factors.size() <= variables()) return not_negative(term);
  const std::size_t slot = term.factors.size() - 1;
  const std::int64_t factor = term.factors[slot];
  const Linear rest = term - Linear::slot(slot) * factor;
  const ExprPtr inner = opaque(slot);
  if (inner->op == Op::Remainder && rest.is_constant()) {
    const std::int64_t modulus = small_number(*inner->args[1]);
    const std::int64_t low = factor > 0 ? round_up(-rest.constant, factor) : 0;
    const std::int64_t high = factor > 0 ? modulus : round_down(rest.constant, -factor);
    return residue_between(linear(inner->args[0]), modulus, low, high);
  }
  if (inner->op != Op::Min && inner->op != Op::Max && inner->op != Op::Abs) return not_negative(term);
  std::vector<Condition> cases;
  for (const ExprPtr& arg : inner->args) cases.push_back(at_least_zero(rest + linear(arg) * factor));
  if (inner->op == Op::Abs) cases.push_back(at_least_zero(rest - linear(inner->args[0]) * factor));
  return (inner->op == Op::Min) == (factor > 0) ? all_of(std::move(cases)) : any_of(std::move(cases));
}

Condition TermReader::is_zero(const Linear& term) {
  if (term.factors.size() <= variables()) return member(term, {0});
  return all_of({at_least_zero(term), at_least_zero(term * -1)});
}

Condition TermReader::in_set(const Expr& expr) {
  const ExprPtr& subject = expr.args[0];
  const Exprs coordinates = subject->op == Op::Tuple ? subject->args : Exprs{subject};
  const bool is_plain = subject->op != Op::Tuple && linear(subject).factors.size() <= variables();
  std::vector<std::int64_t> numbers;
  std::vector<Condition> cases;
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const ExprPtr& candidate = expr.args[i];
    if (is_plain && is_literal(candidate)) {
      numbers.push_back(small_number(*candidate));
      continue;
    }
    std::vector<Condition> equations;
    for (std::size_t j = 0; j < coordinates.size(); ++j) {
      const Linear left = linear(coordinates[j]);
      equations.push_back(is_zero(left - linear(candidate->op == Op::Tuple ? candidate->args[j] : candidate)));
    }
    cases.push_back(all_of(std::move(equations)));
  }
  if (is_plain) cases.push_back(member(linear(subject), std::move(numbers)));
  return any_of(std::move(cases));
}

}  // namespace gameproof::evaluator::tables
