#include "evaluator/ranges/simplifier.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/quantifier_oracle.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/ranges/list_rewrites.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work node_work = 300;
constexpr std::size_t longest_disjunction = 8;
constexpr std::size_t sorted_mark = 1;
constexpr std::size_t longest_literal = 1'024;
constexpr int most_unfoldings = 6;
/// An argument is copied to each of its uses, so the sizes of nested calls multiply.
constexpr std::size_t most_unfolded_nodes = 20'000;

ExprPtr negation(const ExprPtr& expr) {
  if (expr->op == Op::Truth) return make_truth(!is_true(*expr));
  if (expr->op == Op::Not) return expr->args[0];
  if (is_comparison(expr->op)) return make(opposite(expr->op), expr->args);
  if (expr->op != Op::And && expr->op != Op::Or) return make(Op::Not, {expr});
  Exprs parts;
  for (const ExprPtr& arg : expr->args) parts.push_back(negation(arg));
  return make(expr->op == Op::And ? Op::Or : Op::And, std::move(parts));
}

/// Intervals see that `k * (k - 3)` grows, but not that `k * k - 3 * k` does.
Linear factor_squares(Linear sum) {
  for (std::size_t i = 0; i < std::min(sum.terms.size(), Linear::terms_searched); ++i) {
    const ExprPtr variable = squared_term(*sum.terms[i].atom);
    if (!variable || variable->op != Op::Variable) continue;
    const Integer square_factor = sum.terms[i].factor;
    const auto opposed = std::ranges::find_if(sum.terms, [&](const Linear::Term& term) {
      return (term.factor * square_factor).sign() < 0 && same(*term.atom, *variable);
    });
    if (opposed == sum.terms.end()) continue;
    const int sign = square_factor.sign();
    const Linear cofactor = Linear().add(variable, abs(square_factor)).plus(sign * opposed->factor);
    sum.terms[i] = {sign, make(Op::Multiply, {variable, cofactor.to_expr()})};
    sum.terms.erase(opposed);
    return factor_squares(std::move(sum));
  }
  return sum;
}

/// Intervals would take the two k of `k < 2 * k - n` for different numbers.
ExprPtr cancel_sides(Op op, const Exprs& sides) {
  Linear difference(sides[0]);
  const Linear right(sides[1]);
  const std::size_t apart = difference.terms.size() + right.terms.size();
  difference = factor_squares(difference.add(right, -1));
  if (difference.terms.size() == apart) return make(op, sides);
  return make(op, {difference.to_expr(), make_number(0)});
}

ExprPtr sort_set(Expr set) {
  const auto value = [](const ExprPtr& member) -> const Integer& { return member->value; };
  std::ranges::sort(set.args.begin() + 1, set.args.end(), {}, value);
  const auto are_equal = [](const ExprPtr& a, const ExprPtr& b) { return a->value == b->value; };
  set.args.erase(std::unique(set.args.begin() + 1, set.args.end(), are_equal), set.args.end());
  set.index = sorted_mark;
  return std::make_shared<const Expr>(std::move(set));
}

/// A long `n == 1 or n == 5 or ...` as a set, which is searched by halves; null for any other disjunction.
ExprPtr as_set(const Exprs& choices) {
  const ExprPtr& first = choices[0];
  const bool is_set =
      choices.size() > longest_disjunction && std::ranges::all_of(choices, [&](const ExprPtr& choice) {
        return choice->op == Op::Equal && choice->args[1]->op == Op::Number && same(*choice->args[0], *first->args[0]);
      });
  if (!is_set) return nullptr;
  Expr set = {.op = Op::InSet, .type = Type::Truth, .args = {first->args[0]}};
  for (const ExprPtr& choice : choices) set.args.push_back(choice->args[1]);
  return sort_set(std::move(set));
}

/// A number, a list of numbers, or a constant list that is too long to be written out.
bool is_constant(const ExprPtr& expr) {
  if (expr->op == Op::List) return std::ranges::all_of(expr->args, is_literal);
  return is_literal(expr) || (expr->op == Op::Call && expr->type == Type::List && expr->args.empty());
}

