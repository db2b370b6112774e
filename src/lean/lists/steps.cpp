#include "lean/lists/steps.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean::summaries {
namespace {

constexpr double milliseconds_for_a_step = 2000;
constexpr double milliseconds_for_a_shorter_step = 150;

/// The variable of `0 ≤ x`; null for any other formula.
ExprPtr ranged_variable(const Expr& formula) {
  if (formula.op != Op::LessEqual && formula.op != Op::GreaterEqual) return nullptr;
  const std::size_t greater = formula.op == Op::LessEqual ? 1 : 0;
  const ExprPtr& term = formula.args[greater];
  return term->op == Op::Variable && lists::is_number(*formula.args[1 - greater], 0) ? term : nullptr;
}

}  // namespace

Steps::Steps(Workspace& workspace, const Exprs& generalised) : workspace_(workspace) {
  for (const ExprPtr& term : generalised) variable_for(term);
}

ExprPtr Steps::variable_for(const ExprPtr& term) {
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (alike(*terms_[i], *term)) return variables_[i];
  }
  terms_.push_back(term);
  return variables_.emplace_back(workspace_.terms.fresh({"value", !workspace_.terms.is_natural(*term)}));
}

ExprPtr Steps::abstracted(const ExprPtr& expr, Exprs bound) {
  if (has_alike(terms_, *expr)) return variable_for(expr);
  if (expr->type == Type::List || has_list(expr->bound)) return nullptr;
  const bool may_give_way = expr->type == Type::Integer && !mentions_any(expr, bound);
  if (expr->bound.empty() && workspace_.is_atom(*expr)) return may_give_way ? variable_for(expr) : nullptr;
  for (std::size_t i = 0; i < expr->bound.size(); ++i) bound.push_back(make_reference(expr->index + i, expr->bound[i]));
  const Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return abstracted(arg, bound); });
  if (!is_among(ExprPtr(), args)) return args.empty() ? expr : with_arguments(*expr, args);
  return may_give_way ? variable_for(expr) : nullptr;
}

ExprPtr Steps::restored(const ExprPtr& expr) { return workspace_.terms.replace(expr, bindings_of(variables_, terms_)); }

std::optional<Integer> Steps::value_in(const lists::Model& model, const ExprPtr& term) {
  const ExprPtr plain = abstracted(term);
  return plain ? workspace_.session.value_in(model, plain) : std::nullopt;
}

Facts Steps::relevant(const Facts& facts, const Exprs& formulas) {
  Exprs plain = mapped(formulas, [&](const ExprPtr& formula) { return abstracted(formula); });
  std::erase(plain, nullptr);
  const Exprs variables = lists::free_variables(plain);
  return filtered(facts, [&](const Fact& fact) {
    const ExprPtr formula = abstracted(fact.formula);
    return formula && lists::mentions_only(formula, variables);
  });
}

Steps::Answer Steps::attempt(const Facts& facts, const ExprPtr& goal, const Exprs& watched) {
  Facts plain;
  for (const Fact& fact : facts) {
    if (alike(*fact.formula, *goal)) return {.proof = fact.proof};
    const ExprPtr formula = abstracted(fact.formula);
    if (formula && !is_true(*formula)) plain.push_back({formula, fact.proof});
  }
  const ExprPtr conclusion = abstracted(goal);
  if (!conclusion) return {};
  Exprs shown = mapped(watched, [&](const ExprPtr& term) { return abstracted(term); });
  std::erase(shown, nullptr);

  Trial trial = ask(plain, conclusion, shown, milliseconds_for_a_step);
  if (has_counterexample(trial.finding.verdict)) {
    return {.counterexample = lists::Model{trial.variables, trial.finding.counterexample}};
  }
  if (trial.finding.verdict != Verdict::Proved) return {};
  // Lean pays for each premise, and dearly for each variable of an automaton.
  const auto holds_with = [&](const Facts& fewer) {
    Trial shorter = ask(fewer, conclusion, {}, milliseconds_for_a_shorter_step);
    if (shorter.finding.verdict != Verdict::Proved) return false;
    trial = std::move(shorter);
    return true;
  };
  if (!shown.empty()) holds_with(plain);
  for (std::size_t i = plain.size(); i-- > 0;) {
    if (ranged_variable(*plain[i].formula)) continue;
    Facts fewer = plain;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (holds_with(fewer)) plain = std::move(fewer);
  }
  return {.proof = proof_from(trial)};
}

Steps::Trial Steps::ask(const Facts& facts, const ExprPtr& goal, const Exprs& watched, double milliseconds) {
  const Facts premises = filtered(facts, [](const Fact& fact) { return !ranged_variable(*fact.formula); });
  const ExprPtr where = make(Op::And, mapped(premises, &Fact::formula));
  Trial trial = {.variables = lists::free_variables(concatenated({where, goal}, watched))};
  lists::Closed body = workspace_.terms.close(goal, trial.variables);
  Claim step;
  step.name = "step";
  step.variables = std::move(body.variables);
  step.where = workspace_.terms.close(where, trial.variables).expr;
  step.body = std::move(body.expr);
  for (std::size_t i = 0; i < trial.variables.size(); ++i) {
    const auto range = std::ranges::find_if(facts, [&](const Fact& fact) {
      const ExprPtr variable = ranged_variable(*fact.formula);
      return variable && alike(*variable, *trial.variables[i]);
    });
    step.variables[i].is_signed = range == facts.end();
    if (range != facts.end()) trial.premises.push_back(range->proof);
  }
  if (!premises.empty()) trial.premises.push_back(conjunction_proof(mapped(premises, &Fact::proof)));

  Development& development = workspace_.development;
  checker::Engines& engines = development.engines();
  const auto is_about_integers = [&](ClaimId fact) { return !engines.needs_lists({Declaration::Kind::Claim, fact}); };
  const bool may_need_facts = !used_directly({where, goal}).empty();
  const std::vector<ClaimId> usable =
      may_need_facts ? filtered(workspace_.facts, is_about_integers) : std::vector<ClaimId>();
  trial.claim = development.add_step(std::move(step), usable);
  engines.add_step(trial.claim, std::nullopt, usable);
  development.budget().spend(1);  // Throws if the whole budget is spent, which a share would hide.
  Budget share = development.budget().share(engines.options().work(milliseconds));
  const auto decide = [&] { return checker::Workshop(engines, std::nullopt).prove_step(trial.claim, share); };
  trial.finding = within_limits(decide).value.value_or(Finding());
  return trial;
}

std::string Steps::proof_from(const Trial& trial) {
  Development& development = workspace_.development;
  const std::string statement = development.proposition(development.module().claims[trial.claim]);
  const std::string theorem = development.once("list step " + statement, [&] {
    if (trial.finding.method != Method::Exhaustion) development.note_finding(trial.claim, trial.finding);
    return development.theorem_of(trial.claim);
  });
  const Exprs arguments = mapped(trial.variables, [&](const ExprPtr& variable) { return restored(variable); });
  return applied(theorem, concatenated(workspace_.texts(arguments), trial.premises));
}

}  // namespace gameproof::lean::summaries
