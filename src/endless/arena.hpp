// One move of a game, as formulas over sets of positions, and the way from such a formula to the provers.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "lists/summaries/session.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::endless {

using lists::Argument;
using lists::NoProof;

/// That a position, given by its coordinates, is a member.
using PositionSet = std::function<ExprPtr(const Exprs&)>;

/// A step is false at this position.
class FalseStep : public NoProof {
 public:
  FalseStep(const std::string& reason, Values where, std::optional<Values> target = std::nullopt)
      : NoProof(reason), position(std::move(where)), option(std::move(target)) {}

  Values position;
  std::optional<Values> option;  // The target of the move that it fails for, if it speaks of one.
};

class Arena {
 public:
  Arena(lists::Session& session, GameId game);

  lists::Session& session() const { return session_; }
  lists::Terms& terms() const { return session_.terms; }
  const lists::GameRules& rules() const { return rules_; }
  const Game& game() const { return rules_.game(); }
  /// The variables in which every set is written.
  const Exprs& position() const { return position_; }
  /// The members of a formula in those variables. It may be asked only about positions.
  PositionSet set_of(const ExprPtr& formula) const;

  /// That the mover at `from` has this outcome, a win or a loss, if `targets` are where the next player has the
  /// opposite.
  ExprPtr forces(Outcome outcome, const PositionSet& targets, const Exprs& from) const;

  /// These show that forces() holds, or that it fails, at each position that meets the premise.
  /// They throw FalseStep where it is not so, and NoProof where the provers cannot tell.
  Argument show_forced(Outcome outcome, const PositionSet& targets, const ExprPtr& premise) const;
  Argument show_not_forced(Outcome outcome, const PositionSet& targets, const ExprPtr& premise) const;
  /// The same for any formula. `failure` says what is wrong where it is false, with `{}` for the position.
  /// `target` is that of the move which the formula speaks of, if any.
  Argument show(const ExprPtr& premise, const ExprPtr& conclusion, const std::string& failure,
                const Exprs& target = {}) const;
  /// Whether it is shown that no position meets the formula. That proof is added to `argument`.
  bool show_empty(const ExprPtr& formula, Argument& argument) const;
  /// For each move, a target from this position that lies in the set, if the provers find one. For guesses only.
  std::vector<Values> some_options(const Values& from, const PositionSet& targets) const;

 private:
  ExprPtr has_move(const PositionSet& targets, const Exprs& from) const;
  Argument show_of_each_move(const ExprPtr& premise, const PositionSet& targets, const std::string& failure) const;

  lists::Session& session_;
  lists::GameRules rules_;
  Exprs position_;
};

PositionSet complement(const PositionSet& set);

}  // namespace gameproof::endless
