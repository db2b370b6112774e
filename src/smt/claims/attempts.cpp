#include "smt/claims/attempts.hpp"

#include <algorithm>

#include "smt/instantiation/hints.hpp"
#include "smt/instantiation/periods.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

Problem with_hints(Problem problem, const Workspace& workspace) {
  problem.hints = workspace.hints;
  return problem;
}

bool is_about_one_position(const Universal& fact) {
  return std::ranges::all_of(fact.patterns, [&](Term pattern) { return asks_the_same(pattern, fact.patterns[0]); });
}

/// Empty unless some fact would be used in a way that the problem does not use it.
std::optional<Problem> with_triggers(Theory& theory, const Statement& statement, Problem problem) {
  const auto is_triggered = [&](const Universal& fact) { return has_further_triggers(theory, fact, problem.goal); };
  const auto is_matched = [&](const Universal& fact) { return !fact.patterns.empty() || is_triggered(fact); };
  const std::vector<Universal> facts =
      concatenated(filtered(statement.facts, is_triggered), filtered(statement.facts_on_rules, is_matched));
  if (facts.empty()) return std::nullopt;
  for (const Universal& fact : facts) {
    if (std::ranges::count(problem.universals, fact.fact, &Universal::fact) == 0) problem.universals.push_back(fact);
  }
  problem.name += ", with the lemmas on its terms";
  problem.has_triggers = true;
  return problem;
}

/// Empty unless the claim or a fact divides by a term in the givens.
std::optional<Problem> with_periods(const Statement& statement, Problem problem) {
  problem.givens = first_few(statement.constants, statement.claim.givens.size());
  const auto is_period = [&](Term term) { return is_division_by(term, problem.givens); };
  const auto is_remainder = [](Term term) { return is_call(term, Symbol::Remainder); };
  const auto has_remainder = [&](const Universal& fact) { return has_subterm(fact.statement, is_remainder); };
  if (problem.givens.empty()) return std::nullopt;
  if (!has_subterm(problem.goal, is_period) && std::ranges::none_of(problem.universals, has_remainder))
    return std::nullopt;
  problem.name += ", by periods";
  return problem;
}

}  // namespace

Attempt::Attempt(Workspace& workspace, Problem problem, Induction by)
    : loop(workspace, with_hints(std::move(problem), workspace)), induction(std::move(by)) {}

std::list<Attempt> plan_attempts(Workspace& workspace, const Statement& statement,
                                 const std::vector<Induction>& options, const Symmetries& symmetries) {
  std::list<Attempt> attempts;
  const auto add = [&](std::vector<Universal> facts, const Induction& by) {
    const char* note = facts.size() < statement.facts.size() ? " without the lemmas on several positions" : "";
    if (!by.measure.empty()) facts.push_back(by.hypothesis);
    Problem problem = {by.name + note, statement.constants, statement.is_false, facts, symmetries.exchanges};
    attempts.emplace_back(workspace, std::move(problem), by);
  };
  // Facts that relate several positions breed instances, and can drown a proof that does not need them.
  const auto simple = filtered(statement.facts, [&](const Universal& fact) {
    return is_about_one_position(fact) || is_named(workspace.hints, fact);
  });
  add(simple, options[0]);
  if (std::optional<Problem> triggered = with_triggers(workspace.theory, statement, attempts.front().loop.problem())) {
    attempts.emplace_front(workspace, std::move(*triggered), options[0]);
  }
  if (std::optional<Problem> lean = with_periods(statement, attempts.back().loop.problem())) {
    attempts.emplace_front(workspace, std::move(*lean), options[0]);
  }
  // The last moves seldom need a hypothesis, and its instances make the queries harder.
  if (!options[0].measure.empty() && asks_about_last_moves(statement.is_false)) {
    add(simple, {.name = "the last moves"});
    attempts.splice(attempts.begin(), attempts, std::prev(attempts.end()));
  }
  if (simple.size() < statement.facts.size()) add(statement.facts, options[0]);
  for (std::size_t i = 1; i < options.size(); ++i) add(statement.facts, options[i]);
  return attempts;
}

}  // namespace gameproof::smt
