#include "lean/syntax/formulas.hpp"

#include "core/errors.hpp"
#include "core/vectors.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean {
namespace {

constexpr std::size_t most_unfolded_nodes = 200'000;
constexpr std::size_t deepest_unfolding = 600;

ExprPtr has_remainder(const ExprPtr& n, const ExprPtr& divisor, int remainder) {
  return make(Op::Equal, {make(Op::Remainder, {n, divisor}), make_number(remainder)});
}

ExprPtr are_equal(const ExprPtr& left, const ExprPtr& right) {
  if (left->op != Op::Tuple) return make(Op::Equal, {left, right});
  Exprs parts;
  for (std::size_t i = 0; i < left->args.size(); ++i) parts.push_back(make(Op::Equal, {left->args[i], right->args[i]}));
  return make(Op::And, std::move(parts));
}

ExprPtr at_targets(const ExprPtr& target, const std::function<ExprPtr(const ExprPtr&)>& leaf) {
  if (target->op != Op::If) return leaf(target);
  return make(Op::If, {target->args[0], at_targets(target->args[1], leaf), at_targets(target->args[2], leaf)});
}

class Unfolder {
 public:
  explicit Unfolder(const Module& module) : module_(module) {}

  ExprPtr unfold(const ExprPtr& expr, std::size_t scope, std::size_t depth) {
    if (++nodes_ > most_unfolded_nodes || depth > deepest_unfolding) {
      throw LimitReached(Limit::Size, "the defs are too large to write out");
    }
    if (expr->op == Op::Position) {
      return unfold(admits(module_.games[expr->index], expr->args[0]->args, scope), scope, depth + 1);
    }
    if (expr->op == Op::Call) {
      const Definition& called = module_.definitions[expr->index];
      if (called.body && !called.is_recursive)
        return unfold(substitute(called.body, expr->args, scope), scope, depth + 1);
    }
    if (expr->args.empty()) return expr;
    const std::size_t inner = expr->bound.empty() ? scope : expr->index + expr->bound.size();
    Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return unfold(arg, inner, depth + 1); });
    // A `where` that has become `true` would no longer be printed.
    if (is_one_of(expr->op, {Op::Forall, Op::Exists}) && is_true(*args[0]) && !is_true(*expr->args[0])) {
      args[1] = make(expr->op == Op::Forall ? Op::Implies : Op::And, args);
    }
    return with_arguments(*expr, std::move(args));
  }

 private:
  const Module& module_;
  std::size_t nodes_ = 0;
};

}  // namespace

ExprPtr unabbreviated(const Expr& expr) {
  const Exprs& args = expr.args;
  if (expr.op == Op::Even || expr.op == Op::Odd)
    return has_remainder(args[0], make_number(2), expr.op == Op::Odd ? 1 : 0);
  if (expr.op == Op::Popcount) return make(Op::DigitSum, {args[0], make_number(2)});
  if (expr.op == Op::BitLength) return make(Op::DigitCount, {args[0], make_number(2)});
  if (expr.op == Op::Divides) {
    return make(Op::And, {make(Op::NotEqual, {args[0], make_number(0)}), has_remainder(args[1], args[0], 0)});
  }
  if (expr.op == Op::CeilDivide) {
    return make(Op::FloorDivide, {make(Op::Add, {args[0], args[1], make(Op::Negate, {make_number(1)})}), args[1]});
  }
  if (expr.op == Op::Digit) {
    return make(Op::Remainder, {make(Op::FloorDivide, {args[0], make(Op::Power, {args[2], args[1]})}), args[2]});
  }
  if (expr.op == Op::InRange) {
    return make(Op::And, {make(Op::LessEqual, {args[1], args[0]}), make(Op::LessEqual, {args[0], args[2]})});
  }
  if (expr.op != Op::InSet) return nullptr;
  const Exprs members(args.begin() + 1, args.end());
  return make(Op::Or, mapped(members, [&](const ExprPtr& member) { return are_equal(args[0], member); }));
}

Exprs range_conditions(const std::vector<Variable>& variables, const Exprs& values, std::size_t scope) {
  const auto is_natural = [](const ExprPtr& value) { return make(Op::LessEqual, {make_number(0), value}); };
  Exprs conditions;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].is_signed) continue;
    conditions.push_back(variables[i].is_list ? make_fold(Op::ForallIn, scope, "x", values[i], make_truth(true),
                                                          is_natural(make_variable(scope, "x")))
                                              : is_natural(values[i]));
  }
  return conditions;
}

ExprPtr admits(const Head& head, const Exprs& values, std::size_t scope) {
  Exprs conditions = range_conditions(head.variables, values, scope);
  if (!is_true(*head.where)) conditions.push_back(substitute(head.where, values, scope));
  return make(Op::And, std::move(conditions));
}

ExprPtr is_over(const Game& game) { return make(Op::Or, ending_conditions(game)); }

std::vector<Variable> signed_copies(std::vector<Variable> variables) {
  for (Variable& variable : variables) variable.is_signed = true;
  return variables;
}

Exprs parts_of(const Game& game, const Expr& target) {
  GAMEPROOF_REQUIRE(target.op == Op::Tuple || target.op == Op::Heaps);
  const auto width = std::ssize(game.variables);
  Exprs parts;
  for (auto first = target.args.begin(); first != target.args.end(); first += width) {
    parts.push_back(make(Op::Tuple, {first, first + width}));
  }
  return parts;
}

ExprPtr are_positions(const Module& module, GameId game, const Expr& target, std::size_t scope) {
  const auto at = [&](const ExprPtr& tuple) { return make_game_query(Op::Position, game, {tuple}); };
  if (target.op != Op::HeapList) return make(Op::And, mapped(parts_of(module.games[game], target), at));
  Exprs heap = target.args;
  heap.back() = make_variable(scope, "x");
  return make_fold(Op::ForallIn, scope, "x", target.args.back(), make_truth(true), at(make(Op::Tuple, heap)));
}

ExprPtr each_of(Exprs conditions) {
  conditions.push_back(make_truth(true));
  return make(Op::And, std::move(conditions));
}

ExprPtr some_move(const Module& module, GameId id, const TargetCondition& condition) {
  const Game& game = module.games[id];
  const std::size_t width = game.variables.size();
  const auto by_move = [&](const Move& move) {
    const std::size_t scope = width + move.variables.size();
    const ExprPtr reaches = at_targets(move.target, [&](const ExprPtr& target) {
      const ExprPtr is_legal = are_positions(module, id, *target, scope);
      const bool is_each = splits_heaps(game) && target->op != Op::HeapList;
      return make(Op::And, {is_each ? each_of(conjuncts(is_legal)) : is_legal, condition(target, scope)});
    });
    if (!move.variables.empty()) return make_quantifier(Op::Exists, width, move.variables, move.where, reaches);
    return is_true(*move.where) ? reaches : make(Op::And, {move.where, reaches});
  };
  const ExprPtr source = make_game_query(Op::Position, id, {make(Op::Tuple, make_variables(game.variables))});
  return make(Op::And, {source, make(Op::Not, {is_over(game)}), make(Op::Or, mapped(game.moves, by_move))});
}

ExprPtr unfolded(const Module& module, const ExprPtr& expr, std::size_t scope) {
  return Unfolder(module).unfold(expr, scope, 0);
}

}  // namespace gameproof::lean
