// The instantiation loop: decide whether a goal can hold, by ever richer queries without quantifiers.
//
// Every assertion but the goal is true, so `unsat` shows that the goal is impossible. A model shows nothing by itself.
// It counts as a witness only once the goal has been evaluated there; otherwise it suggests what to assert next.
#pragma once

#include <memory>

#include "smt/instantiation/model_based.hpp"
#include "smt/proof/derivation.hpp"
#include "smt/theory/playout.hpp"

namespace gameproof::smt {

inline constexpr Work greatest_query = 20'000 * work_per_millisecond;

/// What all the loops of one task share.
struct Workspace {
  Workspace(const Module& module, const Knowledge& knowledge, Solver& process, Budget& budget)
      : theory(module, knowledge, budget), playout(theory), solver(process) {}

  /// For a term whose value the task cannot do without.
  std::optional<Term> evaluate_needed(Term term, Work effort);
  /// Puts the lack of work first, if there was one.
  std::string with_cause(const std::string& reason) const;

  Theory theory;
  Playout playout;
  Solver& solver;
  /// Whether some query, playout or level was given up for lack of work, though the budget did not throw.
  bool is_short_of_work = false;
  const Hints* hints = nullptr;  // For each attempt to prove the task's claim; null if it has none.
};

enum class Conclusion : std::uint8_t { Impossible, Witnessed, Open };

/// Facts, hypotheses, symmetries and base cases are tracked: whether they were used shows in the verdict.
bool is_tracked(const Instance& instance);

class NonlinearArithmetic;

class InstantiationLoop {
 public:
  /// Requires an encoding that is Linear, or BitVectors with bounds for each constant.
  InstantiationLoop(Workspace& workspace, Problem problem, Encoding encoding = {});
  InstantiationLoop(const InstantiationLoop&) = delete;
  InstantiationLoop& operator=(const InstantiationLoop&) = delete;
  ~InstantiationLoop();

  /// Goes one level deeper.
  Conclusion advance();
  /// Goes deeper until there is an answer, or `level` has been tried.
  Conclusion run(std::size_t level);
  /// Stays at this level, and rules out many more single points.
  Conclusion persist();
  /// Whether going deeper cannot help.
  bool is_exhausted() const { return is_exhausted_; }
  /// After Witnessed: moves to the first witness, in the order of counterexamples. False if that is not certain.
  bool minimise();
  /// The same from a witness that was found elsewhere, for a loop that has not begun.
  bool minimise_from(const Values& witness);
  /// Goes one level deeper without asking anything.
  void skip_level();

  const Problem& problem() const { return problem_; }
  const Grounding& grounding() const { return grounding_; }
  /// After Impossible.
  const Refutation& refutation() const { return refutation_; }
  /// After Impossible: the tracked assertions that were needed, as places in the script.
  const std::vector<std::size_t>& core() const { return core_; }
  /// The witness, or else the last values that were not ruled out.
  const std::optional<Values>& values() const { return values_; }
  /// Whether the goal has been evaluated at values(), and does not hold there.
  bool is_spurious() const;
  /// This loop; or the one with exact products, if the work ran out before this one had a model.
  const InstantiationLoop& with_a_model() const { return !values_ && exact_loop_ ? *exact_loop_ : *this; }
  const Model& model() const { return model_; }

 private:
  Conclusion try_next_level();
  /// Lets the exact loop try this level with so much work, and takes over its answer.
  Conclusion try_exactly(Work work);
  /// Runs a part of the loop as a step of the trace.
  Conclusion traced(const std::string& part, const std::function<Conclusion()>& run_part);
  std::string summary(Conclusion conclusion) const;
  Conclusion settle(Term restriction, std::size_t point_rounds);
  bool divides_by_givens() const;
  /// Adds the instances that models with small quotients call for. True if one of those is a witness.
  bool refine_near_models(Term restriction);
  Refutation query_for(Term restriction, Logic logic);
  Status ask(Term restriction, Logic logic);
  /// In the exact loop: asks until there is no model, or one whose products are right.
  Status ask_exactly(Term restriction);
  std::optional<bool> goal_holds_at(const Values& values);
  bool add_quantifier_instances();
  bool add_order_lemmas();
  bool add_order_lemmas_for(const Terms& atoms);
  bool add_point_lemmas();
  bool exclude(const Values& values);
  void lower(Term quantity, Integer least, Term& restriction, bool& is_certain);

  Workspace& workspace_;
  Theory& theory_;
  Problem problem_;
  Encoding encoding_;
  Grounding grounding_;
  InstanceFinder finder_;
  Refutation refutation_;
  std::vector<std::size_t> core_;
  Model model_;
  std::optional<Values> values_;
  std::map<Values, std::optional<bool>> evaluated_;
  std::size_t levels_tried_ = 0;
  std::size_t failed_queries_ = 0;
  Tactic linear_tactic_ = Tactic::Simplex;
  bool is_exhausted_ = false;
  /// A second loop on the same problem, whose instances come only from models in which products are right.
  std::unique_ptr<InstantiationLoop> exact_loop_;
  std::unique_ptr<NonlinearArithmetic> arithmetic_;  // Only that loop has it.
};

}  // namespace gameproof::smt
