// A claim is transferred along a link: its queries become those of the link's other side. That is often in the logic of
// the automata, though the game is not. Z3 then needs only to match the link and the transferred claim with the first.
#include "checker/generalise.hpp"

#include <algorithm>

#include "checker/discover_claim.hpp"
#include "checker/solutions.hpp"
#include "checker/windows.hpp"
#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "discovery/reduced_games.hpp"

namespace gameproof::checker {
namespace {

bool is_proved(const Discovery& found) { return found.solution && found.solution->finding.verdict == Verdict::Proved; }

bool is_answered_by(const Link& link, const Expr& node) {
  const std::optional<ValueKind> kind = value_asked_by(node.op);
  if (!kind || node.index != link.game || node.args[0]->op != Op::Tuple || node.op == Op::Draw) return false;
  return kind == link.kind || (kind == ValueKind::Outcome && link.kind == ValueKind::Grundy);
}

/// `expr`, which stands in a scope of this size, with the link's value for each query that it answers.
ExprPtr transferred(const ExprPtr& expr, const Link& link, std::size_t scope) {
  if (expr->args.empty()) return expr;
  const std::size_t inner = scope + expr->bound.size();
  const Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return transferred(arg, link, inner); });
  if (!is_answered_by(link, *expr)) return with_arguments(*expr, args);
  ExprPtr value = discovery::simplified(substitute(link.value, args[0]->args, scope));
  if (expr->type == Type::Integer) return value;
  if (link.kind == ValueKind::Grundy) value = make(Op::Equal, {value, make_number(0)});
  return expr->op == Op::Lose ? value : negation(value);
}

/// A claim, and the variables of the one that it was made from, as terms in its own.
struct Variant {
  Claim claim;
  Exprs origin;
  Exprs arguments;  // The other way round.
};

Variant unchanged(const Claim& claim) {
  return {claim, make_variables(claim.variables), make_variables(claim.variables)};
}

/// Where a claim asks about variables of its own in the term's coordinates, it is taken along the section only.
/// If it speaks of them through the term alone, then that loses nothing, and leaves no product or quotient.
Variant along_section(const Claim& claim, const Link& link) {
  const Expr* query = nullptr;
  for_each_node(*claim.body, [&](const Expr& node) {
    if (query == nullptr && is_answered_by(link, node)) query = &node;
  });
  if (query == nullptr || !link.deciding) return unchanged(claim);
  const discovery::DecidingTerm& deciding = *link.deciding;
  std::map<std::size_t, ExprPtr> replaced;
  for (std::size_t axis = 0; axis < deciding.section.size(); ++axis) {
    if (is_among(axis, deciding.kept)) continue;
    const Expr& coordinate = *query->args[0]->args[axis];
    const bool is_own = coordinate.op == Op::Variable && coordinate.index < claim.variables.size();
    if (!is_own || !replaced.emplace(coordinate.index, deciding.section[axis]).second) return unchanged(claim);
  }

  Variant variant = {claim, Exprs(claim.variables.size())};
  std::vector<Variable>& variables = variant.claim.variables;
  variables.clear();
  variant.claim.givens.clear();
  for (std::size_t slot = 0; slot < claim.variables.size(); ++slot) {
    if (replaced.contains(slot)) continue;
    variant.origin[slot] = make_reference(variables.size(), claim.variables[slot]);
    variant.arguments.push_back(make_reference(slot, claim.variables[slot]));
    variables.push_back(claim.variables[slot]);
    if (slot < claim.givens.size()) variant.claim.givens.push_back(claim.givens[slot]);
  }
  for (const auto& [slot, coordinate] : replaced) {
    if (coordinate->op == Op::Number) {
      variant.origin[slot] = coordinate;
      continue;
    }
    const ExprPtr term = make_reference(variables.size(), claim.variables[slot]);
    variant.arguments.push_back(substitute(deciding.term, query->args[0]->args, claim.variables.size()));
    variables.push_back({.name = claim.variables[slot].name});
    variant.origin[slot] = substitute(coordinate, Exprs(deciding.kept.size() + 1, term), variables.size());
  }
  variant.claim.where = discovery::simplified(substitute(claim.where, variant.origin, variables.size()));
  variant.claim.body = discovery::simplified(substitute(claim.body, variant.origin, variables.size()));
  return variant;
}

/// Whether a def or game is passed a given that the claim does not have as one.
bool has_lost_a_given(const Module& module, const Claim& claim) {
  const auto is_lost = [&](DefinitionId given) { return !is_among(given, claim.givens); };
  const auto needs_lost = [&](Declaration used) { return std::ranges::any_of(module.head(used).givens, is_lost); };
  return std::ranges::any_of(used_directly({claim.where, claim.body}), needs_lost);
}

}  // namespace

const std::optional<Link>& Generaliser::link_for(Subject subject, Budget& budget) {
  Attempt& attempt = attempts_[subject];
  if (!attempt.link && attempt.offered < budget.remaining() / 2 && may_have_link(engines_, subject.first)) {
    attempt.offered = budget.remaining();
    attempt.link = find_link(engines_, subject.first, subject.second, lemmas_, budget);
  }
  return attempt.link;
}

std::optional<Discovery> Generaliser::discover_once(Subject subject, Budget& budget) {
  Work& offered = discovery_work_[subject];
  if (offered >= budget.remaining() / 2) return std::nullopt;
  offered = budget.remaining();
  Budget half = budget.share(budget.remaining() / 2);
  Discovery found = discover(engines_, subject.first, subject.second, half);
  lemmas_.insert(lemmas_.end(), found.lemmas.begin(), found.lemmas.end());
  if (found.recurrence) lemmas_.push_back(*found.recurrence);
  if (!is_proved(found)) return std::nullopt;
  offered = unlimited_work;
  lemmas_.push_back(*found.solution);
  return found;
}

