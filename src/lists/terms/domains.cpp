#include "lists/terms/domains.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/value_kind.hpp"
#include "core/vectors.hpp"
#include "evaluator/arithmetic/operators.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t deepest_call = 32;

ExprPtr domain_of_list_operator(Terms& terms, const Expr& node) {
  const Op op = node.op;
  if (op == Op::Tail || op == Op::MinOf || op == Op::MaxOf) {
    return terms.compare(Op::GreaterEqual, length_of(node.args[0]), 1);
  }
  if (op == Op::XorOf) return terms.in_range({.is_list = true}, node.args[0]);
  if (op == Op::AddLists || op == Op::SubtractLists) {
    return terms.compare(Op::Equal, length_of(node.args[0]), length_of(node.args[1]));
  }
  if (op != Op::Index) return make_truth(true);
  const ExprPtr& place = node.args[1];
  return all_of({terms.compare(Op::GreaterEqual, place, 0), terms.compare(Op::Less, place, length_of(node.args[0]))});
}

ExprPtr domain_of_query(const Module& module, Terms& terms, const Expr& query) {
  const Expr& target = *query.args[0];
  const GameRules one(module, terms, query.index, GameRules::Board::OnePosition);
  if (query.op == Op::Remoteness && has_draws(one.game())) {
    return all_of({one.is_position(target.args), negation(make_game_query(Op::Draw, query.index, query.args))});
  }
  if (target.op == Op::Tuple) return one.is_position(target.args);
  if (target.op == Op::HeapList) {
    return GameRules(module, terms, query.index, GameRules::Board::SideBySide).is_position(target.args);
  }
  const auto width = std::ssize(one.game().variables);
  Exprs conditions;
  for (auto heap = target.args.begin(); heap != target.args.end(); heap += width) {
    conditions.push_back(one.is_position(Exprs(heap, heap + width)));
  }
  return all_of(conditions);
}

class Walk {
 public:
  Walk(const Module& module, Terms& terms, const Visitor& visit) : module_(module), terms_(terms), visit_(visit) {}

  void run(const ExprPtr& expr, const Exprs& path) {
    if (expr->bound.empty()) {
      run_arguments(*expr, path);
    } else {
      run_binder(*expr, path);
    }
    if (expr->op == Op::Call) return run_call(expr, path);
    visit_(expr, path);
  }

 private:
  void run_arguments(const Expr& node, Exprs path) {
    const Guard guard = operator_of(node.op).guard;
    if (guard == Guard::Condition) {
      run(node.args[0], path);
      run(node.args[1], concatenated(path, {node.args[0]}));
      return run(node.args[2], concatenated(path, {negation(node.args[0])}));
    }
    for (const ExprPtr& arg : node.args) {
      run(arg, path);
      if (guard != Guard::None) path.push_back(guard == Guard::IfTrue ? arg : negation(arg));
    }
  }

  void run_binder(const Expr& binder, Exprs path) {
    const Opened opened = terms_.open_binder(binder);
    if (is_fold(binder.op)) {
      run(binder.args[2], path);
      path.push_back(make(Op::InList, {opened.variables[0], binder.args[2]}));
    }
    run(opened.where, path);
    path.push_back(opened.where);
    run(opened.body, path);
  }

  void run_call(const ExprPtr& call, const Exprs& path) {
    const Definition& definition = module_.definitions[call->index];
    if (calls_ >= deepest_call) throw NoProof("its defs are nested too deeply for the list prover");
    const Override deeper(calls_, calls_ + 1);
    run(terms_.open(definition.where, call->args),
        concatenated(path, {terms_.in_range(definition.variables, call->args)}));
    visit_(call, path);
    if (!definition.body || definition.is_recursive) return;
    run(terms_.open(definition.body, call->args), concatenated(path, {admits(terms_, definition, call->args)}));
  }

  const Module& module_;
  Terms& terms_;
  const Visitor& visit_;
  std::size_t calls_ = 0;
};

/// Whether the condition keeps `variable` from rising for ever, by terms that are free of the `open` variables.
bool bounds_above(const Expr& condition, const Expr& variable, const Exprs& open) {
  const Op op = condition.op;
  const bool is_mirrored = op == Op::Greater || op == Op::GreaterEqual;
  const bool is_bound = op == Op::Less || op == Op::LessEqual || op == Op::Equal || op == Op::InRange ||
                        op == Op::InSet || op == Op::InList;
  if (!is_bound && !is_mirrored) return false;
  Exprs limits = condition.args;
  if (is_mirrored) std::swap(limits[0], limits[1]);
  if (!alike(*limits[0], variable)) return false;
  return std::none_of(limits.begin() + 1, limits.end(),
                      [&](const ExprPtr& limit) { return mentions_any(limit, open); });
}

}  // namespace

ExprPtr domain_of(const Module& module, Terms& terms, const Expr& node) {
  if (node.op == Op::Call) return admits(terms, module.definitions[node.index], node.args);
  if (value_asked_by(node.op)) return domain_of_query(module, terms, node);
  if (is_list_operator(node.op)) return domain_of_list_operator(terms, node);
  const evaluator::Requirement requirement = evaluator::requirement_of(node.op);
  Exprs conditions;
  for (std::size_t i = 0; i < node.args.size(); ++i) {
    if (requirement.applies_to(i))
      conditions.push_back(terms.compare(Op::GreaterEqual, node.args[i], requirement.least));
  }
  return all_of(conditions);
}

ExprPtr guarded(const Module& module, Terms& terms, const ExprPtr& formula) {
  if (formula->args.empty()) return formula;
  const auto guard = [&](const ExprPtr& arg) { return guarded(module, terms, arg); };
  ExprPtr node = with_arguments(*formula, mapped(formula->args, guard));
  if (is_list_operator(node->op) || node->type == Type::List) return node;
  const ExprPtr domain = terms.simplify(domain_of(module, terms, *node));
  if (is_true(*domain)) return node;
  return make(Op::If, {domain, node, default_of(node->type)});
}

void for_each_reached(const Module& module, Terms& terms, const ExprPtr& expr, const Exprs& path,
                      const Visitor& visit) {
  Walk(module, terms, visit).run(expr, path);
}

bool has_finite_range(Terms& terms, const Expr& quantifier) {
  const Opened opened = terms.open_binder(quantifier);
  const Exprs conditions = conjuncts(opened.where);
  const auto is_bounded = [&](const ExprPtr& variable, const Exprs& open) {
    if (variable->type == Type::List || !terms.is_natural(*variable)) return false;
    return std::ranges::any_of(conditions, [&](const ExprPtr& part) { return bounds_above(*part, *variable, open); });
  };
  Exprs open = opened.variables;
  while (!open.empty()) {
    const auto bounded =
        std::ranges::find_if(open, [&](const ExprPtr& variable) { return is_bounded(variable, open); });
    if (bounded == open.end()) return false;
    open.erase(bounded);
  }
  return true;
}

}  // namespace gameproof::lists
