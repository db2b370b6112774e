// Guess and check: a candidate is read from the claims, completed, and kept if it obeys the game's equation.
#include "automata/games/game_solver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/logic/unknowns.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

/// The latest facts about a game are the likeliest to state its solution.
constexpr std::size_t most_facts = 48;
constexpr std::size_t most_games_in_one_inquiry = 32;

Equation equation_of_outcomes(const Game& game) {
  if (has_draws(game)) return Equation::Draws;
  if (has_named_endings(game)) return Equation::NamedEndings;
  return game.is_misere ? Equation::MiserePlay : Equation::NormalPlay;
}

std::vector<Statement> with_sources(const std::vector<Statement>& bodies) {
  return filtered(bodies, [](const Statement& stated) { return !stated.sources.empty(); });
}

}  // namespace

std::string describe_position(const Game& game, const Values& position) {
  if (game.players.empty()) return to_string(position);
  std::vector<std::string> parts = mapped(position, [](const Integer& value) { return value.to_string(); });
  parts[mover_slot(game)] = game.players.at(position[mover_slot(game)].small());
  return "(" + joined(parts) + ")";
}

Rules& GameSolver::rules(GameId game) {
  std::unique_ptr<Rules>& known = rules_[game];
  if (!known) known = std::make_unique<Rules>(theory_, game);
  return *known;
}

const Solution* GameSolver::solution(GameId game) const {
  const auto known = solutions_.find(game);
  return known == solutions_.end() ? nullptr : &known->second;
}

SolutionSteps GameSolver::steps_of(Subject subject) const {
  if (const SolvedOptimum* known = solved_optimum(subject.first, subject.second)) return {known->step};
  const Solution* known = is_optimum(subject.second) ? nullptr : solution(subject.first);
  return known == nullptr ? SolutionSteps() : known->steps;
}

Unanswered GameSolver::unsolved(Subject subject, std::string_view what) const {
  const auto failure = inquiry_->failures.find(family_of(subject));
  if (failure != inquiry_->failures.end()) return failure->second;
  const std::string& name = theory_.module.games[subject.first].name;
  return Unanswered(fmt::format("neither it nor an earlier claim gives all the {} of `{}`", what, name));
}

Outcomes GameSolver::outcomes(GameId game) {
  if (const std::optional<Outcomes> proved = proved_outcomes(game)) return *proved;
  const Subject subject = {game, ValueKind::Outcome};
  if (solution(game) == nullptr) {
    const bool has_values = is_mentioned(game, ValueKind::Grundy);
    const bool splits = splits_heaps(theory_.module.games[game]);
    if (!splits) solve(game, ValueKind::Outcome, has_values);
    if (solution(game) == nullptr && (splits || has_values)) solve(game, ValueKind::Grundy, false);
    const char* const sought = has_draws(theory_.module.games[game]) ? "outcomes" : "losing positions";
    if (solution(game) == nullptr) throw unsolved(subject, splits ? "Grundy values" : sought);
  }
  inquiry_->used.insert(subject);
  return solution(game)->outcomes;
}

Linear GameSolver::grundy(GameId game, const Linears& position, Scope& scope) {
  if (const std::optional<Function> proved = proved_values(game)) return proved->at(position, scope);
  const Subject subject = {game, ValueKind::Grundy};
  const Solution* known = solution(game);
  if (known == nullptr && !splits_heaps(theory_.module.games[game])) solve(game, ValueKind::Outcome, true);
  if (known == nullptr || !known->values || known->values->cap) solve(game, ValueKind::Grundy, false);
  known = solution(game);
  if (known == nullptr || !known->values) throw unsolved(subject, "Grundy values");
  inquiry_->used.insert(family_of(subject));
  const GrundyValues values = *known->values;
  if (!values.cap) return decoded(values.coding, {values.function.at(position, scope)}, scope);
  const auto reduced = [this, subject, values, position, &scope](Reduction reduction) {
    if (reduction.kind != Reduction::Kind::Cap || reduction.size > values.cap) throw unsolved(subject, "Grundy values");
    return values.function.at(position, scope);
  };
  return scope.counted({.name = "a Grundy value", .reduced = reduced});
}