ExprPtr rewrite(Expr expr) {
  const Exprs& args = expr.args;
  if (expr.op == Op::InList && args[1]->op == Op::List) {
    if (args[1]->args.empty()) return is_plainly_defined(*args[0]) ? make_truth(false) : make(Op::InList, args);
    return rewrite({.op = Op::InSet, .type = Type::Truth, .args = concatenated({args[0]}, args[1]->args)});
  }
  if (is_comparison(expr.op)) return cancel_sides(expr.op, args);
  if (expr.op == Op::Not) return negation(args[0]);
  if (expr.op == Op::Implies) return make(Op::Or, {negation(args[0]), args[1]});
  if (expr.op == Op::If && is_literal(args[0])) return args[is_true(*args[0]) ? 1 : 2];
  if (expr.op == Op::InSet && std::all_of(args.begin() + 1, args.end(), is_literal)) return sort_set(std::move(expr));
  if (ExprPtr set = expr.op == Op::Or ? as_set(args) : nullptr) return set;
  const bool is_linear = expr.op == Op::Add || expr.op == Op::Negate || expr.op == Op::Multiply;
  const ExprPtr rebuilt = std::make_shared<const Expr>(std::move(expr));
  return is_linear ? factor_squares(Linear(rebuilt)).to_expr() : rebuilt;
}

}  // namespace

ExprPtr Simplifier::simplify(const ExprPtr& expr) {
  if (is_literal(expr) || expr->op == Op::Variable) return expr;
  context_.spend(node_work);
  Expr copy = *expr;
  for (ExprPtr& arg : copy.args) arg = simplify(arg);
  if (const ExprPtr pieces = is_fold(copy.op) ? piece_by_piece(copy) : nullptr) return simplify(pieces);
  if (is_quantifier(copy.op) && mentions_list(copy)) return through_places(copy);
  const Role role = role_of(copy.op);
  const bool is_function = role == Role::Strict || role == Role::ListFunction;
  const bool is_known = copy.args.empty() || (is_function && std::ranges::all_of(copy.args, is_constant));
  if (!is_known || copy.op == Op::List) return rewrite(std::move(copy));

  // Only the oracle may be able to work out a def without arguments, and what it says must not be kept.
  const bool is_brief = copy.op == Op::Call && dynamic_cast<QuantifierOracle*>(context_.oracle) != nullptr;
  const Override without_oracle(context_.oracle, nullptr);
  ExprPtr closed = std::make_shared<const Expr>(std::move(copy));
  const auto speculate = [&] { return semantics_.speculate(closed, {}); };
  std::optional<Integer> value =
      is_brief ? within_share(context_.budget, work_per_millisecond, speculate).value_or(std::nullopt) : speculate();
  if (!value || (value->is_list() && List::unboxed(*value).length() > longest_literal)) return closed;
  return closed->type == Type::Truth ? make_truth(value->sign() != 0) : make_literal(*value);
}

const Simplifier::Function& Simplifier::function(DefinitionId definition) {
  if (const auto known = functions_.find(definition); known != functions_.end()) return known->second;
  const Definition& source = context_.module.definitions[definition];
  Function tidy = {simplify(source.where), source.body ? simplify(source.body) : nullptr};
  return functions_.emplace(definition, std::move(tidy)).first->second;
}

ExprPtr Simplifier::expansion(const Expr& expr) {
  if (expr.op == Op::Position || expr.op == Op::Legal) return semantics_.formula(expr);
  if (expr.op != Op::Call || context_.module.definitions[expr.index].is_recursive) return nullptr;
  return function(expr.index).body;
}

ExprPtr Simplifier::unfold(const ExprPtr& condition, std::size_t scope) {
  int unfoldings = 0;
  return unfold(condition, scope, unfoldings);
}

ExprPtr Simplifier::unfold(const ExprPtr& condition, std::size_t scope, int& unfoldings) {
  if (condition->op == Op::And || condition->op == Op::Or) {
    Exprs parts;
    for (const ExprPtr& arg : condition->args) parts.push_back(unfold(arg, scope, unfoldings));
    return make(condition->op, std::move(parts));
  }
  const ExprPtr body = condition->op == Op::Legal ? nullptr : expansion(*condition);  // A loop sieves for `legal`.
  if (!body || ++unfoldings > most_unfoldings) return condition;
  const ExprPtr written_out = substitute(body, spread_arguments(*condition), scope);
  if (has_more_nodes(*written_out, most_unfolded_nodes)) return condition;
  return unfold(simplify(written_out), scope, unfoldings);
}

bool is_sorted_set(const Expr& expr) { return expr.op == Op::InSet && expr.index == sorted_mark; }

}  // namespace gameproof::evaluator
