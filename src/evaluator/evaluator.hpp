// Plays the games of a module from their rules alone.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/finding.hpp"
#include "evaluator/ranges/interval.hpp"
#include "evaluator/table_watch.hpp"

namespace gameproof::evaluator {

/// The work of a default cross-check.
inline constexpr Work cross_check_work = 36 * work_per_millisecond;

/// A claim tried on its values in the order of comes_before().
struct Sweep {
  /// Proved (exhaustion: the range is finite and all covered), Refuted or Undefined, Bounded, or Unknown.
  /// Bounded has no range if the claim was never false, but might be undefined at its very first values.
  Finding finding;
  std::optional<Integer> checked_up_to;      // Each tuple with no greater absolute value passed.
  std::vector<Values> next_counterexamples;  // A few, in order.
  bool is_finite = false;                    // More work could finish it.
  /// Some values that meet the claim's `where` lie within checked_up_to; or anywhere, if there is a counterexample or
  /// no such range.
  bool has_instance = false;
};

/// A claim at given values.
enum class Instance : std::uint8_t { Holds, Excluded, Fails, Undefined };

/// A move in one of several heaps.
struct HeapMove {
  std::size_t heap = 0;
  Option option;
};

/// Plain is the reference: a walk over expressions on Integers, with no compiled code, no special tables, and no
/// sorting of lists.
enum class Mode : std::uint8_t { Fast, Plain };

/// Keeps what it learns about positions between calls. An undefined rule, endless options, or endless play that the
/// game does not allow, throw RuleFault when it meets them. A spent budget throws LimitReached, except from sweep(),
/// and the evaluator stays usable. So does a position that endless play leaves undecided, with Limit::Size and the
/// reason.
class Evaluator {
 public:
  explicit Evaluator(const Module& module, Mode mode = Mode::Fast);
  ~Evaluator();

  /// Takes it as proved that a recursive def ends, or that a game ends, is defined and has finitely many options
  /// everywhere; a game that allows endless play need not end. Search may then stop at the first losing option, and a
  /// quantifier at its first witness.
  void assume_well_formed(Declaration game_or_definition);
  /// Whether a game is so assumed, or a quick argument shows it. False shows nothing.
  bool is_evidently_well_formed(GameId game, Budget& budget);

  /// Goes as far as the budget allows, or to `up_to`. A claim without variables is tried whatever `up_to` says.
  Sweep sweep(ClaimId claim, const std::optional<Integer>& up_to, Budget& budget);
  /// Asks `oracle`, if given, before it searches. Nothing that rests on its answers is kept.
  Instance replay(ClaimId claim, const Values& values, Budget& budget, Oracle* oracle = nullptr);
  /// Lines that show why a claim fails there: the value of each side, and the play ("5 wins: halve to 3").
  std::vector<std::string> explain(ClaimId claim, const Values& values, Budget& budget, Oracle* oracle = nullptr);
  /// `expr` with its first slots set to `values`; truth is 0 or 1. Empty if it is undefined.
  std::optional<Integer> evaluate(const ExprPtr& expr, const Values& values, Budget& budget, Oracle* oracle = nullptr);
  /// Which term was undefined, and why. Requires that evaluate() has just found one.
  std::string describe_gap(std::optional<GameId> nearest, Budget& budget);
  /// Interval analysis of `expr`, with an interval for each slot.
  Estimate estimate(const ExprPtr& expr, const Box& box, Budget& budget);
  /// Shrinks the box, keeping every point where `expr` is defined and lies in `wanted`. False only if there is none.
  bool narrow(const ExprPtr& expr, const Interval& wanted, Box& box, Budget& budget);

  /// Looks at small positions or arguments until the budget is spent. Throws RuleFault, or returns warnings.
  std::vector<Diagnostic> probe(Declaration game_or_definition, Budget& budget);

  bool is_position(GameId game, const Values& position, Budget& budget);
  /// Those whose magnitude() is at most `size`, in the order of comes_before().
  void for_each_position(GameId game, const Integer& size, Budget& budget,
                         const std::function<void(const Values&)>& visit);
  /// The rest require a position. These four also take the coordinates of any number of heaps in a row, in a game that
  /// admits sums. An outcome is its value_of(), and the remoteness of a draw is no_remoteness.
  Integer value(GameId game, ValueKind kind, const Values& position, Budget& budget, Oracle* oracle = nullptr);
  Outcome outcome(GameId game, const Values& position, Budget& budget, Oracle* oracle = nullptr);
  /// False at a draw too.
  bool wins(GameId game, const Values& position, Budget& budget);
  Integer grundy(GameId game, const Values& position, Budget& budget);
  /// The first of Game::endings that holds. Empty if none does, though there may still be no move.
  std::optional<std::size_t> ending(GameId game, const Values& position, Budget& budget);
  /// The first `most` moves that differ in target or score, in the order of the rules.
  std::vector<Option> options(GameId game, const Values& position, std::size_t most, Budget& budget);
  /// Those to a loss. With endless play, following them need not end the game; best_moves() by remoteness does.
  MoveList winning_moves(GameId game, const Values& position, std::size_t most, Budget& budget,
                         Oracle* oracle = nullptr);
  /// The moves that attain the position's value. By outcome they are the winning moves, and a loss has none; by
  /// remoteness, the quickest wins or the longest defences; at a draw both give the moves that keep it. A Grundy value
  /// stands for the outcome. An undecided option is left out, and the list is then not complete.
  MoveList best_moves(GameId game, ValueKind kind, const Values& position, std::size_t most, Budget& budget,
                      Oracle* oracle = nullptr);
  /// The first `most` among heaps side by side, in normal or misère play, by search.
  std::vector<HeapMove> winning_heap_moves(GameId game, const std::vector<Values>& heaps, std::size_t most,
                                           Budget& budget);
  std::vector<HeapMove> best_heap_moves(GameId game, ValueKind kind, const std::vector<Values>& heaps, std::size_t most,
                                        Budget& budget);

  /// By a fast path where one fits, and move by move otherwise. Plays may leave the box. No coordinate may be a list.
  /// A value that is undefined or undecided is told by its cell's state, and throws nothing.
  /// The methods that settle the cells one by one show them to `watcher` meanwhile.
  Table table(const TableRequest& request, Budget& budget, const TableWatcher& watcher = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::evaluator