std::vector<ClaimId> GameSolver::relevant_facts(Subject subject) {
  std::vector<ClaimId> found;
  for (std::size_t later = inquiry_->facts.size(); later > 0; --later) {
    const ClaimId fact = inquiry_->facts[later - 1];
    theory_.algebra.budget().spend(50);
    if (!mentioned(fact).contains(family_of(subject))) continue;
    if (found.size() == most_facts) {
      const std::string& name = theory_.module.games[subject.first].name;
      note_failure(subject, Unsupported(fmt::format("neither it nor the last {} claims about `{}` give its whole "
                                                    "solution, and automata read no more than those",
                                                    most_facts, name)));
      break;
    }
    found.insert(found.begin(), fact);
  }
  return found;
}

bool GameSolver::is_mentioned(GameId game, ValueKind kind) {
  const std::vector<ClaimId> claims = concatenated(relevant_facts({game, kind}), {inquiry_->claim});
  return std::ranges::any_of(claims, [&](ClaimId claim) { return mentioned(claim).contains({game, kind}); });
}

StatementReader GameSolver::reader_for(GameId game, ValueKind kind, Coding coding) {
  return {rules(game), {game, kind}, coding, solution(game) != nullptr, inquiry_->holds_powers};
}

Statement GameSolver::read_facts(StatementReader& reader) {
  Algebra& algebra = theory_.algebra;
  const Subject subject = reader.subject();
  Statement proved = reader.nothing();
  for (const ClaimId fact : relevant_facts(subject)) {
    // One costly fact must not stand in the way of the others.
    Memo memo;
    const auto read = [&] { proved = together(proved, reader.read(fact, memo), algebra); };
    if (algebra.attempt(algebra.budget().remaining() / 3, read)) continue;
    const std::string& name = theory_.module.claims[fact].name;
    note_failure(subject, out_of_work(fmt::format("`{}` could not be made into an automaton", name)));
  }
  for (const Unsupported& refusal : reader.refusals()) {
    if (refusal.wanted) inquiry_->wanted.push_back(*refusal.wanted);
  }
  if (reader.is_cut_short())
    note_failure(subject, Unsupported("a claim that may state the solution has more clauses than automata read"));
  proved.is_direct = false;
  return proved;
}

/// The facts together with the claim; then, in case the claim is false, the facts alone.
std::vector<Statement> GameSolver::gather(StatementReader& reader) {
  Algebra& algebra = theory_.algebra;
  const TraceStep step(algebra.budget(), "read the claims");
  const Statement own = reader.read(inquiry_->claim, inquiry_->memo);
  const std::vector<Unsupported> own_refusals = reader.refusals();
  for (const Unsupported& refusal : own_refusals) {
    if (refusal.wanted) throw Unsupported(refusal);
  }
  const Statement proved = read_facts(reader);
  if (!own_refusals.empty() && proved.sources.empty()) throw Unsupported(own_refusals[0]);
  if (own.sources.empty()) return {proved};
  if (proved.sources.empty()) return {own};
  return {together(proved, own, algebra), proved};
}

void GameSolver::solve(GameId game, ValueKind kind, bool needs_a_statement) {
  const Game& stated = theory_.module.games[game];
  if (kind == ValueKind::Grundy && (stated.is_misere || !admits_sums(stated))) return;
  const Isolation isolation(theory_);
  TraceStep step(theory_.algebra.budget(), fmt::format("solve the {} of `{}`", facts_of(kind).plural, stated.name));
  const Work before = theory_.algebra.budget().spent();
  if (!prepare_moves(game, kind)) return;  // Rules outside the logic are refused before any other effort is spent.
  if (inquiry_->tried.size() >= 2 * most_games_in_one_inquiry) {
    return note_failure({game, kind}, Unsupported("it rests on more unsolved games than automata solve for one claim"));
  }
  if (!inquiry_->tried.emplace(game, kind).second) return;

  const std::set<Subject> tried_before = inquiry_->tried;
  bool is_solved = false;
  if (is_optimum(kind)) {
    is_solved = solve_optimum(game, kind, before);
  } else if (stated.allows_endless_play) {
    is_solved = solve_endless(game);
  } else if (kind == ValueKind::Grundy) {
    is_solved = solve_grundy_values(game, before);
  } else {
    is_solved = solve_outcomes(game, needs_a_statement, before);
  }
  step.set_result(is_solved ? "solved" : "not solved");
  if (!is_solved) return;
  // Other values of the game, which the claims asked for on the way, may be stated in terms of these.
  std::erase_if(inquiry_->tried, [&](Subject other) { return other.first == game && !tried_before.contains(other); });
}

