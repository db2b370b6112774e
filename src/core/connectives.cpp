#include "core/connectives.hpp"

namespace gameproof {
namespace {

ExprPtr connect(Op op, const Exprs& parts) {
  Exprs kept;
  for (const ExprPtr& part : parts) {
    if (part->op == Op::Truth) {
      if (is_true(*part) == (op == Op::Or)) return part;
    } else if (part->op == op) {
      kept.insert(kept.end(), part->args.begin(), part->args.end());
    } else {
      kept.push_back(part);
    }
  }
  return make(op, std::move(kept));
}

}  // namespace

ExprPtr all_of(const Exprs& parts) { return connect(Op::And, parts); }
ExprPtr any_of(const Exprs& parts) { return connect(Op::Or, parts); }

ExprPtr negation(const ExprPtr& formula) {
  if (formula->op == Op::Truth) return make_truth(!is_true(*formula));
  if (formula->op == Op::Not) return formula->args[0];
  if (is_comparison(formula->op)) return make(opposite(formula->op), formula->args);
  if (formula->op == Op::Even) return make(Op::Odd, formula->args);
  if (formula->op == Op::Odd) return make(Op::Even, formula->args);
  return make(Op::Not, {formula});
}

}  // namespace gameproof
