// Chooses the way to a solution, and what must be solved first.
#include "checker/discover.hpp"

#include "checker/discover_claim.hpp"
#include "checker/discover_coordinates.hpp"
#include "checker/discover_lists.hpp"
#include "checker/discover_periods.hpp"
#include "checker/discover_tables.hpp"
#include "checker/solutions.hpp"
#include "core/connectives.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

bool is_proved(const Discovery& found) { return found.solution && found.solution->finding.verdict == Verdict::Proved; }

/// A fact that gives a term for the value of each position, in the form that discovery gives it.
std::optional<ClaimId> known_values(Engines& engines, GameId game) {
  const discovery::Question question = position_question(engines.module(), game, ValueKind::Grundy);
  const auto asks_for_values = [](const Expr& node) { return value_asked_by(node.op).has_value(); };
  for (const ClaimId fact : engines.facts()) {
    const Claim& claim = engines.module().claims[fact];
    if (claim.body->op != Op::Equal || claim.variables.size() != question.variables.size()) continue;
    const bool is_whole = same(*claim.body->args[0], *question.query) && same(*claim.where, *question.where) &&
                          claim.variables.back().is_signed == question.variables.back().is_signed;
    if (is_whole && !contains(*guess_of(claim), asks_for_values)) return fact;
  }
  return std::nullopt;
}

Discovery discover_heaps(Engines& engines, GameId game, ValueKind kind, Budget& budget) {
  const discovery::Question question = heaps_question(engines.module(), game, kind);
  if (engines.module().games[game].is_misere) return discover_folds(engines, question, budget);
  if (const std::optional<ClaimId> fact = known_values(engines, game)) {
    return discover_sum(engines, question, *fact, budget);
  }
  Discovery values;
  {
    Budget most = budget.share(budget.remaining() / 4 * 3);
    values = discover(engines, game, ValueKind::Grundy, most);
  }
  if (!values.solution)
    return {.reason = "heaps side by side need the Grundy values of one heap, but " + values.reason};
  Discovery found = discover_sum(engines, question, values.solution->id, budget);
  if (is_proved(values)) found.lemmas.push_back(std::move(*values.solution));
  return found;
}

/// Folds go first, since they read better than a formula in the members. But they tell no winner from a draw.
Discovery discover_lists(Engines& engines, const discovery::Question& question, Budget& budget) {
  if (question.kind == ValueKind::Outcome && has_draws(engines.module().games[question.game])) {
    const Discovery refusal = {.reason = "with draws, the rules must fix the length of each list"};
    return discover_by_coordinates(engines, question, budget).value_or(refusal);
  }
  Discovery by_folds = discover_folds(engines, question, budget);
  if (is_proved(by_folds) || question.is_term) return by_folds;
  std::optional<Discovery> by_members = discover_by_coordinates(engines, question, budget);
  const bool is_better = by_members && (is_proved(*by_members) || !by_folds.solution);
  return is_better ? std::move(*by_members) : std::move(by_folds);
}

Discovery discover_by_tables(Engines& engines, const discovery::Question& question, Budget& budget) {
  const GameId game = question.game;
  const Game& rules = engines.module().games[game];
  if (question.kind != ValueKind::Outcome || !splits_heaps(rules))
    return discover_from_tables(engines, question, budget);

  // Who wins a sum of heaps is known only from their Grundy values, or in misère play from the solution of all sums.
  Discovery sums;
  Discovery found = discover_from_tables(engines, question, budget, [&] {
    Budget half = budget.share(budget.remaining() / 2);
    sums = rules.is_misere ? discover_heaps(engines, game, question.kind, half)
                           : discover(engines, game, ValueKind::Grundy, half);
  });
  if (is_proved(sums)) found.lemmas.push_back(std::move(*sums.solution));
  return found;
}

