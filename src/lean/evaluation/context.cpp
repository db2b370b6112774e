#include "lean/evaluation/context.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::lean::evaluation {
namespace {

std::string by(const std::string& lemma, const std::string& proof) { return "(" + lemma + " " + proof + ")"; }

}  // namespace

Context::Context(std::vector<Variable> variables) : variables_(std::move(variables)), known_(variables_.size(), true) {}

std::string Context::enter(const Variable& variable, bool is_known) {
  for (Fact& fact : facts_) fact.formula = deepen(fact.formula, scope(), 1);
  variables_.push_back(variable);
  known_.push_back(is_known);
  return "x" + std::to_string(scope() - 1);
}

bool Context::is_known(const Expr& term) const {
  const auto is_unknown = [&](const Expr& at) {
    return at.op == Op::Variable && at.index < scope() && !known_[at.index];
  };
  return !contains(term, is_unknown);
}

std::string Context::assume(const ExprPtr& formula) {
  std::string name = "h" + std::to_string(hypotheses_++);
  add(formula, name);
  return name;
}

void Context::add(const ExprPtr& formula, const std::string& proof) {
  const Exprs& args = formula->args;
  if (formula->op == Op::And) {
    add(args[0], by("And.left", proof));
    add(args[1], by("And.right", proof));
  } else if (formula->op == Op::If) {
    const Exprs cases = {make(Op::And, {args[0], args[1]}), make(Op::And, {denial(args[0]), args[2]})};
    add(make(Op::Or, cases), by("Eval.of_if", proof));
  } else if (formula->op == Op::Not) {
    add_denial(args[0], proof);
  } else if (formula->op == Op::ForallIn) {
    add_for_members(formula, proof);
  } else if (!is_true(*formula)) {
    facts_.push_back({formula, proof});
  }
}

void Context::add_denial(const ExprPtr& formula, const std::string& proof) {
  const Exprs& args = formula->args;
  if (formula->op == Op::Not) {
    add(args[0], by("Eval.not_not", proof));
  } else if (formula->op == Op::And) {
    add(make(Op::Or, mapped(args, denial)), by("Eval.not_and", proof));
  } else if (formula->op == Op::Or) {
    add(make(Op::And, mapped(args, denial)), by("Eval.not_or", proof));
  } else if (formula->op == Op::Implies) {
    add(make(Op::And, {args[0], denial(args[1])}), by("Eval.not_implies", proof));
  } else if (formula->op == Op::Forall) {
    add(make_quantifier(Op::Exists, formula->index, formula->bound, args[0], denial(args[1])),
        by("Eval.not_forall", proof));
  } else {
    facts_.push_back({denial(formula), proof});
  }
}

void Context::add_for_members(const ExprPtr& fold, const std::string& proof) {
  const ExprPtr list = list_of_fold(*fold);
  const auto over = [&](const ExprPtr& members, const ExprPtr& body) {
    return make_fold(Op::ForallIn, scope(), "x", members, make_truth(true), body);
  };
  const ExprPtr& body = fold->args[1];
  if (list->op == Op::Concat) {
    add(make(Op::And, {over(list->args[0], body), over(list->args[1], body)}), by("Eval.forall_append", proof));
  } else if (list->op == Op::List && !list->args.empty() && !is_known(*list)) {
    const ExprPtr others = make(Op::List, {list->args.begin() + 1, list->args.end()});
    add(make(Op::And, {instance(body, list->args[0]), over(others, body)}), by("Eval.forall_cons", proof));
  } else if (list->op == Op::CollectIn && is_true(*list->args[0])) {
    const ExprPtr of_image = substitute(body, concatenated(make_variables(variables_), {list->args[1]}), scope() + 1);
    add(over(list_of_fold(*list), of_image), by("Eval.forall_map", proof));
  } else {
    facts_.push_back({fold, proof});
  }
}

Fact Context::take(std::size_t place) {
  Fact fact = std::move(facts_[place]);
  facts_.erase(facts_.begin() + static_cast<std::ptrdiff_t>(place));
  return fact;
}

const Fact* Context::find(const Expr& formula) const {
  const auto found = std::ranges::find_if(facts_, [&](const Fact& fact) { return same(*fact.formula, formula); });
  return found == facts_.end() ? nullptr : &*found;
}

ExprPtr Context::instance(const ExprPtr& body, const ExprPtr& value) const {
  return substitute(body, concatenated(make_variables(variables_), {value}), scope());
}

}  // namespace gameproof::lean::evaluation
