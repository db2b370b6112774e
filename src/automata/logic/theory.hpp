// What all the formulas of one module share in one numeration.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "automata/logic/operators.hpp"
#include "automata/logic/signature.hpp"
#include "automata/total.hpp"
#include "core/module.hpp"

namespace gameproof::automata {

/// A function from the tracks from 0 to the natural numbers.
struct Function {
  Dfa graph;  // The value is on the next track.
  Dfa domain;
  std::optional<Table> table;  // If its values are small.

  /// Requires that `graph` has at most one value at each place.
  static Function from_graph(const Dfa& graph, std::size_t arguments, Algebra& algebra, Atoms& atoms);
  /// Requires `args` in the domain.
  Linear at(const Linears& args, Scope& scope) const;
};

/// The positions that are in neither set win.
struct Outcomes {
  Dfa losing;
  Dfa drawing;
};

struct DefSolution;
struct Instance;
struct Optimum;

/// A question about a game cannot be answered yet, though the formula may lie within the logic.
struct Unanswered : Unsupported {
  using Unsupported::Unsupported;
  explicit Unanswered(const Unsupported& refusal) : Unsupported(refusal) {}
};

/// What formulas may ask about games. An answer that cannot be had throws Unanswered.
class GameFacts {
 public:
  virtual ~GameFacts() = default;
  /// All sets are on the tracks from 0, where this lays out one position after another.
  virtual const Signature& coordinates(GameId game) = 0;
  virtual Dfa positions(GameId game) = 0;
  /// A position, and then those that a move leaves.
  virtual Dfa legal(GameId game, std::size_t parts) = 0;
  virtual Outcomes outcomes(GameId game) = 0;
  /// Requires is_optimum(kind).
  virtual const Optimum& optimum(GameId game, ValueKind kind) = 0;
  /// At the position whose tracks hold `position`.
  virtual Linear grundy(GameId game, const Linears& position, Scope& scope) = 0;
  /// Adds to Theory::stated, if claims state a solution of the recursive def that covers this call.
  virtual void solve_def(const Instance& call) = 0;
};

/// A recursive def, with those of its arguments that are constant.
struct Instance {
  DefinitionId id = 0;
  std::vector<std::optional<Integer>> constants;
  std::optional<Reduction> reduction;  // Of its value, if it is a counter.

  friend auto operator<=>(const Instance&, const Instance&) = default;
};

/// An instance's other arguments are on the tracks from 0. A truth value is in `function.graph` alone.
struct Unfolded {
  Signature arguments;
  Function function;
  bool is_counter = false;  // Then `function` gives only the domain, and each reduction is an instance of its own.
  bool is_guessed = false;  // And shown to obey the def's equation. Otherwise the def was unrolled.
  Dfa reached;  // If set, `function` is right only at these arguments, from which the def calls itself at no others.
};

/// An instance whose body is being compiled.
struct OpenCall {
  const Instance& instance;
  const Unfolded* guess;  // Taken on trust while it is tried against its equation. Null while the def is unrolled.
  const OpenCall* outer;
  Dfas* calls = nullptr;  // If set, gets the arguments at which the body calls the instance again.
};

struct Theory {
  Theory(const Module& of, Numeration numeration, GameFacts& facts) : module(of), algebra(numeration), games(facts) {}

  const Module& module;
  Algebra algebra;
  Atoms atoms{algebra};
  GameFacts& games;

  std::map<DefinitionId, Table> declared;
  std::map<std::pair<DefinitionId, Values>, Integer> constant_calls;
  std::map<Instance, Unfolded> unfolded;
  std::map<Instance, Unfolded> restricted;                 // Those that have an automaton only where they are reached.
  const OpenCall* open_call = nullptr;                     // The innermost.
  std::vector<std::shared_ptr<const DefSolution>> stated;  // Each was shown to obey its def's equation.
  const DefSolution* assumed = nullptr;                    // Taken on trust while it is tried against its equation.
  bool is_guessing = false;  // Something is taken on trust, so that no result may be kept.

  std::vector<Total> totals;
  std::size_t open_totals = 0;  // That are being worked out.
  /// These two grow until they are cleared. The facts are those whose solutions were taken as they are stated.
  std::vector<Total> used_totals;
  std::vector<ClaimId> trusted_facts;

  bool has_held_a_power = false;  // Since it was last cleared.
  std::size_t depth = 0;          // Of the expressions being compiled, through all calls.
};

/// While it lives, nothing is taken on trust. A game or def may be solved from inside a recursive def, and what is
/// kept of it must not rest on a guess about that def.
class Isolation {
 public:
  explicit Isolation(Theory& theory)
      : no_calls_(theory.open_call, nullptr),
        no_assumption_(theory.assumed, nullptr),
        no_guesses_(theory.is_guessing, false) {}

 private:
  Override<const OpenCall*> no_calls_;
  Override<const DefSolution*> no_assumption_;
  Override<bool> no_guesses_;
};

/// The automaton of a recursive def: by unrolling it, or else by a guess that is shown to obey its equation.
Unfolded unfold(Theory& theory, const Instance& instance);
/// The same for a call with these open arguments. It may be right only where the scope's guards hold.
Unfolded unfold_call(Theory& theory, const Instance& instance, const Linears& args, Scope& scope);

}  // namespace gameproof::automata
