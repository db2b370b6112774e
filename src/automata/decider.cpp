// Chooses the numeration for a claim and turns its automaton into a finding.
//
// A claim is tried in the numeration of the solutions that it can use, or else in base 2. Whatever needs another one
// says so by throwing, and the claim is then tried in that.
#include "automata/decider.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/games/pinning.hpp"
#include "automata/games/play.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

/// The steps that a claim's automaton rests on. Some were taken for earlier claims, inside defs and rules that are
/// kept.
std::shared_ptr<AutomataProof> steps_before(GameSolver& solver, const Inquiry& inquiry) {
  Theory& theory = solver.theory();
  auto proof = std::make_shared<AutomataProof>();
  proof->claim = inquiry.claim;
  proof->numeration = theory.algebra.numeration();
  proof->totals = theory.used_totals;
  std::set<Subject> subjects = inquiry.used;
  const auto note_game = [&](const Expr& node) {
    if (const std::optional<ValueKind> kind = value_asked_by(node.op)) subjects.insert(family_of({node.index, *kind}));
  };
  const Exprs roots = expressions(theory.module, {Declaration::Kind::Claim, inquiry.claim});
  const bool may_use_more = !theory.unfolded.empty() || !theory.restricted.empty() || !theory.stated.empty() ||
                            subjects.size() < solver.solved_families();
  for (const Declaration used : dependencies(theory.module, may_use_more ? roots : Exprs())) {
    for (const ExprPtr& root : expressions(theory.module, used)) for_each_node(*root, note_game);
    if (used.kind != Declaration::Kind::Definition) continue;
    for (const std::shared_ptr<const DefSolution>& solution : theory.stated) {
      if (solution->instance.id != used.index) continue;
      proof->stated_definitions.push_back(solution);
      for (const ClaimId source : solution->sources) {
        if (is_among(source, inquiry.facts)) add_once(proof->facts, source);
      }
    }
    for (const auto* all : {&theory.unfolded, &theory.restricted}) {
      for (auto known = all->lower_bound({used.index}); known != all->end() && known->first.id == used.index; ++known) {
        proof->definitions.push_back({known->first, known->second});
      }
    }
  }
  for (const auto& [game, kind] : std::set(subjects)) {
    if (kind == ValueKind::Remoteness) subjects.insert({game, ValueKind::Outcome});
  }
  for (const Subject& subject : subjects) {
    for (const auto& step : solver.steps_of(subject)) {
      proof->solutions.push_back(step);
      const bool rests_on_sources = step->check.equation == Equation::Closure;
      for (const ClaimId source : step->sources) {
        const bool is_fact = rests_on_sources ? source != inquiry.claim : is_among(source, inquiry.facts);
        if (is_fact) add_once(proof->facts, source);
      }
    }
  }
  for (const ClaimId fact : theory.trusted_facts) {
    if (is_among(fact, inquiry.facts)) add_once(proof->facts, fact);
  }
  std::ranges::sort(proof->facts);
  return proof;
}

/// Builds the set of the claim's failures, and looks for its least member.
Finding seek_failure(Theory& theory, Inquiry& inquiry, EmptinessCheck& check) {
  Algebra& algebra = theory.algebra;
  const Claim& claim = theory.module.claims[inquiry.claim];
  Compiler compiler(theory, inquiry.holds_powers);
  compiler.set_memo(&inquiry.memo);
  compiler.scope().allow_held_constants();
  Environment environment;
  check.variables = compiler.declare(claim.variables, {claim.where, claim.body}, environment);
  Scope::Guard guard(compiler.scope(), check.variables.domain());
  const Dfa range = algebra.both(check.variables.domain(), compiler.truth(*claim.where, environment));
  guard.assume(range);
  const Dfa holds = algebra.either(algebra.negation(range), compiler.truth(*claim.body, environment));
  check.failures = algebra.negation(algebra.where(holds, yes));
  check.held_constants = compiler.scope().held_constants();

  TraceStep step(algebra.budget(), "search the claim's failures");
  const auto witness = check.variables.smallest(check.failures, check.held_constants, algebra, theory.atoms);
  step.set_result(witness ? "found one" : "there are none");
  if (!witness) return {.verdict = Verdict::Proved, .method = Method::Automata};
  Values tracks = witness->track_values;
  tracks.resize(compiler.scope().track_count());
  for (const auto& [track, value] : check.held_constants) tracks[track] = value;
  return {.verdict = algebra.run(holds, tracks) == undefined ? Verdict::Undefined : Verdict::Refuted,
          .method = Method::Automata,
          .counterexample = check.variables.gather(witness->track_values, algebra.budget()),
          .is_smallest = witness->is_smallest};
}

