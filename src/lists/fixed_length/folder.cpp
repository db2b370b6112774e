#include "lists/fixed_length/folder.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/vectors.hpp"

namespace gameproof::lists::fixed {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t greatest_height = limits::nesting_depth - 20;
constexpr Work node_work = 15;

/// Counts the nodes as a tree, since that is how the engines walk them.
struct Survey {
  void walk(const Expr& node, std::size_t height) {
    if (++nodes > most_nodes || height > greatest_height) decline("its terms are too large once they are written out");
    if (node.op == Op::Call || is_game_query(node.op) || !node.bound.empty()) is_plain = false;
    for (const ExprPtr& arg : node.args) walk(*arg, height + 1);
  }

  std::size_t nodes = 0;
  bool is_plain = true;
};

/// A negative constant is subtracted, as a person would write it.
ExprPtr fold_sum(const Expr& sum) {
  Exprs terms;
  Integer constant;
  for (const ExprPtr& arg : sum.args) {
    for (const ExprPtr& term : arg->op == Op::Add ? arg->args : Exprs{arg}) {
      if (term->op == Op::Number) {
        constant += term->value;
      } else if (term->op == Op::Negate && term->args[0]->op == Op::Number) {
        constant -= term->args[0]->value;
      } else {
        terms.push_back(term);
      }
    }
  }
  if (terms.empty()) return make_number(constant);
  if (constant > 0) terms.push_back(make_number(constant));
  if (constant < 0) terms.push_back(make(Op::Negate, {make_number(-constant)}));
  return make(Op::Add, std::move(terms), sum.span);
}

ExprPtr fold_product(const Expr& product) {
  const auto matters = [](const ExprPtr& factor) { return factor->op != Op::Number || factor->value != 1; };
  return make(Op::Multiply, filtered(product.args, matters), product.span);
}

ExprPtr fold_choice(const ExprPtr& node) {
  const ExprPtr& condition = node->args[0];
  if (condition->op == Op::Truth) return node->args[is_true(*condition) ? 1 : 2];
  if (is_true(*node->args[1]) && is_false(*node->args[2])) return condition;
  if (is_false(*node->args[2])) return make(Op::And, concatenated(conjuncts(condition), conjuncts(node->args[1])));
  return node;
}

ExprPtr fold_equivalence(const ExprPtr& node) {
  for (const std::size_t side : {0, 1}) {
    const ExprPtr& other = node->args[1 - side];
    if (node->args[side]->op == Op::Truth) return is_true(*node->args[side]) ? other : make(Op::Not, {other});
  }
  return node;
}

}  // namespace

void decline(const std::string& reason) { throw LimitReached(Limit::Size, reason); }

ExprPtr no_position() { return make(Op::Tuple, {}); }

ExprPtr undefined(Type type) {
  ExprPtr number = make(Op::Remainder, {make_number(0), make_number(0)});
  if (type == Type::Integer) return number;
  ExprPtr truth = make(Op::Equal, {number, make_number(0)});
  return type == Type::Truth ? truth : make(Op::If, {truth, no_position(), no_position()});
}

std::optional<evaluator::Estimate> Folder::estimate(const ExprPtr& expr, const Box& box) {
  Survey survey;
  survey.walk(*expr, 1);
  budget_.spend(node_work * survey.nodes);
  if (!survey.is_plain || expr->type == Type::Position) return std::nullopt;
  return evaluator_.estimate(expr, box, budget_);
}

bool Folder::is_total(const ExprPtr& expr, const Box& box) {
  if (expr->args.empty() && expr->op != Op::Call) return true;
  const std::optional<evaluator::Estimate> known = estimate(expr, box);
  return known && !known->may_be_undefined;
}

bool Folder::is_natural(const ExprPtr& expr, const Box& box) {
  const std::optional<evaluator::Estimate> known = estimate(expr, box);
  return known && !known->may_be_undefined && known->range.low.sign() >= 0;
}

