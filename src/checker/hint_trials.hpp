// Plays a claim's strategies, and tries its witnesses, at small values.
#pragma once

#include <vector>

#include "discovery/witnesses/subject.hpp"

namespace gameproof::checker {

/// As a `strategy` would name it, between backticks.
std::string move_text(const Move& move, const Values& parameters);

/// Whether none is negative, but for an `int`.
bool are_in_range(const Values& values, const std::vector<Variable>& variables);

/// A hint is asked to work only where the claim would be false otherwise. It may be meant for any one of the claim's
/// positions or quantifiers, so it is at fault only if it fails for each. Both throw LimitReached.
class HintTrial {
 public:
  /// Requires hints without lists, and `points` that the claim admits, smallest first.
  HintTrial(discovery::Subject& subject, const Hints& hints, const std::vector<Values>& points);

  /// At most one for each game.
  std::vector<Diagnostic> try_strategies();
  /// Of a proved claim, a witness about a game is left alone: it may serve a proof by contradiction.
  std::optional<Diagnostic> try_witnesses(bool is_proved);

 private:
  /// Whether a hint was needed at all, and where it first failed.
  struct Result {
    bool was_needed = false;
    std::optional<Diagnostic> failure;
  };

  static std::optional<Diagnostic> common_failure(const std::vector<Result>& results);

  Result try_at_position(const Expr& query);
  std::vector<Integer> needed_values(const Expr& query, const Values& point, const Values& position);
  bool has_strategy(GameId game, const Integer& value) const;
  std::optional<Diagnostic> play(const Expr& query, const Values& point, const Values& position, const Integer& value);
  std::optional<std::string> fault_of(const MoveHint& hint, const Values& scope, const Values& position,
                                      const Integer& value);
  std::optional<Values> target_of(const MoveHint& hint, const Values& position, const Values& parameters);

  Result try_at_quantifier(const Expr& quantifier);
  std::optional<Diagnostic> fit(const Expr& quantifier, const Values& point);

  std::optional<Integer> value(const ExprPtr& term, const Values& values);
  std::optional<Values> values(const Exprs& terms, const Values& values);
  bool holds(const ExprPtr& formula, const Values& values) { return value(formula, values) == Integer(1); }
  std::string at(const Values& point) const;

  discovery::Subject& subject_;
  const Module& module_ = subject_.module;
  evaluator::Evaluator& evaluator_ = subject_.evaluator;
  Budget& budget_ = subject_.budget;
  const Hints& hints_;
  const std::vector<Values>& points_;
  ExprPtr statement_;  // The `where` implies the body.
};

}  // namespace gameproof::checker
