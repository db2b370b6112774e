// Guess and check: a candidate is read from the claims, completed, and kept if it obeys the game's equation.
#include "automata/games/game_solver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

/// The latest facts about a game are the likeliest to state its solution.
constexpr std::size_t most_facts = 48;
constexpr std::size_t most_games_in_one_inquiry = 32;

Statement together(Statement first, const Statement& second, Algebra& algebra) {
  for (std::size_t i = 0; i < first.exclusions.size(); ++i) {
    first.exclusions[i] = algebra.either(first.exclusions[i], second.exclusions[i]);
  }
  first.sources.insert(first.sources.end(), second.sources.begin(), second.sources.end());
  first.is_direct = second.is_direct;
  return first;
}

}  // namespace

Rules& GameSolver::rules(GameId game) {
  std::unique_ptr<Rules>& known = rules_[game];
  if (!known) known = std::make_unique<Rules>(theory_, game);
  return *known;
}

const Solution* GameSolver::solution(GameId game) const {
  const auto known = solutions_.find(game);
  return known == solutions_.end() ? nullptr : &known->second;
}

Unanswered GameSolver::unsolved(GameId game, const char* what) const {
  const auto failure = inquiry_->failures.find(game);
  if (failure != inquiry_->failures.end()) return failure->second;
  return Unanswered(
      fmt::format("neither it nor an earlier claim gives all the {} of `{}`", what, theory_.module.games[game].name));
}

Dfa GameSolver::losing(GameId game) {
  if (solution(game) == nullptr) {
    std::vector<ClaimId> claims = relevant_facts(game);
    claims.push_back(inquiry_->claim);
    const bool has_values =
        std::ranges::any_of(claims, [&](ClaimId claim) { return mentioned(claim).values.contains(game); });
    const bool splits = splits_heaps(theory_.module.games[game]);
    if (!splits) solve(game, ValueKind::Outcome, has_values);
    if (solution(game) == nullptr && (splits || has_values)) solve(game, ValueKind::Grundy, false);
    if (solution(game) == nullptr) throw unsolved(game, splits ? "Grundy values" : "losing positions");
  }
  inquiry_->used.insert(game);
  return solution(game)->losing;
}

Linear GameSolver::grundy(GameId game, const Linears& position, Scope& scope) {
  const Solution* known = solution(game);
  if (known == nullptr && !splits_heaps(theory_.module.games[game])) solve(game, ValueKind::Outcome, true);
  if (known == nullptr || !known->values || known->values->cap) solve(game, ValueKind::Grundy, false);
  known = solution(game);
  if (known == nullptr || !known->values) throw unsolved(game, "Grundy values");
  inquiry_->used.insert(game);
  const GrundyValues values = *known->values;
  if (!values.cap) return values.function.at(position, scope);
  const auto reduced = [this, game, values, position, &scope](Reduction reduction) {
    if (reduction.kind != Reduction::Kind::Cap || reduction.size > values.cap) throw unsolved(game, "Grundy values");
    return values.function.at(position, scope);
  };
  return scope.counted({.name = "a Grundy value", .reduced = reduced});
}

std::vector<ClaimId> GameSolver::relevant_facts(GameId game) {
  std::vector<ClaimId> found;
  for (std::size_t later = inquiry_->facts.size(); later > 0; --later) {
    const ClaimId fact = inquiry_->facts[later - 1];
    theory_.algebra.budget().spend(50);
    if (!mentioned(fact).outcomes.contains(game)) continue;
    if (found.size() == most_facts) {
      const std::string& name = theory_.module.games[game].name;
      note_failure(game, Unsupported(fmt::format("neither it nor the last {} claims about `{}` give its whole "
                                                 "solution, and automata read no more than those",
                                                 most_facts, name)));
      break;
    }
    found.insert(found.begin(), fact);
  }
  return found;
}

/// The facts together with the claim; then, in case the claim is false, the facts alone.
std::vector<Statement> GameSolver::gather(GameId game, ValueKind kind) {
  Algebra& algebra = theory_.algebra;
  const TraceStep step(algebra.budget(), "read the claims");
  StatementReader reader(rules(game), game, kind, solution(game) != nullptr, inquiry_->holds_powers);
  const Statement own = reader.read(inquiry_->claim, inquiry_->memo);
  const std::vector<Unsupported> own_refusals = reader.refusals();
  for (const Unsupported& refusal : own_refusals) {
    if (refusal.wanted) throw Unsupported(refusal);
  }
  Statement proved = reader.nothing();
  for (const ClaimId fact : relevant_facts(game)) {
    // One costly fact must not stand in the way of the others.
    Memo memo;
    const auto read = [&] { proved = together(proved, reader.read(fact, memo), algebra); };
    if (algebra.attempt(algebra.budget().remaining() / 3, read)) continue;
    const std::string& name = theory_.module.claims[fact].name;
    note_failure(game, out_of_work(fmt::format("`{}` could not be made into an automaton", name)));
  }
  for (const Unsupported& refusal : reader.refusals()) {
    if (refusal.wanted) inquiry_->wanted.push_back(*refusal.wanted);
  }
  if (reader.is_cut_short())
    note_failure(game, Unsupported("a claim that may state the solution has more clauses than automata read"));
  if (!own_refusals.empty() && proved.sources.empty()) throw Unsupported(own_refusals[0]);
  proved.is_direct = false;
  if (own.sources.empty()) return {proved};
  if (proved.sources.empty()) return {own};
  return {together(proved, own, algebra), proved};
}

