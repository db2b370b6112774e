// Just enough simplification that equal folds are spelt alike, and that guards on lengths and places fall away.
#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/terms/terms.hpp"

namespace gameproof::lists {
namespace {

constexpr Work node_work = 200;

struct LinearTerm {
  void add(const ExprPtr& term, const Integer& factor) {
    if (term->op == Op::Number) {
      constant += factor * term->value;
    } else if (term->op == Op::Add) {
      for (const ExprPtr& arg : term->args) add(arg, factor);
    } else if (term->op == Op::Negate) {
      add(term->args[0], -factor);
    } else if (term->op == Op::Multiply && term->args[0]->op == Op::Number) {
      add(make(Op::Multiply, Exprs(term->args.begin() + 1, term->args.end())), factor * term->args[0]->value);
    } else {
      add_atom(term, factor);
    }
  }

  void add_atom(const ExprPtr& atom, const Integer& factor) {
    const auto found = std::ranges::find_if(parts, [&](const auto& part) { return alike(*part.first, *atom); });
    if (found == parts.end()) {
      parts.emplace_back(atom, factor);
    } else {
      found->second += factor;
    }
  }

  std::vector<std::pair<ExprPtr, Integer>> parts;
  Integer constant;
};

bool is_natural_by_nature(Op op) {
  static const std::vector<Op> natural = {
      Op::Remainder, Op::Abs,    Op::Isqrt,    Op::Gcd,        Op::Lcm,       Op::Xor,    Op::BitAnd,
      Op::BitOr,     Op::Ctz,    Op::Popcount, Op::BitLength,  Op::FloorPhi,  Op::Digit,  Op::DigitSum,
      Op::Fib,       Op::Count,  Op::LeastFib, Op::DigitCount, Op::CountIn,   Op::Length, Op::XorOf,
      Op::MexOf,     Op::Grundy, Op::Shortest, Op::Longest,    Op::Remoteness};
  return is_among(op, natural);
}

/// What `difference op 0` is, given that the difference is at least `least`. Empty if that does not settle it.
std::optional<bool> decide_from_below(Op op, const Integer& least) {
  if (least >= 0 && (op == Op::GreaterEqual || op == Op::Less)) return op == Op::GreaterEqual;
  if (least >= 1) return op == Op::Greater || op == Op::NotEqual;
  return std::nullopt;
}

ExprPtr without_repeats(const ExprPtr& formula) {
  if (formula->op != Op::And && formula->op != Op::Or) return formula;
  Exprs parts;
  for (const ExprPtr& part : formula->args) add_unless_alike(parts, part);
  return make(formula->op, std::move(parts));
}

ExprPtr equivalence(const ExprPtr& left, const ExprPtr& right) {
  if (left->op == Op::Truth) return is_true(*left) ? right : negation(right);
  if (right->op == Op::Truth) return equivalence(right, left);
  return alike(*left, *right) ? make_truth(true) : make(Op::Iff, {left, right});
}

}  // namespace

bool is_number(const Expr& term, int value) { return term.op == Op::Number && term.value == value; }
ExprPtr length_of(const ExprPtr& list) { return make(Op::Length, {list}); }
ExprPtr singleton(const ExprPtr& member) { return make(Op::List, {member}); }
ExprPtr indicator(const ExprPtr& condition) { return choice(condition, make_number(1), make_number(0)); }
ExprPtr implication(const ExprPtr& premise, const ExprPtr& conclusion) {
  if (premise->op == Op::Truth || conclusion->op == Op::Truth) return any_of({negation(premise), conclusion});
  return make(Op::Implies, {premise, conclusion});
}

ExprPtr default_of(Type type) {
  if (type == Type::List) return make(Op::List, {});
  return type == Type::Truth ? make_truth(false) : make_number(0);
}

ExprPtr indicated(const Expr& term) {
  return term.op == Op::If && is_number(*term.args[1], 1) && is_number(*term.args[2], 0) ? term.args[0] : nullptr;
}

ExprPtr sum_of(const Exprs& terms) {
  LinearTerm linear;
  for (const ExprPtr& term : terms) linear.add(term, 1);
  Exprs parts;
  for (const auto& [atom, factor] : linear.parts) {
    if (factor == 0) continue;
    const ExprPtr multiple = abs(factor) == 1 ? atom : make(Op::Multiply, {make_number(abs(factor)), atom});
    parts.push_back(factor < 0 ? make(Op::Negate, {multiple}) : multiple);
  }
  if (linear.constant != 0) parts.push_back(make_number(linear.constant));
  return make(Op::Add, std::move(parts));
}

ExprPtr difference(const ExprPtr& left, const ExprPtr& right) { return sum_of({left, make(Op::Negate, {right})}); }

ExprPtr product_of(const Exprs& factors) {
  Integer constant = 1;
  Exprs others;
  for (const ExprPtr& factor : factors) {
    if (factor->op == Op::Number) {
      constant *= factor->value;
    } else {
      others.push_back(factor);
    }
  }
  return sum_of({make(Op::Multiply, {make_number(constant), make(Op::Multiply, std::move(others))})});
}

void add_to_nim_sum(Exprs& operands, const ExprPtr& operand) {
  const std::size_t twins = std::erase_if(operands, [&](const ExprPtr& other) { return alike(*other, *operand); });
  if (twins == 0 && !is_number(*operand, 0)) operands.push_back(operand);
}

ExprPtr choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise) {
  if (condition->op == Op::Truth) return is_true(*condition) ? then : otherwise;
  if (alike(*then, *otherwise)) return then;
  if (is_false(*otherwise)) return all_of({condition, then});
  if (then->op == Op::If && alike(*then->args[2], *otherwise)) {
    return make(Op::If, {all_of({condition, then->args[0]}), then->args[1], otherwise});
  }
  return make(Op::If, {condition, then, otherwise});
}

