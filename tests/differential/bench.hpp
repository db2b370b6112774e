// The engines and references of one case, each on its own, and what has been established so far.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "automata/decider.hpp"
#include "differential/judge.hpp"
#include "differential/naive.hpp"
#include "evaluator/evaluator.hpp"
#include "smt/prover.hpp"

namespace gameproof::differential {

/// The answer, or nothing if `work` is not enough.
template <typename Ask>
auto within(Work work, const Ask& ask) -> std::optional<decltype(ask(std::declval<Budget&>()))> {
  Budget budget(work);
  try {
    return ask(budget);
  } catch (const LimitReached&) {
    return std::nullopt;
  } catch (const Naive::GivesUp&) {
    return std::nullopt;
  }
}

/// Enough to evaluate something small.
inline constexpr Work glance = work_per_millisecond / 2;

class Bench : public Oracle {
 public:
  Bench(const Module& declarations, const Plan& asked)
      : module(declarations),
        plan(asked),
        naive(module),
        plain(module, evaluator::Mode::Plain),
        fast(module),
        prover(module),
        decider(module, *this) {}

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override {
    return within(prover_work(), [&](Budget& budget) { return fast.value(game, kind, position, budget); });
  }

  Work prover_work() const { return plan.milliseconds * work_per_millisecond; }
  void fault(const std::string& kind, const std::string& detail) {
    if (!report.has_fault(kind)) report.faults.push_back({kind, detail});
  }
  /// Whether Z3 has found well-formed all that the declaration uses.
  bool rests_on_well_formed_rules(Declaration declaration) const;

  const Module& module;
  const Plan& plan;
  Naive naive;
  evaluator::Evaluator plain;  // Assumes nothing that a prover said.
  evaluator::Evaluator fast;
  smt::Prover prover;
  automata::Decider decider;

  std::set<Declaration> well_formed;
  std::vector<ClaimId> facts;
  Report report;
};

/// Whether each variable has a value in its range.
bool fits(const Values& values, const std::vector<Variable>& variables);
/// All tuples in which no absolute value exceeds `radius`, in the order of counterexamples.
std::vector<Values> box(const std::vector<Variable>& variables, int radius);
/// Tuples around the numbers that the declaration and its rules mention, and at the edges of machine words.
std::vector<Values> far_points(const Module& module, Declaration declaration);

/// False if the game or def is shown to be ill-formed.
bool judge_rules(Bench& bench, Declaration declaration);
void judge_claim(Bench& bench, ClaimId claim);
/// What the automata say of single positions, once they have solved the game.
void judge_solution(Bench& bench, GameId game);

}  // namespace gameproof::differential
