#include "lean/statements/reached_terms.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::lean {
namespace {

class Walk {
 public:
  Walk(bool is_universal, std::vector<Variable> scope, const NodeCondition& condition)
      : is_universal_(is_universal), scope_(std::move(scope)), condition_(condition) {}

  ExprPtr walk(const ExprPtr& expr) {
    Exprs parts = expr->bound.empty() ? in_arguments(*expr) : in_binder(*expr);
    if (const ExprPtr own = condition_(*expr, scope_)) parts.push_back(own);
    return join(parts);
  }

 private:
  bool says_nothing(const Expr& part) const { return is_universal_ ? is_true(part) : is_false(part); }

  ExprPtr join(const Exprs& parts) const {
    Exprs distinct;
    for (const ExprPtr& part : language::flattened(is_universal_ ? Op::And : Op::Or, parts)) {
      const auto is_same = [&](const ExprPtr& earlier) { return same(*earlier, *part); };
      if (!says_nothing(*part) && std::ranges::none_of(distinct, is_same)) distinct.push_back(part);
    }
    return make(is_universal_ ? Op::And : Op::Or, std::move(distinct));
  }

  ExprPtr under(const ExprPtr& guard, const ExprPtr& part) const {
    if (is_universal_) return under_guard(guard, part);
    return says_nothing(*part) || is_true(*guard) ? part : make(Op::And, {guard, part});
  }

  Exprs in_arguments(const Expr& expr) {
    Exprs parts;
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      const ExprPtr part = walk(expr.args[i]);
      if (says_nothing(*part)) continue;
      parts.push_back(under(guard_of(expr, i), part));
    }
    return parts;
  }

  Exprs in_binder(const Expr& expr) {
    Exprs parts;
    const Override outer(scope_, first_few(scope_, expr.index));
    if (is_fold(expr.op)) parts.push_back(walk(list_of_fold(expr)));
    scope_ = concatenated(scope_, expr.bound);
    const ExprPtr in_where = walk(expr.args[0]);
    const ExprPtr inside = join({in_where, under(expr.args[0], walk(expr.args[1]))});
    if (says_nothing(*inside)) return parts;
    if (is_fold(expr.op)) {
      parts.push_back(make_fold(is_universal_ ? Op::ForallIn : Op::ExistsIn, expr.index, expr.bound[0].name,
                                list_of_fold(expr), make_truth(true), inside));
    } else {
      parts.push_back(
          make_quantifier(is_universal_ ? Op::Forall : Op::Exists, expr.index, expr.bound, make_truth(true), inside));
    }
    return parts;
  }

  bool is_universal_;
  std::vector<Variable> scope_;
  const NodeCondition& condition_;
};

}  // namespace

ExprPtr wherever_reached(const ExprPtr& expr, std::vector<Variable> scope, const NodeCondition& condition) {
  return Walk(true, std::move(scope), condition).walk(expr);
}

ExprPtr somewhere_reached(const ExprPtr& expr, std::vector<Variable> scope, const NodeCondition& condition) {
  return Walk(false, std::move(scope), condition).walk(expr);
}

ExprPtr guard_of(const Expr& expr, std::size_t argument) {
  const Guard guard = operator_of(expr.op).guard;
  if (argument == 0 || guard == Guard::None) return make_truth(true);
  if (guard == Guard::Condition) return argument == 1 ? expr.args[0] : make(Op::Not, {expr.args[0]});
  const Exprs earlier = first_few(expr.args, argument);
  return guard == Guard::IfTrue ? make(Op::And, earlier) : make(Op::Not, {make(Op::Or, earlier)});
}

ExprPtr under_guard(const ExprPtr& guard, const ExprPtr& condition) {
  return is_true(*guard) || is_true(*condition) ? condition : make(Op::Implies, {guard, condition});
}

}  // namespace gameproof::lean
