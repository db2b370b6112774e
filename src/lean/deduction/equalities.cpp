#include "lean/deduction/equalities.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean {
namespace {

using Change = std::function<ExprPtr(const ExprPtr&)>;

/// A sign and a number stay in place, since the text around them depends on them: `a - b`, `a ^ 2`.
ExprPtr changed(const Expr& node, const Change& change) {
  if (is_fold(node.op)) {
    return with_arguments(node, {node.args[0], node.args[1], deepen(change(list_of_fold(node)), node.index, 1)});
  }
  const auto at_argument = [&](const ExprPtr& arg) {
    if (arg->op == Op::Number) return arg;
    return arg->type == Type::Position || arg->op == Op::Negate ? changed(*arg, change) : change(arg);
  };
  return with_arguments(node, mapped(node.args, at_argument));
}

}  // namespace

std::string equality(Development& development, const ExprPtr& before, const ExprPtr& after, const std::string& reason) {
  return fmt::format("(show {} = {} from {})", development.term(before), development.term(after), reason);
}

std::string chained(const std::string& first, const std::string& second) {
  if (first.empty() || second.empty()) return first + second;
  return fmt::format("(Eq.trans {} {} :)", first, second);
}

std::string reversed(const std::string& proof) { return proof.empty() ? "" : fmt::format("(Eq.symm {} :)", proof); }

std::string forwards(const std::string& equation, const std::string& proof) {
  return equation.empty() ? proof : fmt::format("(Eq.mp {} {})", equation, proof);
}

std::string backwards(const std::string& equation, const std::string& proof) {
  return equation.empty() ? proof : fmt::format("(Eq.mpr {} {})", equation, proof);
}

std::string congruence(Development& development, const std::vector<Rewritten>& parts, const Context& context) {
  std::vector<std::string> proofs = mapped(parts, &Rewritten::proof);
  std::erase(proofs, "");
  if (proofs.empty()) return "";
  std::string holes;
  std::vector<std::string> operands;
  for (const Rewritten& part : parts) {
    operands.push_back(part.proof.empty() ? development.term(part.expr) : fmt::format("z{}", operands.size()));
    if (!part.proof.empty()) holes += fmt::format(" ({} : {})", operands.back(), type_name(part.expr->type));
  }
  std::string proof = fmt::format("(congrArg (fun{} => {}) {} :)", holes, context(operands), proofs[0]);
  for (std::size_t i = 1; i < proofs.size(); ++i) proof = fmt::format("(congr {} {} :)", proof, proofs[i]);
  return proof;
}

Exprs operands_of(const Expr& node) {
  Exprs operands;
  changed(node, [&](const ExprPtr& operand) { return operands.emplace_back(operand); });
  return operands;
}

ExprPtr with_operands(const Expr& node, const Exprs& operands) {
  auto next = operands.begin();
  return changed(node, [&](const ExprPtr& /*operand*/) { return *next++; });
}

Context context_of(Development& development, const ExprPtr& node, std::size_t scope) {
  return [&development, node, scope](const std::vector<std::string>& operands) {
    std::size_t slot = scope;
    const auto hole = [&](const ExprPtr& operand) {
      return std::make_shared<const Expr>(Expr{.op = Op::Variable, .type = operand->type, .index = slot++});
    };
    const ExprPtr around = changed(*deepen(node, scope, operands.size()), hole);
    return development.term(around, concatenated(slot_names(scope), operands));
  };
}

Rewritten rewrite_operands(Development& development, const ExprPtr& node, std::size_t scope,
                           const std::function<Rewritten(const ExprPtr&)>& rewrite) {
  const std::vector<Rewritten> parts = mapped(operands_of(*node), rewrite);
  return {with_operands(*node, mapped(parts, &Rewritten::expr)),
          congruence(development, parts, context_of(development, node, scope))};
}

}  // namespace gameproof::lean
