// Local rewriting by patterns, and a fixed-point inference of which variables cannot be negative.
#include "language/pddl/tidy.hpp"

#include <algorithm>
#include <optional>

#include "core/limits.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language::pddl {
namespace {

bool is_always_defined(const ExprPtr& expr) {
  return !contains(*expr, [](const Expr& node) { return node.op == Op::Remainder && node.args[1]->op != Op::Number; });
}

/// `low <= high`, or `low < high`, whichever way round it was written.
struct Order {
  ExprPtr low;
  ExprPtr high;
  bool is_strict = false;
};

std::optional<Order> as_order(const Expr& expr) {
  if (expr.op == Op::Less || expr.op == Op::LessEqual) return Order{expr.args[0], expr.args[1], expr.op == Op::Less};
  if (expr.op != Op::Greater && expr.op != Op::GreaterEqual) return std::nullopt;
  return Order{expr.args[1], expr.args[0], expr.op == Op::Greater};
}

bool leads_to(const Order& first, const Order& second) {
  return first.high->op == Op::Variable && same(*first.high, *second.low);
}

ExprPtr ascending(const Order& order, Span span) {
  return make(order.is_strict ? Op::Less : Op::LessEqual, {order.low, order.high}, span);
}

bool is_natural(const Expr& term, const std::vector<Variable>& scope) {
  if (term.op == Op::Number || term.op == Op::Remainder) return true;
  if (term.op == Op::Variable) return term.index < scope.size() && !scope[term.index].is_signed;
  return (term.op == Op::Add || term.op == Op::Multiply) &&
         std::ranges::all_of(term.args, [&](const ExprPtr& arg) { return is_natural(*arg, scope); });
}

bool is_minus_one(const Expr& term) {
  return term.op == Op::Negate && term.args[0]->op == Op::Number && term.args[0]->value == 1;
}

using Slots = std::uint64_t;  // One bit each.
static_assert(limits::variables <= 64);

/// The variable that cannot be negative unless the term is: x in `x`, `2 * x` or `x - 1`.
Slots bounded_by(const Expr& term, const std::vector<Variable>& scope) {
  if (term.op == Op::Variable) return Slots{1} << term.index;
  if (term.op == Op::Multiply && term.args.size() == 2 && term.args[0]->op == Op::Number && term.args[0]->value > 0) {
    return bounded_by(*term.args[1], scope);
  }
  const auto is_subtracted = [&](const ExprPtr& arg) {
    return arg->op == Op::Negate && is_natural(*arg->args[0], scope);
  };
  if (term.op != Op::Add || !std::all_of(term.args.begin() + 1, term.args.end(), is_subtracted)) return 0;
  return bounded_by(*term.args[0], scope);
}

Slots forced_naturals(const Expr& condition, const std::vector<Variable>& scope) {
  const Exprs& args = condition.args;
  const auto if_natural = [&](const Expr& low, const Expr& high) {
    return is_natural(low, scope) ? bounded_by(high, scope) : 0;
  };
  if (const std::optional<Order> order = as_order(condition)) {
    return order->is_strict && is_minus_one(*order->low) ? bounded_by(*order->high, scope)
                                                         : if_natural(*order->low, *order->high);
  }
  if (condition.op == Op::Equal) return if_natural(*args[0], *args[1]) | if_natural(*args[1], *args[0]);
  if (condition.op == Op::InSet) return bounded_by(*args[0], scope);  // any_of() puts only Numbers in a set.
  if (condition.op != Op::And && condition.op != Op::Or) return 0;
  Slots slots = forced_naturals(*args[0], scope);
  for (std::size_t i = 1; i < args.size(); ++i) {
    const Slots more = forced_naturals(*args[i], scope);
    slots = condition.op == Op::And ? slots | more : slots & more;
  }
  return slots;
}

bool says_only_natural(const Expr& condition, const std::vector<Variable>& scope) {
  const std::optional<Order> order = as_order(condition);
  if (!order || order->high->op != Op::Variable || !is_natural(*order->high, scope)) return false;
  return order->is_strict ? is_minus_one(*order->low) : order->low->op == Op::Number && order->low->value == 0;
}

}  // namespace

ExprPtr all_of(Exprs parts, Span span) {
  std::erase_if(parts, [](const ExprPtr& part) { return is_true(*part); });
  Exprs flat = flattened(Op::And, std::move(parts));
  std::stable_partition(flat.begin(), flat.end(), is_always_defined);
  return make(Op::And, std::move(flat), span);
}

ExprPtr any_of(const Exprs& parts, Span span) {
  Exprs flat = flattened(Op::Or, parts);
  if (flat.size() < 2) return make(Op::Or, std::move(flat), span);
  Exprs set;
  for (const ExprPtr& part : flat) {
    const bool lists_members = part->op == Op::InSet || (part->op == Op::Equal && part->args[1]->op == Op::Number);
    if (!lists_members || !same(*part->args[0], *flat[0]->args[0])) return make(Op::Or, std::move(flat), span);
    set.insert(set.end(), part->args.begin() + (set.empty() ? 0 : 1), part->args.end());
  }
  return make(Op::InSet, std::move(set), span);
}

ExprPtr quantify(Op op, std::size_t first_slot, std::vector<Variable> bound, const ExprPtr& body, Span span) {
  ExprPtr where = make_truth(true);
  ExprPtr rest = body;
  if (op == Op::Forall && body->op == Op::Implies) {
    where = body->args[0];
    rest = body->args[1];
  } else if (op == Op::Exists) {
    Exprs parts = conjuncts(body);
    const auto others = std::stable_partition(parts.begin(), parts.end(), [](const ExprPtr& part) {
      return (as_order(*part) || part->op == Op::InSet) && is_always_defined(part);
    });
    where = make(Op::And, Exprs(parts.begin(), others), span);
    rest = make(Op::And, Exprs(others, parts.end()), span);
  }
  std::vector<Variable> scope(first_slot, Variable{.is_signed = true});
  scope.insert(scope.end(), bound.begin(), bound.end());
  find_naturals(*where, first_slot, scope);
  for (std::size_t i = 0; i < bound.size(); ++i) bound[i].is_signed = scope[first_slot + i].is_signed;
  return make_quantifier(op, first_slot, std::move(bound), simplify_bounds(where, scope), std::move(rest), span);
}

void find_naturals(const Expr& condition, std::size_t first_slot, std::vector<Variable>& scope) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    const Slots slots = forced_naturals(condition, scope);
    for (std::size_t slot = first_slot; slot < scope.size(); ++slot) {
      if ((slots >> slot & 1) != 0 && std::exchange(scope[slot].is_signed, false)) has_grown = true;
    }
  }
}

ExprPtr simplify_bounds(const ExprPtr& condition, const std::vector<Variable>& scope) {
  Exprs kept;
  std::size_t chain_end = 0;
  for (const ExprPtr& part : conjuncts(condition)) {
    if (says_only_natural(*part, scope)) continue;
    kept.push_back(part);
    if (kept.size() < 2) continue;
    ExprPtr& before = kept[kept.size() - 2];
    std::optional<Order> first = as_order(*before);
    std::optional<Order> second = as_order(*part);
    if (!first || !second || !is_always_defined(part)) continue;
    // A pair that is already part of a chain keeps its order.
    if (!leads_to(*first, *second) && kept.size() - 1 != chain_end) first.swap(second);
    if (leads_to(*first, *second)) {
      chain_end = kept.size();
      before = ascending(*first, before->span);
      kept.back() = ascending(*second, part->span);
    }
  }
  return make(Op::And, std::move(kept), condition->span);
}

}  // namespace gameproof::language::pddl
