// The three engines over one module, and what has been established about it so far.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "automata/decider.hpp"
#include "checker/options.hpp"
#include "core/limited.hpp"
#include "evaluator/evaluator.hpp"
#include "lists/fixed_length/expander.hpp"
#include "smt/prover.hpp"

namespace gameproof::checker {

/// Lends the evaluator's values of small positions to the automata.
class EvaluatorHints : public Oracle {
 public:
  EvaluatorHints(evaluator::Evaluator& evaluator, const CheckOptions& options)
      : evaluator_(evaluator), options_(options) {}
  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;

  Budget* budget = nullptr;  // Lent for the length of a call; without one there are no hints.

 private:
  evaluator::Evaluator& evaluator_;
  const CheckOptions& options_;
};

/// The ways to a claim whose lists have no fixed length.
enum class ListMethod : std::uint8_t {
  Summaries,   // Gives Proved or Unknown.
  EachLength,  // The lengths 0, 1, 2, ... in turn. Gives Bounded with a proved length, a counterexample, or Unknown.
};

/// A position at which a stated solution breaks its game's equation.
struct Breach {
  GameId game = 0;
  Values position;
};

class Expansions;
class PeriodFinder;

class Engines {
 public:
  Engines(Module& module, CheckOptions options);
  virtual ~Engines();
  Engines(const Engines&) = delete;
  Engines& operator=(const Engines&) = delete;

  Module& module() { return module_; }
  /// Claims from this id on were discovered.
  std::size_t declared_claims() const { return declared_claims_; }
  const CheckOptions& options() const { return options_; }
  evaluator::Evaluator& evaluator() { return evaluator_; }
  smt::Prover& prover() { return prover_; }
  automata::Decider& decider() { return decider_; }
  lists::fixed::Expander& expander() { return expander_; }
  Expansions& expansions() { return *expansions_; }
  PeriodFinder& periods() { return *periods_; }

  /// Examines a game or def, and what it depends on, once. Throws RuleFault for rules that are shown to be wrong.
  const WellFormedness& well_formedness(Declaration declaration, Budget& budget);
  const std::map<Declaration, WellFormedness>& examined() const { return well_formedness_; }
  /// Why no prover may speak about this claim; empty if all that it depends on is well-formed.
  std::optional<std::string> obstacle(ClaimId claim, Budget& budget);

  /// Whether it must be kept from prover() and decider().
  bool needs_lists(Declaration declaration);

  /// A prover's word on a claim, given the facts; Unknown if there is an obstacle. Virtual so that a test can lie.
  /// A claim about lists is written out in coordinates if it fixes their lengths, and is Unknown otherwise.
  virtual Finding ask(Engine prover, ClaimId claim, Budget& budget);
  /// The same from one method for lists, which uses the provers that the options allow.
  virtual Finding ask_about_lists(ListMethod method, ClaimId claim, Budget& budget);
  /// The same from the prover for endless play. Requires a claim that asks for the outcomes of such a game.
  virtual Finding ask_for_rank(ClaimId claim, Budget& budget);
  /// What the automata last found, as a position of a game that the file declares if it can be one.
  const std::optional<Breach>& breach() const { return breach_; }
  /// The time that each prover has taken so far.
  const std::map<Engine, double>& seconds() const { return seconds_; }

  /// Lets a proved claim serve later proofs, unless it speaks of something that may be ill-formed.
  void add_fact(ClaimId claim, Budget& budget);
  const std::vector<ClaimId>& facts() const { return facts_; }
  bool is_fact(ClaimId claim) const;
  /// Those that a proof of this claim may use: none that the file declares later.
  std::vector<ClaimId> facts_for(ClaimId claim) const;
  /// Those of them that Z3 and the automata may be given.
  std::vector<ClaimId> integer_facts_for(ClaimId claim);
  /// Makes `step` part of the proof of `claim`, whose facts it shares. Without a claim it has none.
  /// The `further` facts must follow from those, or be parts of the claim that are proved. They stay the step's.
  void add_step(ClaimId step, std::optional<ClaimId> claim, const std::vector<ClaimId>& further = {});
  bool is_step(ClaimId claim) const { return steps_.contains(claim); }

 private:
  struct Step {
    std::optional<ClaimId> claim;
    std::vector<ClaimId> further_facts;
  };

  Finding ask_z3(ClaimId claim, Budget& budget);
  Finding ask_automata(ClaimId claim, Budget& budget);
  WellFormedness examine(Declaration declaration, Budget& budget);
  WellFormedness prove_well_formed(Declaration declaration, Budget& budget);
  std::optional<std::string> obstacle_among(const std::vector<Declaration>& examined) const;

  Module& module_;
  std::size_t declared_claims_ = module_.claims.size();
  CheckOptions options_;
  evaluator::Evaluator evaluator_;
  EvaluatorHints hints_;
  smt::Prover prover_;
  automata::Decider decider_;
  lists::fixed::Expander expander_{module_, evaluator_};
  std::unique_ptr<Expansions> expansions_;
  std::unique_ptr<PeriodFinder> periods_;
  std::map<Declaration, WellFormedness> well_formedness_;
  std::map<Declaration, std::string> obstacles_;  // Why no prover may speak about what uses one of these.
  std::map<Declaration, bool> needs_lists_;
  std::vector<ClaimId> facts_;
  std::map<ClaimId, Step> steps_;
  std::optional<Breach> breach_;
  std::map<Engine, double> seconds_;
};

}  // namespace gameproof::checker
