// Each part gets a brief evaluation first. A position is then read from a proved solution, as `solve` reads it. A
// quantifier becomes a claim, so its answer is cross-checked like any verdict.
#include "checker/evaluation_oracle.hpp"

#include <fmt/core.h>

#include "checker/period_finder.hpp"
#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

using evaluator::Quantified;

// Sizes of ranges, and of positions.
constexpr int few = 10'000;
constexpr int many = 10'000'000;
constexpr std::int64_t hopeless = 10'000'000'000;

Claim claim_over(const Expr& quantifier, ExprPtr body) {
  const Head head = {.name = fmt::format("the {}", operator_of(quantifier.op).name),
                     .variables = quantifier.bound,
                     .where = quantifier.args[0]};
  return {head, ClaimKind::Theorem, std::move(body)};
}

}  // namespace

Claim claim_without_witness(const Expr& quantifier) {
  return claim_over(quantifier, quantifier.op == Op::Forall ? quantifier.args[1] : negation(quantifier.args[1]));
}

std::optional<Integer> EvaluationOracle::value(GameId game, ValueKind kind, const Values& position) {
  if (std::optional<Integer> known = value_by_facts(game, kind, position)) return known;
  if (unsolved_.contains({game, kind})) return std::nullopt;
  if (std::optional<Integer> found = search(stage::first_search, game, kind, position)) return found;
  if (std::optional<Integer> learnt = learn_value(game, kind, position)) return learnt;
  unsolved_.emplace(game, kind);
  failure_ =
      fmt::format("no proved solution gives the {} of `{}`", facts_of(kind).plural, engines_.module().games[game].name);
  return std::nullopt;
}

std::optional<Integer> EvaluationOracle::value_by_facts(GameId game, ValueKind kind, const Values& position) {
  if (engines_.facts().empty() && !engines_.decider().is_solved(game)) return std::nullopt;
  if (std::exchange(known_facts_, engines_.facts().size()) != known_facts_ || !facts_)
    facts_.emplace(engines_, budget_);
  std::optional<Integer> known = facts_->value(game, kind, position);
  if (!known) return std::nullopt;
  const std::optional<FactOracle::Instance> stated = facts_->instance(game, kind, position);
  const std::optional<ClaimId> basis = stated ? stated->claim : lessons(game, kind).latest();
  if (basis) add_once(means_.claims, *basis);
  return known;
}

std::optional<Integer> EvaluationOracle::search(const Stage& stage, GameId game, ValueKind kind,
                                                const Values& position) {
  return run_stage(stage, engines_.options(), budget_,
                   [&](Budget& share) { return engines_.evaluator().value(game, kind, position, share); });
}

Lessons& EvaluationOracle::lessons(GameId game, ValueKind kind) {
  return lessons_.try_emplace({game, kind}, engines_, scheduler_, game, kind).first->second;
}

std::optional<Integer> EvaluationOracle::learn_value(GameId game, ValueKind kind, const Values& position) {
  const bool is_one = position.size() == engines_.module().games[game].variables.size();
  const Scope scope = is_one ? Scope::Position : Scope::Heaps;
  if (kind == ValueKind::Remoteness) lessons(game, ValueKind::Outcome).learn_quickly(scope, budget_);
  Lessons& source = lessons(game, kind);
  std::optional<Integer> found;
  while (!found && source.learn_quickly(scope, budget_)) found = value_by_facts(game, kind, position);
  if (!found && source.learn_partial_claims(budget_)) found = value_by_facts(game, kind, position);
  if (!found && magnitude(position) <= many) found = search(stage::long_search, game, kind, position);
  while (!found && source.learn_at_length(budget_)) found = value_by_facts(game, kind, position);
  return found;
}

std::optional<Quantified> EvaluationOracle::quantify(const ExprPtr& quantifier, const Values& outer) {
  if (quantifier->op == Op::Collect || unproved_.contains(quantifier)) return std::nullopt;
  const std::optional<Integer> size = size_of_range(engines_, *quantifier, outer, budget_);
  const auto is_within = [&](const Integer& most) { return size && *size <= most; };
  if (!too_slow_.contains(quantifier)) {
    if (auto found = evaluate(is_within(many) ? stage::first_evaluation : stage::glance, quantifier, outer))
      return found;
    if (is_within(many)) too_slow_.insert(quantifier);
  }
  if (is_within(few)) return std::nullopt;  // The time goes into its parts, about which the evaluator will ask.

  const ExprPtr term = closed(quantifier, outer);
  if (auto proved = term->type == Type::Truth ? decide(term) : add_up(term)) return proved;
  unproved_.insert(quantifier);
  if (auto found = evaluate(is_within(hopeless) ? stage::long_evaluation : stage::second_sweep, quantifier, outer))
    return found;
  if (is_within(hopeless)) return std::nullopt;
  throw LimitReached(Limit::Size, size ? "its range is too wide to go through" : "its range has no known end");
}

