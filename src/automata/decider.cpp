// Chooses the numeration for a claim and turns its automaton into a finding.
//
// A claim is tried in the numeration of the solutions that it can use, or else in base 2. Whatever needs another one
// says so by throwing, and the claim is then tried in that.
#include "automata/decider.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/games/play.hpp"
#include "core/printed_proof.hpp"

namespace gameproof::automata {
namespace {

void add_proof_notes(Finding& finding, GameSolver& solver, const Inquiry& inquiry) {
  const Module& module = solver.theory().module;
  Algebra& algebra = solver.theory().algebra;
  const auto proof = std::make_shared<PrintedProof>();
  finding.proof = proof;
  proof->steps.push_back({0, fmt::format("Numbers are read digit by digit in {}.", describe(algebra.numeration()))});
  std::set<ClaimId> sources;
  for (const GameId game : inquiry.used) {
    const Solution& solution = *solver.solution(game);
    proof->steps.push_back({0, fmt::format("The game `{}` is solved by an automaton.", module.games[game].name)});
    proof->steps.insert(proof->steps.end(), solution.outline.begin(), solution.outline.end());
    sources.insert(solution.sources.begin(), solution.sources.end());
  }
  for (const ClaimId source : sources) {
    if (std::ranges::find(inquiry.facts, source) != inquiry.facts.end()) finding.lemmas.push_back(source);
  }
  proof->steps.push_back({0, "The automaton of the values at which the claim is false or undefined accepts nothing."});
  if (const std::size_t peak = algebra.take_peak(); peak > 1) {
    proof->steps.push_back({1, fmt::format("The largest automaton on the way has {} states.", peak)});
  }
}

Finding judge(GameSolver& solver, Inquiry& inquiry) {
  Theory& theory = solver.theory();
  Algebra& algebra = theory.algebra;
  const Claim& claim = theory.module.claims[inquiry.claim];
  algebra.take_peak();
  Compiler compiler(theory, inquiry.holds_powers);
  compiler.set_memo(&inquiry.memo);
  compiler.scope().allow_held_constants();
  Environment environment;
  const Signature variables = compiler.declare(claim.variables, {claim.where, claim.body}, environment);
  Scope::Guard guard(compiler.scope());
  guard.assume(variables.domain());
  const Dfa range = algebra.both(variables.domain(), compiler.truth(*claim.where, environment));
  guard.assume(range);
  const Dfa holds = algebra.either(algebra.negation(range), compiler.truth(*claim.body, environment));

  Finding finding = {.verdict = Verdict::Proved, .method = Method::Automata};
  const Assignment& held = compiler.scope().held_constants();
  const auto witness = variables.smallest(algebra.negation(algebra.where(holds, yes)), held, algebra, theory.atoms);
  add_proof_notes(finding, solver, inquiry);
  if (!witness) return finding;
  finding.proof = no_proof();
  Values tracks = witness->track_values;
  tracks.resize(compiler.scope().track_count());
  for (const auto& [track, value] : held) tracks[track] = value;
  finding.verdict = algebra.run(holds, tracks) == undefined ? Verdict::Undefined : Verdict::Refuted;
  finding.counterexample = variables.gather(witness->track_values, algebra.budget());
  finding.is_smallest = witness->is_smallest;
  return finding;
}

}  // namespace

struct Decider::State {
  const Module& module;
  Oracle& hints;
  std::vector<std::unique_ptr<GameSolver>> solvers;  // One for each numeration that was tried.
  std::optional<Breach> breach;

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

