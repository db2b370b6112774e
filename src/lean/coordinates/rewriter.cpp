#include "lean/coordinates/rewriter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "lean/arithmetic/linear.hpp"
#include "lean/coordinates/list_steps.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr int most_places = 16;
constexpr std::size_t longest_proof = 200'000;

bool is_list_choice(const ExprPtr& operand) { return operand->op == Op::If && operand->type == Type::List; }

}  // namespace

bool Rewriter::has_lists(const Expr& node) {
  checker::Engines& engines = development_.engines();
  if (node.op == Op::Call) return engines.needs_lists({Declaration::Kind::Definition, node.index});
  if (is_game_query(node.op)) return engines.needs_lists({Declaration::Kind::Game, node.index});
  return node.type == Type::List || node.op == Op::Heaps || has_list(node.bound);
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
  Rewritten whole = rewrite_operands(development_, node, scope, rewrite_part);
  if (!holds) return whole;
  return go_on(whole, node->args[*holds == 1 ? 1 : 2], *holds == 1 ? "if_pos (by decide)" : "if_neg (by decide)",
               scope);
}

Rewritten Rewriter::quantifier(const ExprPtr& node, std::size_t scope) {
  if (!contains(*node, [&](const Expr& part) { return has_lists(part); })) return {node};
  if (has_list(node->bound)) throw NoProof("a quantifier over lists is not written out in Lean");
  if (node->op != Op::Forall && node->op != Op::Exists) return over_places(node, scope);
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

/// A count, sum or list over a few integers becomes a fold.
Rewritten Rewriter::over_places(const ExprPtr& node, std::size_t scope) {
  const ExprPtr place = make_reference(scope, node->bound[0]);
  const Exprs guards = concatenated(range_conditions({node->bound[0]}, {place}, scope + 1), {node->args[0]});
  const Rewritten guard = rewrite(make(Op::And, guards), scope + node->bound.size());
  evaluator::Box box(scope + node->bound.size());
  const ExprPtr linear = make(Op::And, filtered(conjuncts(guard.expr), is_linear));
  const bool has_any =
      development_.engines().evaluator().narrow(linear, evaluator::Interval::point(1), box, development_.budget());
  const evaluator::Interval range = has_any ? box[scope] : evaluator::Interval::point(0);
  if (node->bound.size() > 1 || !range.is_finite() || range.high.value - range.low.value >= most_places) {
    throw NoProof("a count, sum or list over many integers is not written out in Lean");
  }
  Exprs places;
  for (Integer at = range.low.value; at <= range.high.value; at += 1) places.push_back(make_number(at));

  const bool is_count = node->op == Op::Count;
  const ExprPtr condition = make(Op::And, is_count ? concatenated(guards, {node->args[1]}) : guards);
  const std::vector<std::string> slots = slot_names(scope + 1);
  const std::string guarded = Hypotheses(development_, slots, condition, "h").prove(make(Op::And, guards));
  const ExprPtr is_within = make(
      Op::And, {make(Op::LessEqual, {places[0], place}), make(Op::Less, {place, make_number(range.high.value + 1)})});
  const std::string bounds =
      Hypotheses(development_, slots, guard.expr, forwards(guard.proof, guarded)).prove(is_within);
  const char* name = is_count ? "count" : node->op == Op::Sum ? "sum" : "collect";
  const ExprPtr fold = make_fold(is_count              ? Op::CountIn
                                 : node->op == Op::Sum ? Op::SumIn
                                                       : Op::CollectIn,
                                 scope, node->bound[0].name, make(Op::List, places),
                                 is_count ? make_truth(true) : condition, is_count ? condition : node->args[1]);
  return go_on({node}, fold,
               fmt::format("Members.{0}_places (c := fun {1} => {2}) {3} {4} fun {1} h => {5}", name, slots.back(),
                           development_.term(condition), development_.term(places[0]), places.size(), bounds),
               scope);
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
  if (value_asked_by(node->op) || node->op == Op::Legal) {
    const Rewritten moved = move_question_(inner.expr);
    return {moved.expr, chained(inner.proof, moved.proof)};
  }
  const std::optional<ListStep> step = list_step(development_, *inner.expr);
  return step ? go_on(inner, step->result, step->lemma, scope) : inner;
}

}  // namespace gameproof::lean
