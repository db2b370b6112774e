#include "lean/coordinates/rewriter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "lean/coordinates/list_steps.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t longest_proof = 200'000;

bool is_list_choice(const ExprPtr& operand) { return operand->op == Op::If && operand->type == Type::List; }

}  // namespace

bool Rewriter::has_lists(const Expr& node) {
  checker::Engines& engines = development_.engines();
  if (node.op == Op::Call) return engines.needs_lists({Declaration::Kind::Definition, node.index});
  if (is_game_query(node.op)) return engines.needs_lists({Declaration::Kind::Game, node.index});
  return node.type == Type::List || has_list(node.bound);
}

Rewritten Rewriter::rewrite(const ExprPtr& expr, std::size_t scope) {
  if (++nodes_ > most_nodes) throw NoProof("its terms are too large for Lean once they are written out");
  if (expr->op == Op::Call) return call(expr, scope);
  if (expr->args.empty()) return {expr};
  if (expr->op == Op::If) return conditional(expr, scope);
  if (!expr->bound.empty() && !is_fold(expr->op)) return quantifier(expr, scope);
  if (expr->op == Op::Position && has_lists(*expr)) {
    return rewrite(admits(development_.module().games[expr->index], expr->args[0]->args, scope), scope);
  }
  return operation(expr, scope);
}

Rewritten Rewriter::go_on(const Rewritten& so_far, const ExprPtr& next, const std::string& reason, std::size_t scope) {
  const Rewritten rest = rewrite(next, scope);
  const std::string proof =
      chained(so_far.proof, chained(equality(development_, so_far.expr, next, reason), rest.proof));
  if (proof.size() > longest_proof) throw NoProof("its terms are too large for Lean once they are written out");
  return {rest.expr, proof};
}

/// A const is unfolded too, since lengths often depend on one.
Rewritten Rewriter::call(const ExprPtr& node, std::size_t scope) {
  const Definition& called = development_.module().definitions[node->index];
  if (!has_lists(*node) && !called.is_const) return operation(node, scope);
  if (called.is_recursive) throw NoProof(fmt::format("the recursion of `{}` on lists is not written out", called.name));
  return rewrite(substitute(called.body, node->args, scope), scope);
}

Rewritten Rewriter::conditional(const ExprPtr& node, std::size_t scope) {
  const Rewritten condition = rewrite(node->args[0], scope);
  const std::optional<Integer> holds = constant_value(development_, condition.expr);
  const auto rewrite_part = [&](const ExprPtr& part) {
    if (part == node->args[0]) return Rewritten(condition);
    return holds ? Rewritten{part} : rewrite(part, scope);
  };
  const Rewritten whole = rewrite_operands(development_, node, scope, rewrite_part);
  if (!holds) return whole;
  return go_on(whole, node->args[*holds == 1 ? 1 : 2], *holds == 1 ? "if_pos (by decide)" : "if_neg (by decide)",
               scope);
}

Rewritten Rewriter::quantifier(const ExprPtr& node, std::size_t scope) {
  if (!contains(*node, [&](const Expr& part) { return has_lists(part); })) return {node};
  if (has_list(node->bound) || (node->op != Op::Forall && node->op != Op::Exists)) {
    throw NoProof("a quantifier over lists, or a count, sum or list over places, is not written out in Lean");
  }
  const std::size_t inner = scope + node->bound.size();
  const Op connective = node->op == Op::Forall ? Op::Implies : Op::And;
  const bool has_where = !is_true(*node->args[0]);
  const Rewritten matrix = rewrite(has_where ? make(connective, node->args) : node->args[1], inner);
  // A `where` that has become `true` is still in the text.
  const bool keeps_where = has_where && !is_true(*matrix.expr->args[0]);
  const ExprPtr result = with_arguments(*node, keeps_where ? matrix.expr->args : Exprs{make_truth(true), matrix.expr});
  if (matrix.proof.empty()) return {result};

  std::string proof = matrix.proof;
  for (std::size_t slot = inner; slot-- > scope;) {
    if (node->bound[slot - scope].is_signed) continue;
    proof =
        fmt::format("(congrArg (fun z0 : Prop => 0 ≤ x{} {} z0) {} :)", slot, connective == Op::And ? "∧" : "→", proof);
  }
  const char* rule = node->op == Op::Forall ? "forall_congr" : "Members.same_exists";
  for (std::size_t slot = inner; slot-- > scope;) proof = fmt::format("({} fun x{} : Int => {} :)", rule, slot, proof);
  return {result, proof};
}

Rewritten Rewriter::operation(const ExprPtr& node, std::size_t scope) {
  Rewritten inner =
      rewrite_operands(development_, node, scope, [&](const ExprPtr& part) { return rewrite(part, scope); });
  const Exprs operands = operands_of(*inner.expr);
  if (const auto choice = std::ranges::find_if(operands, is_list_choice); choice != operands.end()) {
    const auto place = choice - operands.begin();
    const auto with_branch = [&](const ExprPtr& branch) {
      Exprs chosen = operands;
      chosen[place] = branch;
      return with_operands(*inner.expr, chosen);
    };
    std::vector<std::string> texts = mapped(operands, [&](const ExprPtr& part) { return development_.term(part); });
    texts[place] = "z0";
    const Exprs& parts = (*choice)->args;
    return go_on(inner, make(Op::If, {parts[0], with_branch(parts[1]), with_branch(parts[2])}),
                 "Members.ite_out fun z0 : List Int => " + context_of(development_, inner.expr, scope)(texts), scope);
  }
  if (is_game_query(node->op)) return question(inner);
  const std::optional<ListStep> step = list_step(development_, *inner.expr);
  return step ? go_on(inner, step->result, step->lemma, scope) : inner;
}

Rewritten Rewriter::question(const Rewritten& asked) {
  if (has_lists(*asked.expr)) {
    const Rewritten moved = transport_(asked.expr);
    return {moved.expr, chained(asked.proof, moved.proof)};
  }
  const Expr& target = *asked.expr->args.back();
  if (target.op != Op::HeapList) return asked;
  // A list of heaps has the text of `a & b`.
  const Exprs givens = first_few(target.args, target.args.size() - 1);
  const Exprs& heaps = target.args.back()->args;
  if (heaps.size() < (splits_heaps(development_.module().games[asked.expr->index]) ? 1 : 2)) {
    throw NoProof("a list of fewer than two heaps is not written out in Lean");
  }
  Exprs args = asked.expr->args;
  args.back() = make(heaps.size() == 1 ? Op::Tuple : Op::Heaps,
                     flattened(mapped(heaps, [&](const ExprPtr& heap) { return concatenated(givens, {heap}); })));
  return {with_arguments(*asked.expr, std::move(args)), asked.proof};
}

}  // namespace gameproof::lean
