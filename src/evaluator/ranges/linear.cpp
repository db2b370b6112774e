#include "evaluator/ranges/linear.hpp"

#include <algorithm>
#include <iterator>

#include "evaluator/arithmetic/lists.hpp"

namespace gameproof::evaluator {
namespace {

void add_atom(std::vector<Linear::Term>& terms, const ExprPtr& atom, const Integer& factor) {
  const auto end = terms.begin() + static_cast<std::ptrdiff_t>(std::min(terms.size(), Linear::terms_searched));
  auto term = std::find_if(terms.begin(), end, [&](const Linear::Term& other) { return same(*other.atom, *atom); });
  if (term == end) term = terms.insert(terms.end(), {0, atom});
  term->factor += factor;
  if (term->factor == 0 && atom->op == Op::Variable) terms.erase(term);
}

void collect_factors(const ExprPtr& expr, Integer& scale, Exprs& rest) {
  if (expr->op == Op::Number) {
    scale *= expr->value;
  } else if (expr->op == Op::Multiply || expr->op == Op::Negate) {
    if (expr->op == Op::Negate) scale = -scale;
    for (const ExprPtr& arg : expr->args) collect_factors(arg, scale, rest);
  } else {
    rest.push_back(expr);
  }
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
    collect_factors(expr, scale, rest);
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
  if (condition.op == Op::Less) return {excess(1, 0).plus(-1)};
  if (condition.op == Op::LessEqual) return {excess(1, 0)};
  if (condition.op == Op::Greater) return {excess(0, 1).plus(-1)};
  if (condition.op == Op::GreaterEqual) return {excess(0, 1)};
  if (condition.op == Op::Equal) return {excess(0, 1), excess(1, 0)};
  if (condition.op == Op::InRange) return {excess(0, 1), excess(2, 0)};
  return {};
}

ExprPtr squared_term(const Expr& atom) {
  const Exprs& args = atom.args;
  if (atom.op == Op::Power && same(*args[1], *make_number(2))) return args[0];
  return atom.op == Op::Multiply && args.size() == 2 && same(*args[0], *args[1]) ? args[0] : nullptr;
}

Exprs components(const ExprPtr& expr) { return operator_of(expr->op).form == Form::Target ? expr->args : Exprs{expr}; }

Exprs spread_arguments(const Expr& expr) {
  Exprs spread;
  for (const ExprPtr& arg : expr.args) std::ranges::copy(components(arg), std::back_inserter(spread));
  return spread;
}

ExprPtr pairwise_equal(const Exprs& a, const Exprs& b) {
  Exprs equations;
  for (std::size_t i = 0; i < a.size(); ++i) {
    equations.push_back(make(a[i]->type == Type::List ? Op::EqualLists : Op::Equal, {a[i], b[i]}));
  }
  return make(Op::And, std::move(equations));
}

ExprPtr declared_signs(const Head& head) {
  Exprs conditions;
  for (const ExprPtr& variable : make_variables(head.variables)) {
    if (head.variables[variable->index].is_signed) continue;
    const std::size_t slot = head.variables.size();
    const bool is_list = variable->type == Type::List;
    const ExprPtr natural = make(Op::GreaterEqual, {is_list ? make_variable(slot, "_") : variable, make_number(0)});
    conditions.push_back(is_list ? make_fold(Op::ForallIn, slot, "_", variable, make_truth(true), natural) : natural);
  }
  return make(Op::And, std::move(conditions));
}

bool is_plainly_defined(const Expr& expr) {
  return !contains(expr, [](const Expr& node) {
    const Role role = role_of(node.op);
    if (role == Role::ListFunction) return !is_total_on_lists(node.op);
    return role == Role::Call || role == Role::Query || role == Role::Quantifier || requirement_of(node.op).end != 0;
  });
}

bool mentions_slots(const Expr& expr, std::size_t first, std::size_t end) {
  return contains(expr,
                  [&](const Expr& node) { return node.op == Op::Variable && node.index >= first && node.index < end; });
}

bool has_more_nodes(const Expr& expr, std::size_t limit) {
  std::size_t nodes = 0;
  return contains(expr, [&](const Expr&) { return ++nodes > limit; });
}

}  // namespace gameproof::evaluator