Discovery discover_positions(Engines& engines, const discovery::Question& question, Budget& budget) {
  const Game& rules = engines.module().games[question.game];
  if (has_list(rules.variables)) return discover_lists(engines, question, budget);
  if (std::optional<Discovery> found = discover_by_period(engines, question, Occasion::Early, budget)) return *found;
  const periods::Search* search = engines.periods().search_for(question.game, question.kind);
  if (search != nullptr && budget.is_past_deadline()) {
    if (std::optional<Discovery> guess = last_moment_guess(engines, question, budget)) return *guess;
  }
  if (search == nullptr || !search->has_seen_no_period()) return discover_by_tables(engines, question, budget);

  // The Grundy values of such a game are either periodic or wild, and the search has had the longer tables.
  const bool is_wild = question.kind == ValueKind::Grundy && splits_heaps(rules);
  Budget share = budget.share(is_wild ? work_for(stage::aperiodic_tables, engines.options()) : unlimited_work);
  Discovery found = discover_by_tables(engines, question, share);
  if (!found.solution) found.reason = search->reason();
  return found;
}

/// The proved solutions for the values that a term is built of, or that a plain query rests on.
std::vector<CheckedClaim> solve_parts(Engines& engines, const discovery::Question& question, Budget& budget) {
  std::vector<CheckedClaim> lemmas;
  const Claim asked{static_cast<const Head&>(question), ClaimKind::Theorem, question.query};
  for (const auto& [game, kind] : games_asked_about(engines.module(), asked)) {
    if (!question.is_term && kind == question.kind) continue;
    Budget half = budget.share(budget.remaining() / 2);
    const TraceStep step(half, std::string(facts_of(kind).plural));
    Discovery part = discover(engines, game, kind, half);
    lemmas = concatenated(std::move(lemmas), part.lemmas);
    if (is_proved(part)) lemmas.push_back(std::move(*part.solution));
  }
  return lemmas;
}

/// `term` with each query replaced by the formula that one of the lemmas gives for it. Null if there is none for some.
ExprPtr with_solutions(const Module& module, const ExprPtr& term, const std::vector<CheckedClaim>& lemmas,
                       std::size_t scope) {
  if (!term->bound.empty() || (term->op == Op::Call && !term->args.empty())) return nullptr;
  const Exprs args = mapped(term->args, [&](const ExprPtr& arg) { return with_solutions(module, arg, lemmas, scope); });
  if (is_among(ExprPtr(), args)) return nullptr;
  if (!is_game_query(term->op)) return with_arguments(*term, args);
  for (const CheckedClaim& lemma : lemmas) {
    const Expr& equation = equation_of(module.claims[lemma.id]);
    const Expr& query = *equation.args[0];
    if (query.index != term->index || query.args[0]->op != Op::Tuple || args[0]->op != Op::Tuple) continue;
    const bool is_opposite = term->op == Op::Win && query.op == Op::Lose && !has_draws(module.games[query.index]);
    if (query.op != term->op && !is_opposite) continue;
    const ExprPtr formula = substitute(equation.args[1], args[0]->args, scope);
    return is_opposite ? negation(formula) : formula;
  }
  return nullptr;
}

}  // namespace

const Expr& equation_of(const Claim& solution) {
  return solution.body->op == Op::And ? *solution.body->args[0] : *solution.body;
}

const ExprPtr& guess_of(const Claim& solution) { return equation_of(solution).args[1]; }

Discovery discover(Engines& engines, GameId game, ValueKind kind, Budget& budget, Scope scope) {
  const auto start = Budget::Clock::now();
  Discovery found = scope == Scope::Heaps
                        ? discover_heaps(engines, game, kind, budget)
                        : discover_positions(engines, position_question(engines.module(), game, kind), budget);
  if (found.solution) found.solution->seconds = seconds_since(start);
  return found;
}

Discovery discover_term(Engines& engines, GameId game, const ExprPtr& term, Budget& budget) {
  const auto start = Budget::Clock::now();
  discovery::Question question = term_question(engines.module(), game, term);
  std::vector<CheckedClaim> lemmas = solve_parts(engines, question, budget);
  if (question.is_term) question.derived = with_solutions(engines.module(), term, lemmas, question.variables.size());
  Discovery found = discover_positions(engines, question, budget);
  found.lemmas = concatenated(std::move(lemmas), found.lemmas);
  if (found.solution) found.solution->seconds = seconds_since(start);
  return found;
}

}  // namespace gameproof::checker