bool GameSolver::solve_outcomes(GameId game, bool needs_a_statement, Work before) {
  StatementReader reader = reader_for(game, ValueKind::Outcome, Coding::Natural);
  const std::vector<Statement> gathered = gather(reader);
  const bool is_bracketed = has_moves_outside_logic(game);
  const std::vector<Statement> bodies = needs_a_statement || is_bracketed ? with_sources(gathered) : gathered;
  if (try_statements(reader.subject(), bodies, before, std::bind_front(&GameSolver::try_outcomes, this, game)))
    return true;
  return !is_bracketed && solve_by_parity(game, gathered, before);
}

/// The values are held as powers only if some statement of them could not be read otherwise.
bool GameSolver::solve_grundy_values(GameId game, Work before) {
  const auto try_reading = [&](StatementReader& reader, Coding coding) {
    std::vector<Statement> bodies = gather(reader);
    if (has_moves_outside_logic(game) || coding == Coding::Power) bodies = with_sources(bodies);
    const Attempt attempt = std::bind_front(&GameSolver::try_grundy_values, this, game, coding);
    return try_statements(reader.subject(), bodies, before, attempt);
  };
  StatementReader plain = reader_for(game, ValueKind::Grundy, Coding::Natural);
  const auto solves_by_powers = [&] {
    if (plain.refusals().empty() || !has_powers(theory_.algebra.numeration())) return false;
    if (splits_heaps(rules(game).game()) || has_moves_outside_logic(game)) return false;
    StatementReader reader = reader_for(game, ValueKind::Grundy, Coding::Power);
    return if_expressible([&] { return try_reading(reader, Coding::Power); }).value_or(false);
  };
  bool is_solved = false;
  try {
    is_solved = try_reading(plain, Coding::Natural);
  } catch (const Unsupported& refusal) {
    if (refusal.wanted) throw;
    if (solves_by_powers()) return true;
    if (!inquiry_->breach) throw;
    return false;
  }
  return (is_solved && !solution(game)->values->cap) || solves_by_powers() || is_solved;
}

bool GameSolver::try_statements(Subject subject, const std::vector<Statement>& bodies, Work before,
                                const Attempt& attempt) {
  const GameId game = subject.first;
  const Work reading = theory_.algebra.budget().spent() - before;
  for (const Statement& stated : bodies) {
    for (const bool tries_symmetry : {true, false}) {
      Completion completion(rules(game), game, hints_, tries_symmetry, reading);
      if (attempt(stated, completion)) return true;
      if (const std::optional<Values>& gap = completion.unfilled_gap()) {
        theory_.algebra.budget().check();
        note_failure(subject,
                     out_of_work(fmt::format("the solution stated for `{}` leaves out {}, which could not be evaluated",
                                             rules(game).game().name, describe_position(rules(game).game(), *gap))));
      }
      if (!completion.used_symmetry()) break;
    }
  }
  return false;
}

