#include "evaluator/ranges/linear.hpp"

#include <algorithm>

#include "evaluator/plain/walker.hpp"
#include "evaluator/play/rulebook.hpp"
#include "evaluator/ranges/analysis.hpp"

namespace gameproof::evaluator {
namespace {

/// Like terms are looked for among this many, so that a very long sum stays cheap.
constexpr std::size_t terms_searched = 128;
constexpr std::size_t sorted_mark = 1;
constexpr int most_unfoldings = 6;
/// An argument is copied to each of its uses, so the sizes of nested calls multiply.
constexpr std::size_t most_unfolded_nodes = 20'000;

bool is_constant(const ExprPtr& expr) { return expr->op == Op::Number || expr->op == Op::Truth; }

ExprPtr make_constant(Type type, Integer value) {
  return type == Type::Truth ? make_truth(value.sign() != 0) : make_number(std::move(value));
}

void add_atom(std::vector<Linear::Term>& terms, const ExprPtr& atom, const Integer& factor) {
  const auto end = terms.begin() + static_cast<std::ptrdiff_t>(std::min(terms.size(), terms_searched));
  auto term = std::find_if(terms.begin(), end, [&](const Linear::Term& other) { return same(*other.atom, *atom); });
  if (term == end) term = terms.insert(terms.end(), {0, atom});
  term->factor += factor;
  if (term->factor == 0 && atom->op == Op::Variable) terms.erase(term);
}

ExprPtr negation(const ExprPtr& expr) {
  if (expr->op == Op::Truth) return make_truth(!is_true(*expr));
  if (expr->op == Op::Not) return expr->args[0];
  if (is_comparison(expr->op)) return make(opposite(expr->op), expr->args);
  if (expr->op != Op::And && expr->op != Op::Or) return make(Op::Not, {expr});
  Exprs parts;
  for (const ExprPtr& arg : expr->args) parts.push_back(negation(arg));
  return make(expr->op == Op::And ? Op::Or : Op::And, std::move(parts));
}

/// The variable of which `atom` is the square, or null.
ExprPtr squared_variable(const Expr& atom) {
  const Exprs& args = atom.args;
  const bool is_square = atom.op == Op::Power ? same(*args[1], *make_number(2))
                                              : atom.op == Op::Multiply && args.size() == 2 && same(*args[0], *args[1]);
  return is_square && args[0]->op == Op::Variable ? args[0] : nullptr;
}

/// Intervals see that `k * (k - 3)` grows, but not that `k * k - 3 * k` does.
Linear factor_squares(Linear sum) {
  for (std::size_t i = 0; i < std::min(sum.terms.size(), terms_searched); ++i) {
    const ExprPtr variable = squared_variable(*sum.terms[i].atom);
    if (!variable) continue;
    const Integer square_factor = sum.terms[i].factor;
    const auto opposed = std::ranges::find_if(sum.terms, [&](const Linear::Term& term) {
      return (term.factor * square_factor).sign() < 0 && same(*term.atom, *variable);
    });
    if (opposed == sum.terms.end()) continue;
    const int sign = square_factor.sign();
    const Linear cofactor = Linear().add(variable, abs(square_factor)).plus(sign * opposed->factor);
    sum.terms[i] = {sign, make(Op::Multiply, {variable, cofactor.to_expr()})};
    sum.terms.erase(opposed);
    return factor_squares(std::move(sum));
  }
  return sum;
}

/// Intervals would take the two k of `k < 2 * k - n` for different numbers.
ExprPtr cancel_sides(Op op, const Exprs& sides) {
  Linear difference(sides[0]);
  const Linear right(sides[1]);
  const std::size_t apart = difference.terms.size() + right.terms.size();
  difference = factor_squares(difference.add(right, -1));
  if (difference.terms.size() == apart) return make(op, sides);
  return make(op, {difference.to_expr(), make_number(0)});
}

ExprPtr sort_set(Expr set) {
  const auto value = [](const ExprPtr& member) -> const Integer& { return member->value; };
  std::ranges::sort(set.args.begin() + 1, set.args.end(), {}, value);
  const auto are_equal = [](const ExprPtr& a, const ExprPtr& b) { return a->value == b->value; };
  set.args.erase(std::unique(set.args.begin() + 1, set.args.end(), are_equal), set.args.end());
  set.index = sorted_mark;
  return std::make_shared<const Expr>(std::move(set));
}

/// A long `n == 1 or n == 5 or ...` as a set, which is searched by halves; null for any other disjunction.
ExprPtr as_set(const Exprs& choices) {
  const ExprPtr& first = choices[0];
  const bool is_set =
      choices.size() > 8 && std::ranges::all_of(choices, [&](const ExprPtr& choice) {
        return choice->op == Op::Equal && choice->args[1]->op == Op::Number && same(*choice->args[0], *first->args[0]);
      });
  if (!is_set) return nullptr;
  Expr set = {.op = Op::InSet, .type = Type::Truth, .args = {first->args[0]}};
  for (const ExprPtr& choice : choices) set.args.push_back(choice->args[1]);
  return sort_set(std::move(set));
}

ExprPtr rewrite(Expr expr) {
  const Exprs& args = expr.args;
  if (is_comparison(expr.op)) return cancel_sides(expr.op, args);
  if (expr.op == Op::Not) return negation(args[0]);
  if (expr.op == Op::Implies) return make(Op::Or, {negation(args[0]), args[1]});
  if (expr.op == Op::If && is_constant(args[0])) return args[is_true(*args[0]) ? 1 : 2];
  if (expr.op == Op::InSet && std::all_of(args.begin() + 1, args.end(), is_constant)) return sort_set(std::move(expr));
  if (ExprPtr set = expr.op == Op::Or ? as_set(args) : nullptr) return set;
  const bool is_linear = expr.op == Op::Add || expr.op == Op::Negate || expr.op == Op::Multiply;
  const ExprPtr rebuilt = std::make_shared<const Expr>(std::move(expr));
  return is_linear ? factor_squares(Linear(rebuilt)).to_expr() : rebuilt;
}

/// Stops counting at the limit, since shared nodes can make a small expression stand for a huge tree.
bool has_more_nodes(const Expr& expr, std::size_t limit) {
  std::size_t nodes = 0;
  return contains(expr, [&](const Expr&) { return ++nodes > limit; });
}

ExprPtr unfold_some(const ExprPtr& condition, std::size_t scope, Context& context, int& unfoldings) {
  if (condition->op == Op::And || condition->op == Op::Or) {
    Exprs parts;
    for (const ExprPtr& arg : condition->args) parts.push_back(unfold_some(arg, scope, context, unfoldings));
    return make(condition->op, std::move(parts));
  }
  ExprPtr body;
  if (condition->op == Op::Position) body = context.rulebook->formula(*condition);
  if (condition->op == Op::Call && !context.module.definitions[condition->index].is_recursive) {
    body = context.analysis->function(condition->index).body;
  }
  if (!body || ++unfoldings > most_unfoldings) return condition;
  const Exprs& args = condition->op == Op::Call ? condition->args : condition->args[0]->args;
  const ExprPtr written_out = substitute(body, args, scope);
  if (has_more_nodes(*written_out, most_unfolded_nodes)) return condition;
  return unfold_some(simplify(written_out, context), scope, context, unfoldings);
}

}  // namespace

Linear& Linear::add(const ExprPtr& expr, const Integer& factor) {
  if (expr->op == Op::Number) {
    constant += factor * expr->value;
  } else if (expr->op == Op::Negate) {
    add(expr->args[0], -factor);
  } else if (expr->op == Op::Add) {
    for (const ExprPtr& arg : expr->args) add(arg, factor);
  } else if (expr->op == Op::Multiply) {
    Integer scale = factor;
    Exprs rest;
    for (const ExprPtr& arg : expr->args) {
      if (arg->op == Op::Number) scale *= arg->value;
      if (arg->op != Op::Number) rest.push_back(arg);
    }
    const bool is_product = rest.size() > 1;
    const ExprPtr inner = make(Op::Multiply, std::move(rest));
    if (!is_product) return add(inner, scale);
    add_atom(terms, inner, scale);
  } else {
    add_atom(terms, expr, factor);
  }
  return *this;
}

Linear& Linear::add(const Linear& other, const Integer& factor) {
  constant += other.constant * factor;
  for (const Term& term : other.terms) add_atom(terms, term.atom, term.factor * factor);
  return *this;
}

Linear Linear::plus(const Integer& more) const {
  Linear sum = *this;
  sum.constant += more;
  return sum;
}

ExprPtr Linear::to_expr() const {
  Exprs parts;
  for (const Term& term : terms) {
    parts.push_back(term.factor == 1    ? term.atom
                    : term.factor == -1 ? make(Op::Negate, {term.atom})
                                        : make(Op::Multiply, {make_number(term.factor), term.atom}));
  }
  if (constant != 0) parts.push_back(make_number(constant));
  return make(Op::Add, std::move(parts));
}

std::vector<Linear> inequalities(const Expr& condition) {
  const auto excess = [&](std::size_t larger, std::size_t smaller) {
    return Linear(condition.args[larger]).add(condition.args[smaller], -1);
  };
  switch (condition.op) {
    case Op::Less: return {excess(1, 0).plus(-1)};
    case Op::LessEqual: return {excess(1, 0)};
    case Op::Greater: return {excess(0, 1).plus(-1)};
    case Op::GreaterEqual: return {excess(0, 1)};
    case Op::Equal: return {excess(0, 1), excess(1, 0)};
    case Op::InRange: return {excess(0, 1), excess(2, 0)};
    default: return {};
  }
}

ExprPtr simplify(const ExprPtr& expr, Context& context) {
  if (expr->args.empty() && expr->op != Op::Call) return expr;
  context.spend(300);
  Expr copy = *expr;
  for (ExprPtr& arg : copy.args) arg = simplify(arg, context);
  if (copy.args.empty() || (is_strict(copy.op) && std::ranges::all_of(copy.args, is_constant))) {
    const Override without_oracle(context.oracle, nullptr);
    const ExprPtr closed = std::make_shared<const Expr>(std::move(copy));
    std::optional<Integer> value = context.walker->speculate(closed, {});
    return value ? make_constant(closed->type, std::move(*value)) : closed;
  }
  return rewrite(std::move(copy));
}

ExprPtr unfold(const ExprPtr& condition, std::size_t scope, Context& context) {
  int unfoldings = 0;
  return unfold_some(condition, scope, context, unfoldings);
}

bool is_sorted_set(const Expr& expr) { return expr.op == Op::InSet && expr.index == sorted_mark; }

Exprs components(const ExprPtr& expr) {
  return expr->op == Op::Tuple || expr->op == Op::Heaps ? expr->args : Exprs{expr};
}

bool mentions_slots(const Expr& expr, std::size_t first, std::size_t end) {
  return contains(expr,
                  [&](const Expr& node) { return node.op == Op::Variable && node.index >= first && node.index < end; });
}

}  // namespace gameproof::evaluator
