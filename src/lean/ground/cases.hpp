// A small SAT solver with clause learning, which keeps the step behind each clause that it learns.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "core/budget.hpp"
#include "lean/ground/clauses.hpp"

namespace gameproof::lean::ground {

class Cases {
 public:
  /// The goal is supposed to be false.
  Cases(Raw goal, Steps& steps, Budget& budget);

  /// With the clauses of the connectives in it.
  void add(StepId step);
  /// A clause that has no literal but the goal; or nothing, if there is an assignment.
  std::optional<StepId> solve();

  /// These two are about that assignment, and require a formula that a clause has, or a part of one.
  bool holds(Raw formula) const { return is_true(2 * variables_.at(formula)); }
  /// Those that were assigned sooner rest on fewer decisions.
  std::size_t rank(Raw formula) const { return states_[variables_.at(formula)].rank; }

 private:
  /// Twice a variable, plus 1 for its negation.
  using Code = std::uint32_t;

  struct Clause {
    std::vector<Code> codes;  // The first two are watched.
    StepId step = 0;
  };
  struct State {
    Raw formula = nullptr;
    bool is_assigned = false;
    bool value = false;  // It outlasts the assignment, and is the first choice at the next decision.
    bool is_seen = false;
    std::size_t level = 0;
    std::size_t rank = 0;
    StepId reason = 0;  // At level 0, a clause of the one literal.
  };

  Code code_of(Literal literal);
  Literal literal_of(Code code) const { return {states_[code / 2].formula, code % 2 == 0}; }
  bool is_true(Code code) const { return states_[code / 2].is_assigned && states_[code / 2].value == (code % 2 == 0); }
  void assign(Code code, StepId reason);
  void watch(std::vector<Code> codes, StepId step);
  /// By the clause and what holds at level 0.
  StepId simplified(Literals clause, StepId step);
  std::optional<StepId> propagate();
  void backtrack(std::size_t level);
  void learn(StepId conflict);
  std::optional<Code> next_decision();

  Steps& steps_;
  Budget& budget_;
  std::unordered_map<Raw, Code> variables_;
  std::vector<State> states_;
  std::vector<Clause> clauses_;
  std::vector<std::vector<std::size_t>> watchers_;  // For each code.
  std::vector<Code> trail_;
  std::vector<std::size_t> decisions_;  // Their places in the trail.
  std::size_t propagated_ = 0;
  std::vector<Code> order_;  // The variables, with those of the latest conflicts first.
  std::size_t next_in_order_ = 0;
  std::optional<StepId> contradiction_;
  Code goal_ = 0;
};

}  // namespace gameproof::lean::ground
