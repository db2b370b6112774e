// The prover's engine: decide whether a goal can hold, by ever richer queries without quantifiers.
//
// Every assertion but the goal is true, so `unsat` shows that the goal is impossible. A model shows nothing by itself.
// It counts as a witness only once the goal has been evaluated there; otherwise it suggests what to assert next.
#pragma once

#include "smt/search/examples.hpp"
#include "smt/theory/playout.hpp"

namespace gameproof::smt {

/// What all the searches of one task share.
struct Workspace {
  Workspace(const Module& module, const Knowledge& knowledge, Solver& process, Budget& budget)
      : theory(module, knowledge, budget), playout(theory), solver(process) {}

  Theory theory;
  Playout playout;
  Solver& solver;
};

enum class Outcome : std::uint8_t { Impossible, Witnessed, Open };

/// Assertions that contradict one another. The goal comes first.
struct Refutation {
  Terms constants;
  std::vector<Assertion> assertions;
  std::vector<std::size_t> core;  // Of those that are tracked, the ones that were needed.
  bool has_opaque_products = true;
  Tactic tactic = Tactic::Lemmas;
  std::optional<Bounds> bounds;  // Of the constants, if it is in bit-vectors.
};

/// The assertions in the encoding of a refutation. Nothing if bit-vectors cannot hold the goal.
std::optional<Script> write_script(Theory& theory, const Refutation& manner, const std::vector<Assertion>& assertions,
                                   const std::vector<std::string>& comments = {});

/// Facts, hypotheses and base cases are tracked: whether they were used shows in the verdict.
bool is_tracked(const Assertion& assertion);

class Search {
 public:
  /// With `bounds` for the constants, queries are in bit-vectors.
  Search(Workspace& workspace, Problem problem, std::optional<Bounds> bounds = std::nullopt);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Goes one level deeper.
  Outcome advance();
  /// Goes deeper until there is an answer, or `level` has been tried.
  Outcome run(std::size_t level);
  /// Stays at this level, and rules out many more single points.
  Outcome persist();
  /// Whether going deeper cannot help.
  bool is_exhausted() const { return is_exhausted_; }
  /// After Witnessed: moves to the first witness, in the order of counterexamples. False if that is not certain.
  bool minimise();
  /// The same from a witness that was found elsewhere, for a search that has not begun.
  bool minimise_from(const Values& witness);
  /// Goes one level deeper without asking anything.
  void skip_level();

  const Problem& problem() const { return problem_; }
  const Grounding& grounding() const { return grounding_; }
  /// After Impossible.
  const Refutation& refutation() const { return refutation_; }
  /// The witness, or else the last values that were not ruled out.
  const std::optional<Values>& values() const { return values_; }
  const Model& model() const { return model_; }

 private:
  Outcome settle(Term restriction, std::size_t patience);
  Status ask(Term restriction, bool has_opaque_products);
  std::optional<bool> goal_holds_at(const Values& values);
  bool refine();
  bool add_order_lemmas();
  bool add_point_lemmas();
  bool exclude(const Values& values);
  bool is_possible(Term restriction, bool& is_certain);
  void lower(Term quantity, Integer least, Term& restriction, bool& is_certain);

  Workspace& workspace_;
  Theory& theory_;
  Problem problem_;
  std::optional<Bounds> bounds_;
  Grounding grounding_;
  ExampleFinder examples_;
  Refutation refutation_;
  Model model_;
  std::optional<Values> values_;
  std::map<Values, std::optional<bool>> evaluated_;
  std::size_t levels_tried_ = 0;
  std::size_t failed_queries_ = 0;
  Tactic tactic_ = Tactic::Simplex;
  bool is_exhausted_ = false;
};

}  // namespace gameproof::smt