/// Empty if there are faults, of which the least is noted.
std::optional<EquationCheck> GameSolver::check_equation(Subject subject, Equation equation, const Statement& stated,
                                                        const std::function<Dfa()>& find_faults) {
  const GameId game = subject.first;
  TraceStep step(theory_.algebra.budget(), "check the equation");
  Dfa faults;
  const std::size_t largest = theory_.algebra.largest_automaton_in([&] { faults = find_faults(); });
  const auto fault = coordinates(game).smallest(faults, {}, theory_.algebra, theory_.atoms);
  if (!fault) {
    step.set_result("holds; the largest automaton has " + counted(largest, "state"));
    return EquationCheck{equation, positions(game), rules(game).steps().size(), largest};
  }
  const Values position = coordinates(game).gather(fault->track_values, theory_.algebra.budget());
  const std::string place = describe_position(rules(game).game(), position);
  step.set_result("broken at " + place);
  if (!inquiry_->breach) {
    inquiry_->breach = {game, position, stated.is_direct};
    inquiry_->failures.erase(family_of(subject));  // This says more than any cap that was met on the way.
  }
  note_failure(subject,
               Unsupported(fmt::format("the solution stated for `{}` breaks the game's equation at {}; that need "
                                       "not be a counterexample, as the fault may lie at another position",
                                       rules(game).game().name, place)));
  return std::nullopt;
}

void GameSolver::keep_outcomes(GameId game, const Outcomes& found, const Statement& stated, const Filling& filling,
                               const EquationCheck& check) {
  SolutionStep step = {game,         ValueKind::Outcome,   coordinates(game), stated.sources, filling,
                       found.losing, found.losing->size(), std::nullopt,      check};
  if (has_draws(rules(game).game())) {
    step.drawing = found.drawing;
    const auto outcome = [](Output loses, Output draws) { return loses + 2 * draws; };
    step.states = theory_.algebra.combine(found.losing, found.drawing, outcome)->size();
  }
  solutions_[game].outcomes = found;
  solutions_[game].add(std::move(step));
}

bool GameSolver::try_outcomes(GameId game, const Statement& stated, Completion& completion) {
  const std::optional<Outcomes> found = completion.outcomes(stated.exclusions);
  if (!found) return false;
  const Subject subject = {game, ValueKind::Outcome};
  const Equation equation = equation_of_outcomes(rules(game).game());
  const auto check =
      has_moves_outside_logic(game)
          ? check_bracketed(subject, equation, [&](Bracket& games) { return outcome_faults(games, *found); })
          : check_equation(subject, equation, stated, [&] { return outcome_faults(rules(game), *found); });
  if (check) keep_outcomes(game, *found, stated, completion.filling(), *check);
  return check.has_value();
}

bool GameSolver::try_grundy_values(GameId game, Coding coding, const Statement& stated, Completion& completion) {
  Algebra& algebra = theory_.algebra;
  Dfa losing = solution(game) != nullptr ? solution(game)->outcomes.losing : nullptr;
  const std::optional<GrundyValues> values = completion.values(
      stated.exclusions, coding, losing, coding == Coding::Natural && !splits_heaps(rules(game).game()));
  if (!values) return false;
  const Subject subject = {game, ValueKind::Grundy};
  const Equation equation = Equation::LeastMissingValue;
  const auto check =
      has_moves_outside_logic(game)
          ? check_bracketed(subject, equation, [&](Bracket& games) { return grundy_faults(games, *values); })
          : check_equation(subject, equation, stated, [&] { return grundy_faults(rules(game), *values); });
  if (!check) return false;
  const Track value = rules(game).value_track();
  const Function& grundy = values->function;
  losing = algebra.exists({value}, {grundy.graph, theory_.atoms.track_equals(value, code_of_zero(coding))});
  Solution& solved = solutions_[game];
  solved.outcomes = {losing, algebra.truth(false)};
  if (solved.values && values->cap && solved.values->cap >= values->cap) return false;
  solved.values = values;
  const std::size_t states = (grundy.table && coding == Coding::Natural ? grundy.table->dfa : grundy.graph)->size();
  solved.add({game, ValueKind::Grundy, coordinates(game), stated.sources, completion.filling(), grundy.graph, states,
              values->cap, *check, nullptr, coding});
  return true;
}

}  // namespace gameproof::automata