bool Terms::is_natural(const Expr& term) const {
  const Op op = term.op;
  const auto natural = [&](const ExprPtr& arg) { return is_natural(*arg); };
  if (op == Op::Number) return term.value >= 0;
  if (op == Op::Variable) return !declared(term).is_signed;
  if (op == Op::If) return natural(term.args[1]) && natural(term.args[2]);
  if (op == Op::Max) return std::ranges::any_of(term.args, natural);
  if (op == Op::Sum || op == Op::SumIn || op == Op::Collect || op == Op::CollectIn) return natural(term.args[1]);
  if (op == Op::Add || op == Op::Multiply || op == Op::Min || op == Op::List || op == Op::Concat ||
      op == Op::AddLists) {
    return std::ranges::all_of(term.args, natural);
  }
  if (op == Op::FloorDivide || op == Op::CeilDivide || op == Op::Power || op == Op::Index || op == Op::Tail ||
      op == Op::Sorted || op == Op::SumOf || op == Op::MinOf || op == Op::MaxOf) {
    return natural(term.args[0]);
  }
  return is_natural_by_nature(op);
}

ExprPtr Terms::in_range(const Variable& variable, const ExprPtr& value) {
  if (variable.is_signed || is_natural(*value)) return make_truth(true);
  if (!variable.is_list) return compare(Op::GreaterEqual, value, 0);
  const ExprPtr member = fresh({.name = "x", .is_signed = true});
  return fold(Op::ForallIn, member, value, make_truth(true), compare(Op::GreaterEqual, member, 0));
}

ExprPtr Terms::in_range(const std::vector<Variable>& variables, const Exprs& values) {
  Exprs conditions;
  for (std::size_t i = 0; i < variables.size(); ++i) conditions.push_back(in_range(variables[i], values[i]));
  return all_of(conditions);
}

/// Of a result of sum_of(): its constant, if all its other terms are natural.
std::optional<Integer> Terms::least_value(const Expr& sum) const {
  if (sum.op == Op::Number) return sum.value;
  if (sum.op != Op::Add || sum.args.back()->op != Op::Number) {
    return is_natural(sum) ? std::optional(Integer()) : std::nullopt;
  }
  const bool are_natural =
      std::all_of(sum.args.begin(), sum.args.end() - 1, [&](const ExprPtr& term) { return is_natural(*term); });
  return are_natural ? std::optional(sum.args.back()->value) : std::nullopt;
}

ExprPtr Terms::compare(Op op, const ExprPtr& left, const ExprPtr& right) const {
  const ExprPtr excess = difference(left, right);
  if (is_number(*excess, 0)) return make_truth(op == Op::Equal || op == Op::LessEqual || op == Op::GreaterEqual);
  if (const std::optional<Integer> least = least_value(*excess)) {
    if (const std::optional<bool> truth = decide_from_below(op, *least)) return make_truth(*truth);
  }
  if (const std::optional<Integer> least = least_value(*difference(right, left))) {
    if (const std::optional<bool> truth = decide_from_below(mirrored(op), *least)) return make_truth(*truth);
  }
  return make(op, {left, right});
}

ExprPtr Terms::rebuild(const Expr& node, Exprs args) const {
  budget_.spend(node_work * (1 + args.size()));
  const Op op = node.op;
  if (op == Op::And) return without_repeats(all_of(args));
  if (op == Op::Or) return without_repeats(any_of(args));
  if (op == Op::Not) return negation(args[0]);
  if (op == Op::Implies) return implication(args[0], args[1]);
  if (op == Op::Iff) return equivalence(args[0], args[1]);
  if (op == Op::If) return choice(args[0], args[1], args[2]);
  if (op == Op::Add) return sum_of(args);
  if (op == Op::Negate) return difference(make_number(0), args[0]);
  if (op == Op::Multiply) return product_of(args);
  if (is_comparison(op)) return compare(op, args[0], args[1]);
  if (op == Op::InRange) {
    return all_of({compare(Op::LessEqual, args[1], args[0]), compare(Op::LessEqual, args[0], args[2])});
  }
  if ((op == Op::Even || op == Op::Odd) && args[0]->op == Op::Number) {
    return make_truth(args[0]->value.bit(0) == (op == Op::Odd));
  }
  if (op == Op::Exists && is_false(*all_of(args))) return make_truth(false);
  if (op == Op::Forall && is_true(*implication(args[0], args[1]))) return make_truth(true);
  return with_arguments(node, std::move(args));
}

ExprPtr Terms::simplify(const ExprPtr& expr) const {
  if (expr->args.empty()) return expr;
  return rebuild(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return simplify(arg); }));
}

}  // namespace gameproof::lists