Finding judge(GameSolver& solver, Inquiry& inquiry) {
  Finding finding;
  EmptinessCheck check;
  Theory& theory = solver.theory();
  check.largest_automaton =
      theory.algebra.largest_automaton_in([&] { finding = seek_failure(theory, inquiry, check); });
  const std::shared_ptr<AutomataProof> proof = steps_before(solver, inquiry);
  proof->conclusion = std::move(check);
  finding.lemmas = proof->facts;
  if (finding.verdict == Verdict::Proved) finding.proof = proof;
  return finding;
}

/// The evaluator will try the claim at the arguments, if they can stand for its variables.
void explain(const BrokenDef& broken, const Claim& claim, const Module& module, Finding& refused) {
  refused.reason = fmt::format(
      "the solution stated for `{}` breaks the def's equation at {}; that need not be a counterexample, as the fault "
      "may lie at other arguments",
      module.definitions[broken.id].name, to_string(broken.arguments));
  refused.limit.reset();
  const bool is_natural = std::ranges::all_of(broken.arguments, [](const Integer& n) { return n >= 0; });
  if (is_natural && broken.arguments.size() == claim.variables.size()) refused.counterexample = broken.arguments;
}

}  // namespace

struct Decider::State {
  const Module& module;
  Oracle& hints;
  std::vector<std::unique_ptr<GameSolver>> solvers;  // One for each numeration that was tried.
  std::optional<Breach> breach;
  Bracketing* bracketing = nullptr;  // For the length of a call.
  std::vector<Total> totals;
  std::map<std::pair<const GameSolver*, GameId>, MoveFinder> move_finders;

  /// The same engine for a copy of the module in which some givens are numbers.
  struct Pinned {
    PinnedModule copy;
    std::unique_ptr<State> state;
  };
  std::map<Pins, Pinned> pinned;

  GameSolver& solver(Numeration numeration) {
    for (const std::unique_ptr<GameSolver>& known : solvers) {
      if (known->theory().algebra.numeration() == numeration) return *known;
    }
    return *solvers.emplace_back(std::make_unique<GameSolver>(module, numeration, hints));
  }

  /// The solver that knows most about the game; null if none has solved it.
  GameSolver* solver_of(GameId game) const {
    GameSolver* best = nullptr;
    for (const std::unique_ptr<GameSolver>& known : solvers) {
      const Solution* solution = known->solution(game);
      if (solution == nullptr) continue;
      if (best == nullptr || (solution->values && !best->solution(game)->values)) best = known.get();
    }
    return best;
  }

  /// The one that has solved these values, or else the outcomes that they rest on. Null if there is none.
  GameSolver* solver_of(GameId game, ValueKind kind) const {
    for (const std::unique_ptr<GameSolver>& known : solvers) {
      if (known->solved_optimum(game, kind) != nullptr) return known.get();
    }
    return is_optimum(kind) && kind != ValueKind::Remoteness ? nullptr : solver_of(game);
  }

  /// One try. What it fails for goes into `refused`, and the numerations that it asks for into `numerations`.
  std::optional<Finding> attempt(Numeration numeration, Inquiry inquiry, Budget& budget, Finding& refused,
                                 std::vector<Numeration>& numerations) {
    const bool was_breached = breach.has_value();
    GameSolver& chosen = solver(numeration);
    const BudgetLoan loan = chosen.theory().algebra.borrow(budget);
    const Override pursued = chosen.pursue(inquiry);
    chosen.theory().used_totals.clear();
    chosen.theory().trusted_facts.clear();
    TraceStep step(budget, "in " + describe(numeration) + (inquiry.holds_powers ? "" : ", with exponents as numbers"));
    try {
      Finding finding = judge(chosen, inquiry);
      step.set_result(to_string(finding.verdict));
      totals = concatenated(std::move(totals), chosen.theory().used_totals);
      return finding;
    } catch (const Unsupported& refusal) {
      step.set_result(refusal.what());
      const std::optional<Numeration>& other = refusal.wanted;
      const bool is_retried = other && !is_among(*other, numerations);
      if (other) inquiry.wanted.insert(inquiry.wanted.begin(), *other);
      if (!is_retried && !was_breached && (inquiry.holds_powers || refused.reason.empty())) {
        refused.reason = refusal.what();
        refused.limit = refusal.limit;
      }
      if (inquiry.broken_def && !is_retried)
        explain(*inquiry.broken_def, module.claims[inquiry.claim], module, refused);
    }
    for (const Numeration wanted : inquiry.wanted) add_once(numerations, wanted);
    return std::nullopt;
  }

