// The rules of each game, prepared for listing options, and whether they are known to be well-formed.
#pragma once

#include <map>

#include "evaluator/ranges/conditions.hpp"

namespace gameproof::evaluator {

/// One way through the Ifs of a move's target.
struct Route {
  std::size_t move = 0;
  std::size_t written = 0;       // Its place among Rules::routes, or that of the route which it respells.
  Exprs guards;                  // The move's `where`, then the conditions of the Ifs, as written.
  ExprPtr target;                // A Tuple, Heaps or a HeapList, as written.
  Conditions conditions;         // The guards, then that the target is a position, and that the score is defined.
  std::size_t guard_parts = 0;   // How many of the conditions come from the guards.
  std::vector<bool> descending;  // The parameters whose greatest values seem to give the smallest targets.
};

struct Rules {
  ExprPtr position;  // Simplified, over the coordinates; it holds their signs too.
  ExprPtr goes_on;   // Simplified: no ending holds.
  Exprs endings;     // Their conditions, simplified.
  std::vector<Route> routes;
  bool splits_heaps = false;
  bool has_lists = false;               // A coordinate, a parameter or a target is a list.
  std::vector<std::size_t> order_free;  // The coordinates that are lists whose order cannot matter.
  /// Some listing of options left out parameters at which the rules are not known to be defined.
  bool is_provisional = false;
};

/// Sets of two or more coordinates. Each ascends.
using CoordinateGroups = std::vector<std::vector<std::size_t>>;

class Rulebook {
 public:
  explicit Rulebook(Analysis& symbolic)
      : module_(symbolic.context().module), analysis_(symbolic), simplifier_(symbolic.simplifier()) {}

  Rules& rules(GameId game);
  /// The routes in a common form (respelling.hpp), with the same options and faults wherever play goes on. They are
  /// for what needs no values of parameters. Valid until assume_well_formed().
  const std::vector<Route>& plain_routes(GameId game);
  /// The coordinates whose order cannot matter (symmetry.hpp). Requires a well-formed game.
  CoordinateGroups exchangeable(GameId game);
  /// What a `position` or `legal` asks, simplified, with a slot for each coordinate of its arguments. Null for a
  /// `legal` where the rules or the target have lists.
  const ExprPtr& formula(const Expr& query);

  void assume_well_formed(Declaration declaration);
  /// Whether the game is assumed, or seen at a glance, to end, be defined and have finitely many options everywhere.
  /// One that allows endless play need not end.
  bool is_well_formed(GameId game);
  /// Whether the options that were listed may have passed over an undefined rule.
  bool is_provisional(GameId game);

 private:
  Route prepare(const Game& game, std::size_t number, const Move& move, const Branch& branch, const ExprPtr& position);
  ExprPtr legal_formula(GameId game, std::size_t parts);

  const Module& module_;
  Analysis& analysis_;
  Simplifier& simplifier_;
  std::map<GameId, Rules> rules_;
  std::map<GameId, std::vector<Route>> plain_routes_;
  std::map<std::pair<GameId, std::size_t>, ExprPtr> legal_;  // By the number of parts of the target.
  std::map<GameId, bool> well_formed_;
  ExprPtr no_formula_;
};

/// Whether it has a `decreases` that must fall with every move. With endless play that is only a hint.
inline bool has_binding_measure(const Game& game) { return !game.decreases.empty() && !game.allows_endless_play; }

/// A quick argument from intervals and linear inequalities (termination.cpp). False shows nothing.
bool is_evidently_well_formed(Analysis& symbolic, const Game& game, const Rules& rules);
/// The same where Rules::has_lists, from the lengths and sums of lists (list_termination.cpp).
bool is_evidently_well_formed_with_lists(Analysis& symbolic, const Game& game, const Rules& rules);

}  // namespace gameproof::evaluator
