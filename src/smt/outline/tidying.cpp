#include "smt/outline/tidying.hpp"

#include <algorithm>
#include <array>

#include "language/printer.hpp"
#include "smt/theory/meaning.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {
namespace {

constexpr int greatest_folded_base = 9;
constexpr int greatest_folded_exponent = 3;

using OpPair = std::pair<Op, Op>;
constexpr std::array opposites = {OpPair{Op::Equal, Op::NotEqual}, OpPair{Op::Less, Op::GreaterEqual},
                                  OpPair{Op::Greater, Op::LessEqual}, OpPair{Op::Even, Op::Odd}};
constexpr std::array mirrors = {OpPair{Op::Less, Op::Greater}, OpPair{Op::LessEqual, Op::GreaterEqual}};

template <std::size_t Size>
std::optional<Op> partner_of(Op op, const std::array<OpPair, Size>& pairs) {
  for (const auto& [first, second] : pairs) {
    if (op == first || op == second) return op == first ? second : first;
  }
  return std::nullopt;
}

/// Reads an expression as a term in which all but sums and multiples are unknowns, and writes such terms back.
class Sums {
 public:
  Sums(const Module& module, TermStore& store) : module_(module), store_(store) {}

  Term read(const ExprPtr& expr) {
    if (expr->op == Op::Number) return store_.number(expr->value);
    if (expr->op == Op::Truth) return store_.truth(is_true(*expr));
    const auto is_unknown = [](const ExprPtr& arg) { return arg->op != Op::Number; };
    const bool is_multiple = expr->op == Op::Multiply && std::ranges::count_if(expr->args, is_unknown) <= 1;
    if (is_multiple || expr->op == Op::Add || expr->op == Op::Negate) return applied(*expr);
    for (const auto& [unknown, known] : unknowns_) {
      // Variables without a slot differ only in their names.
      if (same(*known, *expr) && language::print(module_, *known) == language::print(module_, *expr)) return unknown;
    }
    return unknowns_.emplace_back(store_.constant("", expr->type == Type::Truth), expr).first;
  }

  /// Requires an operator that needs only its arguments.
  Term applied(const Expr& expr) {
    return meaning_of(expr.op).translate(mapped(expr.args, [&](const ExprPtr& arg) { return read(arg); }));
  }

  /// Whether something cancels if the two are compared.
  bool share_terms(const ExprPtr& left, const ExprPtr& right) {
    const Linear a = linear(read(left));
    const Linear b = linear(read(right));
    const auto is_shared = [&](const auto& part) {
      return std::ranges::count(b.parts, part.first, &std::pair<Term, Integer>::first) > 0;
    };
    return (a.constant != 0 && b.constant != 0) || std::ranges::any_of(a.parts, is_shared);
  }

  ExprPtr write(Term term) const {
    return to_expr(module_, term, {}, [&](Term part) {
      const auto found = std::ranges::find(unknowns_, part, &std::pair<Term, ExprPtr>::first);
      return found == unknowns_.end() ? nullptr : found->second;
    });
  }

 private:
  const Module& module_;
  TermStore& store_;
  std::vector<std::pair<Term, ExprPtr>> unknowns_;
};

/// `(y - x) ^ 2` and `10 ^ 100` read better than what they come to.
bool is_kept_power(const Expr& expr) {
  if (expr.op != Op::Power) return false;
  const auto is_at_most = [&](std::size_t place, int limit) {
    return expr.args[place]->op == Op::Number && abs(expr.args[place]->value) <= limit;
  };
  return !is_at_most(1, 1) && !(is_at_most(0, greatest_folded_base) && is_at_most(1, greatest_folded_exponent));
}

/// Without the arguments that are truth values.
ExprPtr without_truths(const Module& module, const ExprPtr& expr) {
  const Exprs& args = expr->args;
  const auto is_open = [](const ExprPtr& arg) { return arg->op != Op::Truth; };
  if (expr->op == Op::And || expr->op == Op::Or) return make(expr->op, filtered(args, is_open));
  if (expr->op == Op::Not) return negated(module, args[0]);
  if (expr->op == Op::If && !is_open(args[0])) return args[is_true(*args[0]) ? 1 : 2];
  if ((expr->op != Op::Iff && expr->op != Op::Implies) || std::ranges::all_of(args, is_open)) return expr;
  const std::size_t open = is_open(args[0]) ? 0 : 1;
  return is_true(*args[1 - open]) ? args[open] : negated(module, args[open]);
}

}  // namespace

ExprPtr tidied(const Module& module, const ExprPtr& expr, TermStore& store) {
  if (expr->args.empty()) return expr;
  ExprPtr node =
      with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return tidied(module, arg, store); }));
  if (is_kept_power(*node) || meaning_of(node->op).translate == nullptr) return node;
  Sums sums(module, store);
  const Term term = sums.applied(*node);
  const auto is_beyond_sums = [](Term part) { return !is_constant(part) && part->kind != Kind::Sum; };
  if (is_value(term) || (!term->is_truth && !has_subterm(term, is_beyond_sums))) return sums.write(term);
  if (operator_of(node->op).form == Form::Comparison && sums.share_terms(node->args[0], node->args[1]))
    return sums.write(term);
  return without_truths(module, node);
}

ExprPtr negated(const Module& module, const ExprPtr& expr) {
  if ((expr->op == Op::Win || expr->op == Op::Lose) && !has_draws(module.games[expr->index])) {
    return make_game_query(expr->op == Op::Win ? Op::Lose : Op::Win, expr->index, expr->args);
  }
  if (expr->op == Op::Not) return expr->args[0];
  const std::optional<Op> opposite = partner_of(expr->op, opposites);
  return opposite ? make(*opposite, expr->args) : make(Op::Not, {expr});
}

ExprPtr mirrored(const Expr& comparison) {
  return make(partner_of(comparison.op, mirrors).value_or(comparison.op), {comparison.args[1], comparison.args[0]});
}

}  // namespace gameproof::smt