  Finding decide(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
    std::vector<Numeration> numerations;
    for (const auto& [game, kind] : solver(binary).mentioned(claim)) {
      if (GameSolver* known = solver_of(game, kind)) add_once(numerations, known->theory().algebra.numeration());
    }
    const bool uses_a_solution = !numerations.empty();
    for (const std::unique_ptr<GameSolver>& known : solvers) {
      if (known->has_solved_a_def_of(claim)) add_once(numerations, known->theory().algebra.numeration());
    }
    if (numerations.empty()) numerations.push_back(binary);
    Finding refused;
    for (std::size_t i = 0; i < numerations.size(); ++i) {
      for (const bool holds_powers : {true, false}) {
        // An exponent that is also used otherwise may yet be bounded.
        if (!std::exchange(solver(numerations[i]).theory().has_held_a_power, false) && !holds_powers) break;
        const Inquiry inquiry = {
            .claim = claim, .facts = facts, .breach = breach, .holds_powers = holds_powers, .bracketing = bracketing};
        if (std::optional<Finding> finding = attempt(numerations[i], inquiry, budget, refused, numerations)) {
          breach.reset();
          return std::move(*finding);
        }
      }
    }
    if (!breach && uses_a_solution && numerations.size() > 1) {
      refused.reason += fmt::format(" (a game that it speaks of is solved in {}, which does not mix with {})",
                                    describe(numerations[0]), describe(numerations[1]));
    }
    if (breach && breach->is_of_the_claims_variables) refused.counterexample = breach->position;
    return refused;
  }

  State& state_for(const Pins& pins, Budget& budget) {
    Pinned& known = pinned[pins];
    known.copy.catch_up(module, pins, budget);
    if (!known.state) known.state = std::make_unique<State>(State{known.copy.module(), hints});
    return *known.state;
  }

  /// One case for each value of the givens that have few. Empty unless that settles the claim.
  std::optional<Finding> decide_by_cases(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
    Theory& theory = solver(binary).theory();
    const BudgetLoan loan = theory.algebra.borrow(budget);
    const std::vector<Pins> cases = pins_of(claim, theory);
    if (cases.empty()) return std::nullopt;
    const std::vector<ClaimId> usable = filtered(facts, [&](ClaimId fact) { return may_be_pinned(module, fact); });
    auto proof = std::make_shared<AutomataProof>();
    proof->claim = claim;
    std::optional<Finding> failure;
    bool is_each_settled = true;
    for (const Pins& pins : cases) {
      GivenCase item = case_of(pins, module.claims[claim]);
      const TraceStep step(budget, "with " + gameproof::describe(item.givens, item.values));
      State& inner = state_for(pins, budget);
      inner.breach.reset();
      const Override same_leave(inner.bracketing, bracketing);
      const Finding finding = inner.decide(claim, usable, budget);
      totals = concatenated(std::move(totals), std::exchange(inner.totals, {}));
      if (finding.verdict == Verdict::Proved) {
        item.proof = std::static_pointer_cast<const AutomataProof>(finding.proof);
        proof->cases.push_back(std::move(item));
        for (const ClaimId fact : finding.lemmas) add_once(proof->facts, fact);
      } else if (!has_counterexample(finding.verdict)) {
        is_each_settled = false;
        if (!breach) breach = inner.breach;
      } else {
        is_each_settled = is_each_settled && finding.is_smallest;
        if (!failure || comes_before(finding.counterexample, failure->counterexample)) failure = finding;
      }
    }
    if (failure) {
      failure->is_smallest = is_each_settled;
      return failure;
    }
    if (!is_each_settled) return std::nullopt;
    std::ranges::sort(proof->facts);
    return Finding{.verdict = Verdict::Proved, .method = Method::Automata, .lemmas = proof->facts, .proof = proof};
  }

  Finding settle(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
    // The equations here would read misère heaps by the Sprague-Grundy rule, which is false of them.
    if (needs_lists(module, {Declaration::Kind::Claim, claim})) {
      return {.reason = "lists, and several heaps in misère play, are outside the logic of automata"};
    }
    Finding finding = decide(claim, facts, budget);
    if (finding.verdict != Verdict::Unknown || module.claims[claim].givens.empty()) return finding;
    std::optional<Finding> by_cases = decide_by_cases(claim, facts, budget);
    if (by_cases) breach.reset();
    return std::move(by_cases).value_or(std::move(finding));
  }

