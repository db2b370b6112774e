#include "lean/arithmetic/linear.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/grouping.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean {
namespace {

/// Lean splits cases without learning, so a larger formula is better replayed.
constexpr std::size_t most_nodes = 1500;

/// `omega` goes through every combination of cases.
constexpr std::size_t most_choices_for_omega = 12;

const std::vector<Op> linear_operators = {Op::Number, Op::Truth, Op::Negate, Op::Add, Op::Abs,     Op::Min, Op::Max,
                                          Op::Not,    Op::And,   Op::Or,     Op::Iff, Op::Implies, Op::If};

/// A linear formula that implies this one, if it is a goal, or else that follows from it.
ExprPtr linear_part(const ExprPtr& formula, bool is_goal) {
  if (is_linear(formula)) return formula;
  const auto part = [&](const ExprPtr& arg) { return linear_part(arg, is_goal); };
  const auto denied = [&](const ExprPtr& arg) { return negation(linear_part(arg, !is_goal)); };
  const Exprs& args = formula->args;
  if (formula->op == Op::Not) return denied(args[0]);
  if (formula->op == Op::And) return all_of(mapped(args, part));
  if (formula->op == Op::Or) return any_of(mapped(args, part));
  if (formula->op == Op::Implies) return any_of({denied(args[0]), part(args[1])});
  if (formula->op == Op::If && is_linear(args[0])) return make(Op::If, {args[0], part(args[1]), part(args[2])});
  if (formula->op != (is_goal ? Op::Forall : Op::Exists) || has_list(formula->bound)) return make_truth(!is_goal);
  return with_arguments(*formula, {linear_part(args[0], false), part(args[1])});
}

std::size_t size_of(const Expr& expr) {
  std::size_t nodes = 0;
  for_each_node(expr, [&](const Expr& /*node*/) { ++nodes; });
  return nodes;
}

std::size_t choices_in(const Expr& expr) {
  std::size_t choices = 0;
  for_each_node(expr, [&](const Expr& node) {
    if (is_one_of(node.op, {Op::If, Op::Min, Op::Max, Op::Abs, Op::Implies, Op::Iff})) ++choices;
  });
  return choices;
}

}  // namespace

bool is_linear(const ExprPtr& expr) {
  if (const ExprPtr longer = unabbreviated(*expr)) return is_linear(longer);
  if (expr->type == Type::List || !std::ranges::all_of(expr->args, is_linear)) return false;
  if (expr->op == Op::Multiply) {
    return std::ranges::count_if(expr->args, [](const ExprPtr& factor) { return !is_coefficient(*factor); }) <= 1;
  }
  if (expr->op == Op::Remainder || expr->op == Op::FloorDivide) {
    return expr->args[1]->op == Op::Number && expr->args[1]->value > 0;
  }
  return expr->op == Op::Variable || is_comparison(expr->op) || is_among(expr->op, linear_operators);
}

std::optional<std::string> prove_linear(Development& development, ClaimId claim) {
  Claim written_out = development.module().claims[claim];
  const bool has_where = !is_true(*written_out.where);
  written_out.where = unfolded(development.module(), written_out.where, written_out.variables.size());
  written_out.body = unfolded(development.module(), written_out.body, written_out.variables.size());
  if (has_where && is_true(*written_out.where))
    written_out.body = make(Op::Implies, {written_out.where, written_out.body});
  if (size_of(*written_out.where) + size_of(*written_out.body) > most_nodes) return std::nullopt;

  Claim linear;
  linear.name = written_out.name;
  linear.variables = mapped(written_out.variables, [](const Variable& at) { return Variable{at.name, at.is_signed}; });
  linear.where = linear_part(written_out.where, false);
  linear.body = linear_part(written_out.body, true);
  if (is_false(*linear.body) && !is_false(*written_out.body)) return std::nullopt;
  if (development.ask(checker::Engine::Smt, development.add_step(linear)).verdict != Verdict::Proved)
    return std::nullopt;
  const bool has_many_cases = choices_in(*written_out.where) + choices_in(*written_out.body) > most_choices_for_omega;
  const char* tactic = has_many_cases ? "linear_cases" : "linear_arithmetic";
  return development.add_proof(claim, fmt::format("show {} by {}", development.proposition(written_out), tactic),
                               {"Gameproof.Theory.Linear"});
}

}  // namespace gameproof::lean
