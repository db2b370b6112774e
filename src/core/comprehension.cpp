#include "core/comprehension.hpp"

#include "core/vectors.hpp"

namespace gameproof {

Exprs pieces_of_comprehension(const Expr& list, const Exprs& scope) {
  const ExprPtr members = list_of_fold(list);
  return mapped(members->args, [&](const ExprPtr& member) {
    const Exprs values = concatenated(scope, {member});
    const ExprPtr is_kept = substitute(list.args[0], values, scope.size());
    const ExprPtr kept = make(Op::List, {substitute(list.args[1], values, scope.size())});
    return is_true(*is_kept) ? kept : make(Op::If, {is_kept, kept, make(Op::List, {})});
  });
}

}  // namespace gameproof