/// One that is undefined is left to the walk, which tells why.
std::optional<Quantified> EvaluationOracle::evaluate(const Stage& stage, const ExprPtr& quantifier,
                                                     const Values& outer) {
  Budget share = budget_.share(work_for(stage, engines_.options()));
  const auto value = within_limits([&] { return engines_.evaluator().evaluate(quantifier, outer, share); }).value;
  return value && *value ? std::optional(Quantified{*value}) : std::nullopt;
}

/// Its value is the one counterexample to `total != term`.
std::optional<Quantified> EvaluationOracle::add_up(const ExprPtr& term) {
  const Head head = {.name = fmt::format("the {}", operator_of(term->op).name), .variables = {{"total", true}}};
  const ExprPtr differs = make(Op::NotEqual, {make_variable(0, "total"), deepen(term, 0, 1)});
  const TraceStep step(budget_, head.name);
  ClaimCheck check(engines_, engines_.module().add(Claim{head, ClaimKind::Fallacy, differs}));
  scheduler_.ask_automata_with_solutions(check, budget_);
  const Finding finding = check.evidence().decision();
  std::optional<Quantified> found;
  if (finding.verdict == Verdict::Refuted) found = {finding.counterexample[0]};
  if (finding.verdict == Verdict::Undefined) found = TotalsOracle(engines_, budget_).quantify(term, {});
  if (found) {
    note(finding);
    return found;
  }
  // The search for a solution may have proved a period that is too long for an automaton.
  const auto by_periods = [&](Budget& share) {
    return periods::total_of(engines_.module(), engines_.evaluator(), *term, engines_.periods().known(), share);
  };
  if (const auto total =
          run_stage(stage::periodicity, engines_.options(), budget_, by_periods).value_or(std::nullopt)) {
    add_once(means_.methods, Method::Periodicity);
    return Quantified{total};
  }
  failure_ = fmt::format("{} was not worked out: {}", head.name,
                         finding.verdict == Verdict::Undefined ? "the automata find it undefined" : finding.reason);
  return std::nullopt;
}

std::optional<Quantified> EvaluationOracle::decide(const ExprPtr& term) {
  const auto check = [&](Claim claim) {
    const TraceStep step(budget_, claim.name);
    return scheduler_.check(engines_.module().add(std::move(claim)), budget_).finding;
  };
  const Finding first = check(claim_without_witness(*term));
  // A witness decides only if the body is defined at all other values too.
  const bool has_witness = first.verdict == Verdict::Refuted;
  const ExprPtr& body = term->args[1];
  const Finding last =
      has_witness ? check(claim_over(*term, make(Op::If, {body, make_truth(true), make_truth(true)}))) : first;
  if (last.verdict == Verdict::Undefined) return Quantified{.undefined_at = last.counterexample};
  if (last.verdict != Verdict::Proved) {
    const std::string_view name = operator_of(term->op).name;
    failure_ = has_witness
                   ? fmt::format("the {} has the witness {}, but is not known to be defined at all other values", name,
                                 describe(term->bound, first.counterexample))
                   : fmt::format("the {} was not decided: {}", name, last.reason);
    if (!has_witness && last.range) failure_ += fmt::format("; there is no witness up to {}", last.range->to_string());
    return std::nullopt;
  }
  note(first);
  if (has_witness) witnesses_[term] = first.counterexample;
  return Quantified{has_witness == (term->op == Op::Exists) ? 1 : 0};
}

void EvaluationOracle::note(const Finding& finding) {
  if (finding.method != Method::Exhaustion) add_once(means_.methods, finding.method);
  for (const ClaimId lemma : finding.lemmas) add_once(means_.claims, lemma);
}

std::optional<Values> EvaluationOracle::witness_of(const ExprPtr& quantifier) const {
  const auto known = witnesses_.find(quantifier);
  return known == witnesses_.end() ? std::nullopt : std::optional(known->second);
}

std::string EvaluationOracle::explain(const LimitReached& stop) const {
  if (failure_.empty() || failure_.find(stop.what()) != std::string::npos)
    return failure_.empty() ? stop.what() : failure_;
  return fmt::format("{}; evaluator: {}", failure_, stop.what());
}

}  // namespace gameproof::checker
