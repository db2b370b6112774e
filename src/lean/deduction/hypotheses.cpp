#include "lean/deduction/hypotheses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/arithmetic/linear.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {

std::string part_proof(const std::string& proof, std::size_t part, std::size_t parts) {
  std::string text = proof;
  for (std::size_t i = 0; i < part; ++i) text += ".2";
  return part + 1 < parts ? text + ".1" : text;
}

std::string choice_proof(const std::string& proof, std::size_t choice, std::size_t choices) {
  std::string text = choice + 1 < choices ? applied("Or.inl", {proof}) : proof;
  for (std::size_t i = 0; i < choice; ++i) text = applied("Or.inr", {text});
  return text;
}

std::string in_angles(const std::vector<std::string>& parts) {
  return parts.size() == 1 ? parts[0] : "⟨" + joined(parts) + "⟩";
}

std::optional<Integer> constant_value(Development& development, const ExprPtr& expr) {
  const auto is_open = [](const Expr& node) { return node.op == Op::Variable || node.op == Op::If; };
  if (contains(*expr, is_open) || !is_linear(expr)) return std::nullopt;
  return development.engines().evaluator().evaluate(expr, {}, development.budget());
}

void Hypotheses::add(const ExprPtr& formula, const std::string& proof) {
  if (is_true(*formula)) return;
  if (formula->op != Op::And) return all_.push_back({formula, proof});
  const Exprs& parts = formula->args;
  for (std::size_t i = 0; i < parts.size(); ++i) add(parts[i], part_proof(proof, i, parts.size()));
}

void Hypotheses::replace(std::size_t slot, const ExprPtr& value) {
  Exprs values = make_variables(std::vector<Variable>(names_.size()));
  values[slot] = value;
  for (Hypothesis& known : all_) known.formula = substitute(known.formula, values, values.size());
  names_[slot] = "0";
}

bool Hypotheses::has(const Expr& formula) const {
  return std::ranges::any_of(all_, [&](const Hypothesis& known) { return same(*known.formula, formula); });
}

std::string Hypotheses::prove(const ExprPtr& goal) const {
  if (is_true(*goal)) return "True.intro";
  if (goal->op == Op::And)
    return conjunction_proof(mapped(goal->args, [&](const ExprPtr& part) { return prove(part); }));
  for (const Hypothesis& known : all_) {
    if (same(*known.formula, *goal)) return known.proof;
    if (is_false(*goal) && constant_value(*development_, known.formula) == 0) {
      return fmt::format("(absurd (show {} from {}) (by decide) : False)", development_->term(known.formula),
                         known.proof);
    }
  }
  if (goal->op == Op::Equal && same(*goal->args[0], *goal->args[1])) {
    return applied("Eq.refl", {development_->term(goal->args[0], names_)});
  }
  if (constant_value(*development_, goal) == 1) return fmt::format("(show {} by decide)", development_->term(goal));
  return by_arithmetic(goal);
}

std::string Hypotheses::by_arithmetic(const ExprPtr& goal) const {
  const auto is_of_use = [&](const Hypothesis& known) {
    return is_linear(known.formula) && constant_value(*development_, known.formula) != 1;
  };
  const ExprPtr where = make(Op::And, mapped(filtered(all_, is_of_use), &Hypothesis::formula));
  const auto declared = [](const std::string& name) { return Variable{.name = name, .is_signed = true}; };
  const Claim claim = step_claim("consequence", mapped(slot_names(names_.size()), declared), where, goal);
  return instance(development_->prove(claim), claim);
}

std::string Hypotheses::instance(const std::string& theorem, const Claim& claim) const {
  Exprs premises = range_conditions(claim.variables, make_variables(claim.variables), names_.size());
  if (!is_true(*claim.where)) premises.push_back(claim.where);
  return applied(theorem, concatenated(names_, mapped(premises, [&](const ExprPtr& part) { return prove(part); })));
}

Claim step_claim(std::string name, std::vector<Variable> variables, ExprPtr where, ExprPtr body) {
  return {{.name = std::move(name), .variables = std::move(variables), .where = std::move(where)},
          ClaimKind::Lemma,
          std::move(body)};
}

}  // namespace gameproof::lean
