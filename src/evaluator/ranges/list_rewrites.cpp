#include "evaluator/ranges/list_rewrites.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_members_apart = 8;
constexpr std::size_t below_length_mark = 1;

/// Requires an expression that binds no variable.
ExprPtr with_member(const ExprPtr& expr, std::size_t slot, const ExprPtr& member) {
  if (expr->op == Op::Variable) return expr->index == slot ? member : expr;
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return with_member(arg, slot, member); }));
}

/// With the variable in place of each `list[variable]`. Null if it stands anywhere else.
ExprPtr by_member(const ExprPtr& expr, const Expr& list, std::size_t slot) {
  if (expr->op == Op::Index && is_slot(*expr->args[1], slot) && same(*expr->args[0], list)) return expr->args[1];
  if (is_slot(*expr, slot)) return nullptr;
  const Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return by_member(arg, list, slot); });
  return is_among(ExprPtr(), args) ? nullptr : with_arguments(*expr, args);
}

/// Null unless the `where` starts with `i < len(h)`, and `i` stands only in `h[i]` after that.
ExprPtr as_fold(const Expr& quantifier) {
  const std::size_t slot = quantifier.index;
  const Exprs parts = conjuncts(quantifier.args[0]);
  if (quantifier.bound.size() != 1 || quantifier.bound[0].is_signed || parts.empty()) return nullptr;
  const Exprs& sides = parts[0]->args;
  if (parts[0]->op != Op::Less || !is_slot(*sides[0], slot) || sides[1]->op != Op::Length) return nullptr;
  const ExprPtr& list = sides[1]->args[0];
  if (list->op != Op::Variable) return nullptr;
  const ExprPtr where = by_member(make(Op::And, Exprs(parts.begin() + 1, parts.end())), *list, slot);
  const ExprPtr body = by_member(quantifier.args[1], *list, slot);
  if (!where || !body) return nullptr;
  Op op = Op::CollectIn;
  if (quantifier.op == Op::Forall) op = Op::ForallIn;
  if (quantifier.op == Op::Exists) op = Op::ExistsIn;
  if (quantifier.op == Op::Count) op = Op::CountIn;
  if (quantifier.op == Op::Sum) op = Op::SumIn;
  return make_fold(op, slot, quantifier.bound[0].name, list, where, body);
}

/// Each of the facts is at least 0 wherever `expr` is reached.
ExprPtr with_marks(const ExprPtr& expr, const std::vector<Linear>& facts) {
  if (expr->args.empty() || facts.empty()) return expr;
  Expr copy = *expr;
  for (ExprPtr& arg : copy.args) arg = with_marks(arg, facts);
  if (copy.op == Op::Index && copy.args[0]->op == Op::Variable) {
    const Linear room = Linear(make(Op::Length, {copy.args[0]})).add(copy.args[1], -1).plus(-1);
    const auto shows_room = [&](const Linear& fact) {
      const Linear spare = Linear(room).add(fact, -1);
      return spare.constant.sign() >= 0 &&
             std::ranges::all_of(spare.terms, [](const Linear::Term& term) { return term.factor == 0; });
    };
    if (std::ranges::any_of(facts, shows_room)) copy.index = below_length_mark;
  }
  return std::make_shared<const Expr>(std::move(copy));
}

}  // namespace

ExprPtr piece_by_piece(const Expr& fold) {
  const ExprPtr& list = fold.args[2];
  const bool has_pieces = list->op == Op::Concat || (list->op == Op::List && list->args.size() <= most_members_apart);
  const auto binds = [](const ExprPtr& arg) {
    return contains(*arg, [](const Expr& node) { return is_fold(node.op); });
  };
  if (fold.op != Op::ForallIn || !has_pieces || !is_plainly_defined(fold) || std::ranges::any_of(fold.args, binds)) {
    return nullptr;
  }
  const ExprPtr each = is_true(*fold.args[0]) ? fold.args[1] : make(Op::Implies, {fold.args[0], fold.args[1]});
  return make(Op::And, mapped(list->args, [&](const ExprPtr& piece) {
                if (list->op == Op::List) return with_member(each, fold.index, piece);
                return with_arguments(fold, {fold.args[0], fold.args[1], piece});
              }));
}

ExprPtr through_places(const Expr& quantifier) {
  if (ExprPtr fold = as_fold(quantifier)) return fold;
  std::vector<Linear> facts;
  Exprs parts = conjuncts(quantifier.args[0]);
  for (ExprPtr& part : parts) {
    part = with_marks(part, facts);
    facts = concatenated(std::move(facts), inequalities(*part));
  }
  return with_arguments(quantifier, {make(Op::And, std::move(parts)), with_marks(quantifier.args[1], facts)});
}

bool is_below_length(const Expr& index) { return index.index == below_length_mark; }

}  // namespace gameproof::evaluator