  /// One try. What it fails for goes into `refused`, and the numerations that it asks for into `numerations`.
  std::optional<Finding> attempt(Numeration numeration, Inquiry inquiry, Budget& budget, Finding& refused,
                                 std::vector<Numeration>& numerations) {
    GameSolver& chosen = solver(numeration);
    const BudgetLoan loan = chosen.theory().algebra.borrow(budget);
    chosen.set_inquiry(&inquiry);
    try {
      return judge(chosen, inquiry);
    } catch (const Unsupported& refusal) {
      const std::optional<Numeration>& other = refusal.wanted();
      const bool is_retried = other && std::ranges::find(numerations, *other) == numerations.end();
      if (other) inquiry.wanted.insert(inquiry.wanted.begin(), *other);
      if (!is_retried && !breach && (inquiry.holds_powers || refused.reason.empty())) {
        refused.reason = refusal.what();
        refused.limit = refusal.limit;
      }
    }
    if (inquiry.breach && !breach) {
      breach = inquiry.breach;
      if (breach->is_of_the_claims_variables) refused.counterexample = breach->position;
    }
    for (const Numeration wanted : inquiry.wanted) add_once(numerations, wanted);
    return std::nullopt;
  }

  Finding decide(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
    std::vector<Numeration> numerations;
    for (const GameId game : solver(binary).mentioned(claim).outcomes) {
      if (GameSolver* known = solver_of(game)) add_once(numerations, known->theory().algebra.numeration());
    }
    const bool uses_a_solution = !numerations.empty();
    if (numerations.empty()) numerations.push_back(binary);
    Finding refused;
    for (std::size_t i = 0; i < numerations.size(); ++i) {
      for (const bool holds_powers : {true, false}) {
        // An exponent that is also used otherwise may yet be bounded.
        if (!std::exchange(solver(numerations[i]).theory().has_held_a_power, false) && !holds_powers) break;
        const Inquiry inquiry = {.claim = claim, .facts = facts, .holds_powers = holds_powers};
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
    return refused;
  }

  /// What `use` makes of a solved game, with its work charged to `budget`. Empty if the game is not solved.
  template <typename Use>
  auto with_solution(GameId game, Budget& budget, const Use& use) {
    GameSolver* known = solver_of(game);
    if (known == nullptr) return std::invoke_result_t<Use, Rules&, const Solution&>();
    const BudgetLoan loan = known->theory().algebra.borrow(budget);
    return use(known->rules(game), *known->solution(game));
  }
};

Decider::Decider(const Module& module, Oracle& hints) : state_(std::make_unique<State>(State{module, hints})) {}
Decider::~Decider() = default;

Finding Decider::decide(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
  state_->breach.reset();
  try {
    return state_->decide(claim, facts, budget);
  } catch (const LimitReached& limit) {
    return {.reason = limit.what(), .limit = limit.limit()};
  } catch (const std::bad_alloc&) {
    return {.reason = "the automata ran out of memory", .limit = Limit::Memory};
  }
}

std::optional<Values> Decider::broken_position() const {
  return state_->breach ? std::optional(state_->breach->position) : std::nullopt;
}

std::optional<GameId> Decider::broken_game() const {
  return state_->breach ? std::optional(state_->breach->game) : std::nullopt;
}

std::optional<Integer> Decider::value(GameId game, ValueKind kind, const Values& position) {
  Budget budget;
  return value(game, kind, position, budget);
}

std::optional<Integer> Decider::value(GameId game, ValueKind kind, const Values& position, Budget& budget) {
  return state_->with_solution(game, budget, [&](Rules& rules, const Solution& solution) -> std::optional<Integer> {
    const std::optional<Values> tracks = position_tracks(rules, position);
    if (!tracks) return std::nullopt;
    switch (kind) {
      case ValueKind::Outcome: return rules.theory().algebra.run(solution.losing, *tracks) == yes ? 0 : 1;
      case ValueKind::Grundy: return grundy_at(rules, solution, *tracks);
    }
    return std::nullopt;
  });
}

std::optional<MoveList> Decider::winning_moves(GameId game, const Values& position, std::size_t most, Budget& budget) {
  return state_->with_solution(game, budget, [&](Rules& rules, const Solution& solution) {
    const std::optional<Values> tracks = position_tracks(rules, position);
    return tracks ? std::optional(winning_moves_at(rules, solution, *tracks, most)) : std::nullopt;
  });
}

std::optional<DigitAutomaton> Decider::losing_automaton(GameId game, std::size_t most_states, Budget& budget) {
  return state_->with_solution(
      game, budget, [&](Rules& rules, const Solution& solution) { return written_out(rules, solution, most_states); });
}

}  // namespace gameproof::automata
