// This only chooses how far to unfold. The instances are those of any other attempt.
#include "smt/claims/unfolding.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "smt/terms/intervals.hpp"
#include "smt/theory/residues.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t longest_play = 200;
constexpr std::size_t most_played_calls = 1500;
constexpr int most_played_cases = 64;
constexpr std::size_t shortest_run = 4;

bool is_ground_call(Term term) { return is_user_call(term) && is_ground(term); }

/// The same goal, with a case for each value of those arguments of its calls that have only a few.
Term with_small_variables_fixed(const Statement& statement) {
  Term goal = statement.is_false;
  const Terms calls = subterms(goal, is_ground_call);
  Bounds bounds;
  narrow(statement.constants, statement.is_admitted, bounds);
  Integer count = 1;
  for (const Term constant : statement.constants) {
    const Interval range = bounds[constant];
    const std::optional<Integer> size = range.size();
    const auto has_constant = [&](Term call) { return has_subterm(call, [&](Term term) { return term == constant; }); };
    if (!size || *size * count > most_played_cases || std::ranges::none_of(calls, has_constant)) continue;
    count *= *size;
    Terms cases;
    for (Integer value = range.low.value_or(0); range.holds(value); value += 1) {
      cases.push_back(eq(constant, value) && substitute(goal, {constant}, {goal->store->number(value)}));
    }
    goal = goal->store->any(cases);
  }
  return goal;
}

/// The call with only those coordinates that are numbers. Nothing if it has none.
std::optional<Term> known_part(const Module& module, Term user_call) {
  const Terms coordinates = coordinates_of(module, declaration_of(user_call->function), user_call->args);
  if (std::ranges::none_of(coordinates, is_number)) return std::nullopt;
  const Term unknown = user_call->store->truth(false);
  const Terms known =
      mapped(coordinates, [&](Term coordinate) { return is_number(coordinate) ? coordinate : unknown; });
  return user_call->store->intern({.kind = Kind::Apply, .function = user_call->function, .args = known});
}

/// The level at which the equations bring no new call. Nothing if a line of play keeps its numbers, or comes back to
/// them.
std::optional<std::size_t> last_level(Theory& theory, Term goal) {
  struct Visit {
    Term call;
    Terms line;  // The known parts of the calls that led to it, and its own.
  };
  std::vector<Visit> visits;
  TermSet seen;
  const auto visit_calls = [&](Term formula, const Terms& line) {
    for (const Term call : subterms(formula, is_user_call)) {
      if (!seen.insert(call).second) continue;
      const std::optional<Term> known = is_ground(call) ? known_part(theory.module(), call) : std::nullopt;
      if (!known || is_among(*known, line)) return false;
      visits.push_back({call, concatenated(line, {*known})});
    }
    return line.size() < longest_play && visits.size() <= most_played_calls;
  };
  if (!visit_calls(goal, {}) || visits.empty()) return std::nullopt;
  for (std::size_t next = 0; next < visits.size();) {
    const Visit visit = visits[next++];
    if (!visit_calls(theory.equation(visit.call, 0), visit.line)) return std::nullopt;
  }
  return visits.back().line.size();
}

bool has_few_patterns(const Universal& universal) { return universal.patterns.size() < shortest_run; }

/// The calls in the formula, and those in the cases of its quantifiers over runs.
Terms calls_with_runs(Term formula) {
  Terms calls = subterms(formula, is_ground_call);
  for (const Term quantifier : filtered(subterms(formula, is_exists), is_ground)) {
    for (const Term value : first_few(run_of(quantifier).values, shortest_run)) {
      calls = concatenated(calls, subterms(substitute(quantifier[0], quantifier->bound, {value}), is_ground_call));
    }
  }
  return filtered(calls, [](Term call) { return call->has_constants; });
}

}  // namespace

std::optional<Unfolding> plan_short_play(Theory& theory, const Statement& statement) {
  if (statement.constants.empty() || !has_subterm(statement.is_false, is_ground_call)) return std::nullopt;
  const auto plan = [&]() -> std::optional<Unfolding> {
    const Term goal = with_small_variables_fixed(statement);
    const std::optional<std::size_t> level = last_level(theory, goal);
    if (!level || *level <= 1) return std::nullopt;
    return Unfolding{{"play to the end", statement.constants, goal}, {*level}};
  };
  return within_share(theory.store().budget_slot(), theory.budget().remaining() / 6, plan).value_or(std::nullopt);
}

std::optional<Unfolding> plan_residue_cases(Theory& theory, const Statement& statement, const Induction& by) {
  const Terms calls = first_few(calls_with_runs(statement.is_false), shortest_run);
  if (std::ranges::none_of(calls, [&](Term call) { return divides_arguments(theory, call); })) return std::nullopt;
  Problem problem = {"cases of remainders", statement.constants, by_residues(statement.is_false),
                     filtered(statement.facts, has_few_patterns)};
  if (!by.measure.empty()) {
    problem.name = by.name + ", in " + problem.name;
    problem.universals.push_back(by.hypothesis);
  }
  problem.is_by_residues = true;
  if (by.measure.empty()) return Unfolding{std::move(problem), {4, 6, 9}};
  return Unfolding{std::move(problem), {1, 2, 4}};
}

Extent extent_of_run(Term formula) {
  const Terms calls = calls_with_runs(formula);
  const auto is_in_line = [&](Term call) {
    const auto is_near = [](Term a, Term b) { return is_number(a - b); };
    return call->function == calls[0]->function && std::ranges::equal(call->args, calls[0]->args, is_near);
  };
  if (calls.size() < shortest_run || !std::ranges::all_of(calls, is_in_line)) return Extent::None;
  const auto is_open = [](Term term) { return is_exists(term) && is_ground(term) && !run_of(term).is_whole; };
  return has_subterm(formula, is_open) ? Extent::Open : Extent::Fixed;
}

Conclusion run_at_levels(Workspace& workspace, InstantiationLoop& loop, const std::vector<std::size_t>& levels,
                         Work work) {
  const auto run = [&] {
    loop.skip_level();
    for (const std::size_t level : levels) {
      while (loop.grounding().level() + 1 < level) loop.skip_level();
      const Conclusion conclusion = loop.advance();
      if (conclusion != Conclusion::Open || loop.is_exhausted()) return conclusion;
    }
    return Conclusion::Open;
  };
  const std::optional<Conclusion> conclusion = within_share(workspace.theory.store().budget_slot(), work, run);
  if (!conclusion) workspace.is_short_of_work = true;
  return conclusion.value_or(Conclusion::Open);
}

}  // namespace gameproof::smt