bool Generaliser::transfer(ClaimCheck& check, Budget& budget) {
  Module& module = engines_.module();
  for (const Subject& subject : games_asked_about(module, check.claim())) {
    const std::optional<Link>& link = link_for(subject, budget);
    if (!link) continue;
    Variant variant = along_section(check.claim(), *link);
    Claim& claim = variant.claim;
    const ExprPtr before = claim.body;
    claim.name = unused_name(module, claim.name + "_reduced");
    claim.documentation.clear();
    claim.kind = ClaimKind::Lemma;
    claim.hints = {};
    claim.where = transferred(claim.where, *link, claim.variables.size());
    claim.body = transferred(claim.body, *link, claim.variables.size());
    if (same(*claim.body, *before) || has_lost_a_given(module, claim)) return true;

    const TraceStep step(budget, claim.name);
    ClaimCheck simpler(engines_, module.add(std::move(claim)));
    settle(simpler, budget);
    if (simpler.evidence().is_proved()) {
      engines_.add_fact(simpler.id(), budget);
      lemmas_.push_back(simpler.verdict(budget));
      module.claims[check.id()].hints.lemmas.push_back({simpler.id(), variant.arguments});
    } else if (const std::optional<Values> failure = simpler.evidence().counterexample()) {
      const auto at_failure = [&](const ExprPtr& term) {
        return engines_.evaluator().evaluate(term, *failure, budget).value_or(0);
      };
      const Values values = mapped(variant.origin, at_failure);
      if (std::ranges::equal(values, check.claim().variables, [](const Integer& value, const Variable& variable) {
            return value >= 0 || variable.is_signed;
          })) {
        check.suggest(values);
      }
    }
    return true;
  }
  return false;
}

/// All that may decide a transferred claim. It may be about a reduced game, which nothing has tried to solve yet.
void Generaliser::settle(ClaimCheck& check, Budget& budget) {
  const auto is_open = [&] { return !check.evidence().is_settled() && !check.evidence().counterexample(); };
  const auto ask_provers = [&] {
    if (is_open()) check.run(stage::guess_automata, budget);
    if (is_open()) check.run(stage::guess_quick_smt, budget);
  };
  check.run(stage::guess_cross_check, budget);
  ask_provers();
  if (is_open() && transfer(check, budget)) ask_provers();
  for (const Subject& subject : games_asked_about(engines_.module(), check.claim())) {
    const bool is_guessed = !engines_.module().is_declared({Declaration::Kind::Game, subject.first});
    if (is_open() && is_guessed && discover_once(subject, budget)) ask_provers();
  }
}

void Generaliser::try_windows(ClaimCheck& check, Budget& budget) {
  if (check.evidence().is_settled() || check.evidence().counterexample()) return;
  if (check.needs_lists() || !check.may_prove(budget)) return;
  for (const Subject& subject : games_asked_about(engines_.module(), check.claim())) {
    if (subject.second != ValueKind::Grundy || !may_have_link(engines_, subject.first)) continue;
    bool has_recurrence = false;
    {
      StageRun run(stage::generalisation, engines_.options(), budget, check.claim().kind);
      Work& offered = window_work_[subject.first];
      if (offered >= run.budget.remaining() / 2) continue;
      offered = run.budget.remaining();
      within_limits([&] { has_recurrence = prove_window_recurrence(engines_, subject.first, lemmas_, run.budget); });
      if (has_recurrence) offered = unlimited_work;
    }
    if (has_recurrence) check.run(stage::quick_smt, budget);
  }
}

void Generaliser::help(ClaimCheck& check, Budget& budget) {
  if (check.evidence().is_settled() || check.evidence().counterexample()) return;
  if (check.needs_lists() || !check.may_prove(budget)) return;
  const auto may_help = [&](const Subject& subject) { return may_have_link(engines_, subject.first); };
  if (std::ranges::none_of(games_asked_about(engines_.module(), check.claim()), may_help)) return;
  bool has_link = false;
  {
    StageRun run(stage::generalisation, engines_.options(), budget, check.claim().kind);
    within_limits([&] { has_link = transfer(check, run.budget); });
  }
  if (has_link) check.run(stage::quick_smt, budget);
}

std::optional<Discovery> Generaliser::solve(GameId game, ValueKind kind, Budget& budget) {
  Module& module = engines_.module();
  const std::optional<Link>& link = link_for({game, kind}, budget);
  if (!link) return std::nullopt;
  if (link->value->op == Op::Call) {
    Discovery found = {.solution = *std::ranges::find(lemmas_, link->claim, &CheckedClaim::id),
                       .answer = {link->value}};
    std::erase_if(lemmas_, [&](const CheckedClaim& lemma) { return lemma.id == link->claim; });
    return found;
  }
  std::optional<Discovery> simpler = solve(link->value->index, kind, budget);
  if (simpler) lemmas_.push_back(*simpler->solution);
  if (!simpler) simpler = discover_once({link->value->index, kind}, budget);
  if (!simpler || !is_true(*simpler->answer.domain)) return std::nullopt;

  const discovery::Question question = position_question(module, game, kind);
  const discovery::Answer answer = {
      substitute(simpler->answer.value, link->value->args[0]->args, question.variables.size())};
  ClaimCheck check(engines_, state(module, question, answer));
  check.run(stage::guess_long_smt, budget);
  if (!check.evidence().is_proved()) return std::nullopt;
  Budget closing = budget.untimed(unlimited_work);
  return Discovery{.solution = accept_guess(engines_, check, closing, budget), .answer = answer};
}

}  // namespace gameproof::checker
