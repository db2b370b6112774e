// A second reference, which shares nothing with the evaluator: it recurses, and tries every value in a box.
// It runs the module as it was written, so that it tests lowering too: a given is a call, whose value is looked up,
// and it passes the turn from player to player itself.
//
// Its callers speak as the engines do, so their values and positions open with the declaration's givens.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "evaluator/evaluator.hpp"

namespace gameproof::differential {

/// An operator on the values of its arguments, each in the slowest way. Empty where it is undefined.
/// Throws Naive::GivesUp where that way is too slow.
std::optional<Integer> apply_naively(Op op, const Values& arguments);
/// The same for an operator that takes or gives a list, and binds no variable.
std::optional<Integer> apply_to_lists(Op op, const Values& arguments);
Integer run_naively(const DigitAutomaton& automaton, const Values& arguments);

/// A list is boxed only to stand in a slot. All work on it is done on plain vectors.
Integer packed(Values members);
Values unpacked(const Integer& list);
/// The sum of all absolute values, those in lists too.
Integer total_weight(const Values& values);

/// The generator's tables end here. Only beyond it is a closed form believed for the values of one position.
inline constexpr int largest_tabled = 99;

inline const Module& as_written(const Module& module) { return module.written ? *module.written : module; }

class Naive {
 public:
  /// The question is too large, or its answer may lie outside the box.
  struct GivesUp {};
  /// Endless play, an undefined rule, or a def that calls itself with the same arguments.
  struct BadRules {
    Declaration declaration;
    std::string what;
  };
  /// One position, or any number of heaps in ascending order.
  using Parts = std::vector<Values>;
  /// Each option, with all that a move to it may score.
  using Options = std::map<Parts, std::set<Integer>>;
  struct Turn {
    std::optional<Outcome> ending;  // For the mover, by the first ending that holds.
    Options options;
  };

  explicit Naive(const Module& module) : lowered_(module), module_(as_written(module)) {}

  /// Allows this many more steps, for all the questions that follow.
  void allow(long steps) { steps_ = steps; }
  long steps_left() const { return steps_; }

  /// Whether the first of the values, for these givens, meet the conditions on them.
  bool admits(const std::vector<DefinitionId>& givens, const Values& values);
  /// An open given that the claim uses, or that is tied to one of its givens, and that lowering left out.
  std::optional<std::string> missing_given(ClaimId claim) const;

  /// Of a defined term with no variables and no calls.
  Integer constant(const Expr& term);
  evaluator::Instance instance(ClaimId claim, const Values& values);
  /// Of a position: its Grundy value, or in misère play 0 for a loss and 1 for a win. Empty elsewhere.
  std::optional<Integer> worth(GameId game, const Values& position);
  /// Of positions side by side, in a game with these values for its givens.
  Integer worth(GameId game, const Values& givens, const Parts& parts);
  /// Every option of a position.
  std::set<Parts> options(GameId game, const Values& position);
  Turn turn(GameId game, const Values& position);
  /// False too where the values of the givens break their conditions.
  bool has_position(GameId game, const Values& position);
  /// Of positions side by side, as Evaluator::value() gives it.
  Integer value_at(GameId game, ValueKind kind, const Values& givens, const Parts& parts);
  Integer value_at(GameId game, ValueKind kind, const Values& position) {
    return value_at(game, kind, position, {position});
  }

 private:
  struct Undefined {};
  struct Key {
    Declaration declaration;
    Values values;
    ValueKind kind = ValueKind::Grundy;  // Of a game's value.

    friend auto operator<=>(const Key&, const Key&) = default;
  };
  /// The moves in which each side can force a win. Empty stands for never.
  struct Times {
    std::optional<Integer> of_mover;
    std::optional<Integer> of_other;

    friend bool operator==(const Times&, const Times&) = default;
  };
  /// What is known of a position in a game with endless play.
  struct Prospect {
    Times soonest = {0, 0};
    Times latest;
    std::size_t explored = 0;  // Positions, in the largest analysis that started here.
  };
  using Setting = std::map<DefinitionId, Integer>;
  /// What is known under one setting of the givens.
  struct Memory {
    std::map<Key, Integer> values;
    std::map<Key, Turn> turns;
    std::map<Key, Prospect> prospects;
  };
  struct Environment {
    Values values;                            // By slot; 0 in the slot of a `let`.
    std::map<std::size_t, const Expr*> lets;  // The value of each `let` in scope, not yet worked out.

    Environment with_let(const Expr& let) const;
  };
  /// Told whether the tuple lies on the rim of a box that is only a guess.
  using Visit = std::function<void(bool)>;
  class Candidates;
  class Retrograde;

  void spend(std::size_t steps);
  /// Gives the givens the first of the values, and returns the others.
  Values set_givens(const std::vector<DefinitionId>& givens, const Values& values);
  /// Sets the game's givens, and returns the parts without them.
  Parts own_parts(GameId game, const Values& givens, const Parts& parts);
  bool meets_conditions();
  std::vector<DefinitionId> open_givens(const Exprs& roots) const;
  Integer remembered(const Key& key, const std::function<Integer()>& compute);

  Integer variable(std::size_t slot, const Environment& scope);
  Integer value(const Expr& expr, Environment& scope);
  bool holds(const Expr& expr, Environment& scope) { return value(expr, scope) != 0; }
  Values values(const Exprs& exprs, Environment& scope);
  Integer membership(const Expr& expr, Environment& scope);
  Integer call(DefinitionId id, const Values& arguments);
  Integer quantify(const Expr& expr, Environment& scope);
  Integer fold(const Expr& expr, Environment& scope);
  /// Visits each tuple, appended to the scope, that might meet `where`. Returns whether there are no others.
  /// `target`, if any, is a move's, and has no negative number wherever the move is legal.
  bool for_each_tuple(const std::vector<Variable>& variables, const ExprPtr& where, const Expr* target,
                      Environment& scope, const Visit& visit);

  Integer ask(const Expr& query, Environment& scope);
  Parts parts(const Expr& target, Environment& scope);
  bool is_position(GameId game, const Values& position);
  bool loses(GameId game, const Parts& parts);
  Integer play(GameId game, const Parts& parts);
  /// Where one move in one of the parts leads.
  Options moves_among(GameId game, const Parts& parts);
  const Turn& turn_at(GameId game, const Values& position);
  std::optional<Outcome> ending_at(const Game& rules, Environment& scope);
  void add_options(GameId game, const Move& move, Environment& scope, Options& found);

  std::optional<DefinitionId> closed_form(GameId game, std::string_view suffix) const;
  /// What the case's closed form says, if the position is too large to play and the form covers it.
  std::optional<Integer> stated_value(GameId game, ValueKind kind, const Values& position);
  Integer settle(GameId game, ValueKind kind, const Parts& parts);
  /// Requires that there is no move.
  Outcome final_outcome(GameId game, const Parts& parts);
  Integer from_options(GameId game, ValueKind kind, const Parts& parts);
  Integer analyse_backwards(GameId game, ValueKind kind, const Values& position);

  const Module& lowered_;  // Says only which givens the callers' values open with.
  const Module& module_;
  long steps_ = 0;
  Setting setting_;
  std::map<Setting, Memory> memories_;
  Memory* memory_ = nullptr;  // Of the setting in force.
  std::set<Key> open_;
};

/// What follows the game's name in that of the def with the closed form of these values.
std::string closed_form_suffix(ValueKind kind);

bool is_in_range(const Variable& variable, const Integer& value);
/// Whether each variable has a value of its type, in its range.
bool fits(const Values& values, const std::vector<Variable>& variables);

}  // namespace gameproof::differential