  /// What `use` makes of a solved game, with its work charged to `budget`. Empty if the game is not solved.
  template <typename Use>
  auto with_solution(GameId game, Budget& budget, const Use& use) {
    GameSolver* known = solver_of(game);
    if (known == nullptr) return std::invoke_result_t<Use, Rules&, const Solution&>();
    const BudgetLoan loan = known->theory().algebra.borrow(budget);
    return use(known->rules(game), *known->solution(game));
  }

  std::optional<Integer> optimum(GameId game, ValueKind kind, const Values& position, Budget& budget) const {
    GameSolver* known = solver_of(game, kind);
    const SolvedOptimum* solved = known == nullptr ? nullptr : known->solved_optimum(game, kind);
    if (solved == nullptr) return std::nullopt;
    const BudgetLoan loan = known->theory().algebra.borrow(budget);
    const std::optional<Values> tracks = position_tracks(known->rules(game), position);
    return tracks ? std::optional(optimum_at(known->rules(game), solved->values, *tracks)) : std::nullopt;
  }
};

Decider::Decider(const Module& module, Oracle& hints) : state_(std::make_unique<State>(State{module, hints})) {}
Decider::~Decider() = default;

Finding Decider::decide(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
  state_->breach.reset();
  Bracketing bracketing;
  const Override leave(state_->bracketing, allows_brackets_ ? &bracketing : nullptr);
  try {
    Finding finding = state_->settle(claim, facts, budget);
    if (allows_brackets_ && finding.verdict == Verdict::Unknown) finding.reason = bracketing.failure;
    return finding;
  } catch (const LimitReached& limit) {
    return {.reason = limit.what(), .limit = limit.limit()};
  } catch (const std::bad_alloc&) {
    return {.reason = "the automata ran out of memory", .limit = Limit::Memory};
  }
}

bool Decider::may_bracket(ClaimId claim) {
  for (const auto& [game, kind] : state_->solver(binary).mentioned(claim)) {
    if (is_optimum(kind) || state_->module.games[game].allows_endless_play) continue;
    for (const std::unique_ptr<GameSolver>& solver : state_->solvers) {
      if (solver->has_moves_outside_logic(game)) return true;
    }
  }
  return false;
}

std::optional<Values> Decider::broken_position() const {
  return state_->breach ? std::optional(state_->breach->position) : std::nullopt;
}

const std::vector<Total>& Decider::totals() const { return state_->totals; }

bool Decider::is_solved(GameId game) const { return state_->solver_of(game) != nullptr; }

std::optional<GameId> Decider::broken_game() const {
  return state_->breach ? std::optional(state_->breach->game) : std::nullopt;
}

std::optional<Integer> Decider::value(GameId game, ValueKind kind, const Values& position) {
  Budget budget;
  return value(game, kind, position, budget);
}

std::optional<Integer> Decider::value(GameId game, ValueKind kind, const Values& position, Budget& budget) {
  if (is_optimum(kind)) return state_->optimum(game, kind, position, budget);
  return state_->with_solution(game, budget, [&](Rules& rules, const Solution& solution) -> std::optional<Integer> {
    const std::optional<Values> tracks = position_tracks(rules, position);
    if (!tracks) return std::nullopt;
    if (kind == ValueKind::Grundy) return grundy_at(rules, solution, *tracks);
    return gameproof::value_of(outcome_of(rules, solution, *tracks));
  });
}

std::optional<MoveList> Decider::winning_moves(GameId game, const Values& position, std::size_t most, Budget& budget) {
  return state_->with_solution(game, budget, [&](Rules& rules, const Solution& solution) {
    GameSolver* solver = state_->solver_of(game);
    Bracket* bracket = solver->last_bracket(game);
    if (most == 1 && bracket == nullptr) {
      std::optional<Option> move = state_->move_finders[{solver, game}].find(rules, solution, position);
      if (move) return std::optional(MoveList{.moves = {std::move(*move)}});
    }
    const std::optional<Values> tracks = position_tracks(rules, position);
    if (!tracks) return std::optional<MoveList>();
    return bracket != nullptr ? winning_moves_at(*bracket, solution, *tracks, most)
                              : winning_moves_at(rules, solution, *tracks, most);
  });
}

std::optional<DigitAutomaton> Decider::losing_automaton(GameId game, std::size_t most_states, Budget& budget) {
  return state_->with_solution(
      game, budget, [&](Rules& rules, const Solution& solution) { return written_out(rules, solution, most_states); });
}

}  // namespace gameproof::automata
