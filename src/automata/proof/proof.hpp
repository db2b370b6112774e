// A proof by automata, as data. Sets of positions read the tracks from 0, as `coordinates` lays them out.
//
// The steps come in three kinds: recursive defs and games get automata, each checked against its equation, and then
// the claim's failures are found to be none. How a candidate was found is kept for the reader; only its check is
// trusted. The exception is Equation::Closure, which rests on its sources and its retrograde analysis too.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "automata/logic/def_solution.hpp"
#include "core/proof.hpp"
#include "core/value_kind.hpp"

namespace gameproof::automata {

/// A recursive def, at some constant arguments, is this automaton.
struct DefinitionStep {
  Instance instance;
  Unfolded unfolded;
};

/// What was said of a position was also taken for the one with these two coordinates swapped.
struct Symmetry {
  std::size_t first = 0;
  std::size_t second = 0;
};

/// Settles the positions with no move, and then in each round those whose options are settled enough.
struct RetrogradeAnalysis {
  Dfa open_before;  // The positions whose value was not yet known.
  Dfa open_after;
  int rounds = 0;
};

/// A value from the evaluator.
struct Hint {
  Values position;
  Integer value;
};

/// How the gaps of a stated solution were filled, in this order.
struct Filling {
  std::vector<Symmetry> symmetries;
  std::optional<RetrogradeAnalysis> retrograde;
  std::vector<Hint> hints;
  std::size_t sampled = 0;  // The open positions from whose values the rest were extrapolated.
};

enum class Equation : std::uint8_t {
  NormalPlay,
  MiserePlay,
  NamedEndings,
  Draws,
  Closure,  // With endless play: positions that are known to win or lose obey the equation, so all others draw.
  LeastMissingValue,
  FewestMoves,
  MostMoves,
  Remoteness,
  BestScore,
};

/// The moves are outside the logic, so the equation was checked for a game with fewer moves and for one with more.
struct BracketStep {
  int precision = 0;                       // Quotients, divisors and factors up to this were kept exact.
  std::vector<std::size_t> inexact_moves;  // In Game::moves: those in which the two games may differ.
};

/// The set of positions at which the candidate breaks the equation was built, and is empty.
struct EquationCheck {
  Equation equation = Equation::NormalPlay;
  Dfa positions;
  std::size_t move_relations = 0;  // One for each branch of a move that is ever taken.
  std::size_t largest_automaton = 0;
  std::optional<BracketStep> bracket;
};

/// A game's values are those of an automaton.
struct SolutionStep {
  GameId game = 0;
  ValueKind kind = ValueKind::Outcome;
  Signature coordinates;
  std::vector<ClaimId> sources;  // The claims that it was read from: facts, or one that was not yet proved.
  Filling filling;
  Dfa candidate;           // The losing positions; or the graph of the values, with the value on the next track.
  std::size_t states = 0;  // Of the candidate, or of its smaller form with the values as outputs.
  std::optional<std::int64_t> cap;  // Each value above it is given as the cap.
  EquationCheck check;
  Dfa drawing;                      // Null unless these are the outcomes of a game with draws.
  Coding coding = Coding::Natural;  // Of the value in the graph.
};
/// Shared by the proofs of all the claims that rest on them.
using SolutionSteps = std::vector<std::shared_ptr<const SolutionStep>>;

/// No values of the claim's variables make it false or undefined.
struct EmptinessCheck {
  Signature variables;
  Dfa failures;
  Assignment held_constants;          // Further tracks that `failures` reads. It accepts nothing while they hold these.
  std::size_t largest_automaton = 0;  // In states, of all that were built for this claim.
};

struct AutomataProof;

/// The claim at one of the few values that its `where` leaves to some of its givens.
struct GivenCase {
  std::vector<Variable> givens;
  Values values;
  std::shared_ptr<const AutomataProof> proof;
};

struct AutomataProof final : Proof {
  ClaimId claim = 0;
  Numeration numeration;
  std::vector<DefinitionStep> definitions;
  std::vector<std::shared_ptr<const DefSolution>> stated_definitions;
  SolutionSteps solutions;     // By game; a game's later steps say more than its earlier ones.
  std::vector<ClaimId> facts;  // The sources that are proved claims.
  std::vector<Total> totals;
  EmptinessCheck conclusion;
  std::vector<GivenCase> cases;  // If there are any, they hold all the steps.

  std::vector<OutlineStep> outline(const Module& module) const override;
};

}  // namespace gameproof::automata