ExprPtr Folder::fold_connective(const Expr& node, const Box& box) {
  const bool goes_on = node.op == Op::And;  // The value with which a part lets the next one be looked at.
  Exprs parts;
  for (const ExprPtr& arg : node.args) {
    for (const ExprPtr& part : arg->op == node.op ? arg->args : Exprs{arg}) {
      if (part->op != Op::Truth) {
        parts.push_back(part);
      } else if (is_true(*part) != goes_on) {
        // What stands before it matters only for where it is undefined.
        while (!parts.empty() && is_total(parts.back(), box)) parts.pop_back();
        parts.push_back(part);
        return gameproof::make(node.op, std::move(parts), node.span);
      }
    }
  }
  return gameproof::make(node.op, std::move(parts), node.span);
}

ExprPtr Folder::fold(const ExprPtr& node, const Box& box) {
  if (node->args.empty()) return node;
  const Op op = node->op;
  ExprPtr result = node;
  if (op == Op::And || op == Op::Or) result = fold_connective(*node, box);
  if (op == Op::Add) result = fold_sum(*node);
  if (op == Op::Multiply) result = fold_product(*node);
  if (op == Op::If) result = fold_choice(node);
  if (op == Op::Iff) result = fold_equivalence(node);
  if ((op == Op::Min || op == Op::Max) && node->args.size() == 1) result = node->args[0];
  if (op == Op::Implies && node->args[0]->op == Op::Truth) {
    result = is_true(*node->args[0]) ? node->args[1] : make_truth(true);
  }
  if (result->args.empty()) return result;

  const std::optional<evaluator::Estimate> known = estimate(result, box);
  if (!known || known->may_be_undefined) return result;
  if (result->op == Op::Equal && same(*result->args[0], *result->args[1])) return make_truth(true);
  // A huge power says more to the provers than its digits do.
  if (!known->range.is_point() || !known->range.low.value.is_small()) return result;
  const Integer& value = known->range.low.value;
  return result->type == Type::Truth ? make_truth(value != 0) : make_number(value);
}

ExprPtr Folder::refold(const ExprPtr& expr, const Box& box) {
  if (expr->args.empty()) return expr;
  const Box inner = expr->bound.empty() ? box : evaluator::extend(box, expr->index, expr->bound);
  return fold(with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return refold(arg, inner); })), box);
}

ExprPtr Folder::all_defined(const Exprs& terms, const Box& box) {
  Exprs checks;
  for (const ExprPtr& term : terms) {
    if (!is_total(term, box))
      checks.push_back(gameproof::make(term->type == Type::Truth ? Op::Iff : Op::Equal, {term, term}));
  }
  return gameproof::make(Op::And, std::move(checks));
}

ExprPtr Folder::after(const ExprPtr& check, const ExprPtr& result, const Box& box) {
  if (is_true(*check)) return result;
  if (result->type == Type::Truth) return make(Op::And, {check, result}, box);
  return make(Op::If, {check, result, result->type == Type::Integer ? make_number(0) : no_position()}, box);
}

ExprPtr Folder::unguarded(Op connective, const Exprs& parts, const Box& box) {
  if (parts.empty()) return gameproof::make(connective, {});
  // The first part is always reached.
  return after(all_defined({parts.begin() + 1, parts.end()}, box), make(connective, parts, box), box);
}

Exprs Folder::leading_conditions(const ExprPtr& where, const Box& box) {
  Exprs conditions;
  for (const ExprPtr& condition : conjuncts(where)) {
    if (!is_total(condition, box)) break;
    conditions.push_back(condition);
  }
  return conditions;
}

std::optional<Box> Folder::narrowed(const ExprPtr& where, Box box) {
  const ExprPtr leading = gameproof::make(Op::And, leading_conditions(where, box));
  if (!evaluator_.narrow(leading, Interval::point(1), box, budget_)) return std::nullopt;
  return box;
}

}  // namespace gameproof::lists::fixed