void GameSolver::solve(GameId game, ValueKind kind, bool needs_a_statement) {
  if (kind == ValueKind::Grundy && theory_.module.games[game].is_misere) return;
  // A game may be asked about from inside a recursive def. Nothing that is kept may rest on a guess about that def.
  const Override no_calls(theory_.open_call, nullptr);
  const Override no_guesses(theory_.is_guessing, false);
  TraceStep step(theory_.algebra.budget(),
                 fmt::format("solve the {} of `{}`", facts_of(kind).plural, theory_.module.games[game].name));
  const Work before = theory_.algebra.budget().spent();
  rules(game).steps();  // Rules outside the logic are refused before any other effort is spent.
  if (inquiry_->tried.size() >= 2 * most_games_in_one_inquiry) {
    return note_failure(game, Unsupported("it rests on more unsolved games than automata solve for one claim"));
  }
  if (!inquiry_->tried.emplace(game, kind).second) return;

  const std::vector<Statement> bodies = gather(game, kind);
  const Work reading = theory_.algebra.budget().spent() - before;
  for (const Statement& stated : bodies) {
    if (needs_a_statement && stated.sources.empty()) break;
    for (const bool tries_symmetry : {true, false}) {
      Completion completion(rules(game), game, hints_, tries_symmetry, reading);
      if (try_candidate(game, kind, stated, completion)) return step.set_result("solved");
      if (const std::optional<Values>& gap = completion.unfilled_gap()) {
        theory_.algebra.budget().check();
        note_failure(game,
                     out_of_work(fmt::format("the solution stated for `{}` leaves out {}, which could not be evaluated",
                                             rules(game).game().name, to_string(*gap))));
      }
      if (!completion.used_symmetry()) break;
    }
  }
  step.set_result("not solved");
}

bool GameSolver::try_candidate(GameId game, ValueKind kind, const Statement& stated, Completion& completion) {
  switch (kind) {
    case ValueKind::Outcome: return try_outcomes(game, stated, completion);
    case GAMEPROOF_OPTIMA: break;
    case ValueKind::Grundy: return try_grundy_values(game, stated, completion);
  }
  return false;
}

/// Empty if there are faults, of which the least is noted.
std::optional<EquationCheck> GameSolver::check_equation(GameId game, Equation equation, const Statement& stated,
                                                        const std::function<Dfa()>& find_faults) {
  TraceStep step(theory_.algebra.budget(), "check the equation");
  Dfa faults;
  const std::size_t largest = theory_.algebra.largest_automaton_in([&] { faults = find_faults(); });
  const auto fault = coordinates(game).smallest(faults, {}, theory_.algebra, theory_.atoms);
  if (!fault) {
    step.set_result("holds; the largest automaton has " + counted(largest, "state"));
    return EquationCheck{equation, positions(game), rules(game).steps().size(), largest};
  }
  const Values position = coordinates(game).gather(fault->track_values, theory_.algebra.budget());
  step.set_result("broken at " + to_string(position));
  if (!inquiry_->breach) {
    inquiry_->breach = {game, position, stated.is_direct};
    inquiry_->failures.erase(game);  // This says more than any cap that was met on the way.
  }
  note_failure(game, Unsupported(fmt::format("the solution stated for `{}` breaks the game's equation at {}; that need "
                                             "not be a counterexample, as the fault may lie at another position",
                                             rules(game).game().name, to_string(position))));
  return std::nullopt;
}

bool GameSolver::try_outcomes(GameId game, const Statement& stated, Completion& completion) {
  const Dfa losing = completion.losing(stated.exclusions);
  if (!losing) return false;
  const Equation equation = rules(game).game().is_misere ? Equation::MiserePlay : Equation::NormalPlay;
  const auto check = check_equation(game, equation, stated, [&] { return outcome_faults(rules(game), losing); });
  if (!check) return false;
  solutions_[game].losing = losing;
  solutions_[game].add({game, ValueKind::Outcome, coordinates(game), stated.sources, completion.filling(), losing,
                        losing->size(), std::nullopt, *check});
  return true;
}

bool GameSolver::try_grundy_values(GameId game, const Statement& stated, Completion& completion) {
  Algebra& algebra = theory_.algebra;
  Dfa losing = solution(game) != nullptr ? solution(game)->losing : nullptr;
  const std::optional<GrundyValues> values =
      completion.values(stated.exclusions, losing, !splits_heaps(rules(game).game()));
  if (!values) return false;
  const auto check =
      check_equation(game, Equation::LeastMissingValue, stated, [&] { return grundy_faults(rules(game), *values); });
  if (!check) return false;
  const Track value = rules(game).value_track();
  const Function& grundy = values->function;
  losing = algebra.exists({value}, {grundy.graph, theory_.atoms.track_equals(value, 0)});
  Solution& solved = solutions_[game];
  solved.losing = losing;
  if (solved.values && values->cap && solved.values->cap >= values->cap) return false;
  solved.values = values;
  const std::size_t states = (grundy.table ? grundy.table->dfa : grundy.graph)->size();
  solved.add({game, ValueKind::Grundy, coordinates(game), stated.sources, completion.filling(), grundy.graph, states,
              values->cap, *check});
  return true;
}

}  // namespace gameproof::automata
