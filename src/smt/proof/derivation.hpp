// What the SMT prover has shown, as plain data: the measure, the cases, and each instance as a named lemma.
// Outlines and certificates are printed from it, with no solver at hand.
#pragma once

#include <memory>

#include "smt/solver/solver.hpp"
#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// In Linear, a product of unknowns is an uninterpreted function. In Real, the unknowns need not be whole.
enum class Logic : std::uint8_t { Linear, Nonlinear, Real, BitVectors };

/// How a query is put to the solver.
struct Encoding {
  Logic logic = Logic::Linear;
  Tactic tactic = Tactic::Lemmas;
  std::vector<Interval> bounds;  // For bit-vectors: of each constant.
  GrundyLimits grundy_limits;    // For bit-vectors.
};

/// No values of the constants meet the goal, because it contradicts these true instances.
/// Z3 has confirmed that, unless the goal is simply `false`.
struct Refutation {
  Terms constants;
  Term goal;
  Instances instances;
  Encoding encoding;

  bool uses(Lemma lemma) const;
  /// The values of the constants that its BaseCase instances leave out.
  std::vector<Terms> base_points() const;
};

enum class Property : std::uint8_t {
  Holds,             // A claim is not false.
  IsDefined,         // No term of a claim, game or def is undefined where it is reached.
  Ends,              // Every move or recursive call lowers the measure.
  HasFiniteOptions,  // A bound that the position fixes holds for each move's parameters or target.
  IsWellFormed,      // The last three at once. Not used with endless play.
  IsNotNegative,     // A recursive def is not negative if its own calls are not.
  IsWithinArgument,  // A recursive def lies between 0 and one of its arguments if its own calls do.
  IsSymmetric,       // The exchange maps positions to positions and moves to moves, and keeps endings and scores.
};

/// The subject has the property: the goal of the refutation says that it has not.
struct ProofStep {
  Declaration subject;
  Property property = Property::Holds;
  Refutation refutation;
  Terms measure;                                 // Of the induction, or of termination; lexicographic.
  std::optional<Integer> range;                  // It is shown only where no variable's absolute value exceeds this.
  std::pair<std::size_t, std::size_t> exchange;  // Two coordinates, for IsSymmetric.
  std::optional<Refutation> base_cases;          // Of the goal at the values that BaseCase instances leave out.
  std::size_t argument = 0;                      // For IsWithinArgument.

  /// Whether there are no variables, so that the one base case is all there is to it.
  bool is_played_out() const { return base_cases && refutation.constants.empty(); }
};

struct Explanation;

struct Derivation {
  /// Each may rest on those before it. A claim's last step is the one that shows that it holds.
  std::vector<ProofStep> steps;
  /// Of that last step. Null unless the prover was asked to explain, and had the work to.
  std::shared_ptr<const Explanation> explanation;

  /// The proved claims that the steps use, in order.
  std::vector<ClaimId> lemmas() const;
};

/// These move all terms to `store`, where they keep their order of age, and so their normal forms and their text.
void relocate(Derivation& derivation, TermStore& store);
/// Gives the original of each term there.
TermMap<Term> relocate(Refutation& refutation, TermStore& store);

}  // namespace gameproof::smt
