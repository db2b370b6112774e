// Builds expressions without lists, and works out what is constant in them.
// Whatever it returns has the value of what was asked for, and is undefined at exactly the same places.
#pragma once

#include <optional>
#include <string>

#include "evaluator/evaluator.hpp"

namespace gameproof::lists::fixed {

using evaluator::Box;
using evaluator::Interval;

/// What cannot be written out in coordinates is a limit like any other. `reason` is a clause for a report.
[[noreturn]] void decline(const std::string& reason);

/// What stands for a move's target where that is no position.
ExprPtr no_position();
/// A term of this type that has no value.
ExprPtr undefined(Type type);

/// Each `box` has the ranges of the variables in scope.
class Folder {
 public:
  Folder(evaluator::Evaluator& evaluator, Budget& budget) : evaluator_(evaluator), budget_(budget) {}

  /// Requires arguments that are folded already. Declines a term that is too large.
  ExprPtr fold(const ExprPtr& node, const Box& box);
  ExprPtr make(Op op, Exprs args, const Box& box) { return fold(gameproof::make(op, std::move(args)), box); }
  /// Folds all of it, from the leaves up.
  ExprPtr refold(const ExprPtr& expr, const Box& box);

  /// These two may say "no" where they do not know.
  bool is_total(const ExprPtr& expr, const Box& box);
  bool is_natural(const ExprPtr& expr, const Box& box);
  /// True where all the terms are defined, and undefined elsewhere.
  ExprPtr all_defined(const Exprs& terms, const Box& box);
  /// `result`, after a condition that is true wherever it is defined.
  ExprPtr after(const ExprPtr& check, const ExprPtr& result, const Box& box);
  /// And or Or of parts that do not guard one another.
  ExprPtr unguarded(Op connective, const Exprs& parts, const Box& box);

  /// The first conjuncts, as far as they are surely defined. Where one of them is false, so is the whole.
  Exprs leading_conditions(const ExprPtr& where, const Box& box);
  /// A part of the box outside which `where` is false. Empty if it is false everywhere.
  std::optional<Box> narrowed(const ExprPtr& where, Box box);

 private:
  /// Empty for what has a call, a question about a game or a quantifier in it.
  std::optional<evaluator::Estimate> estimate(const ExprPtr& expr, const Box& box);
  ExprPtr fold_connective(const Expr& node, const Box& box);

  evaluator::Evaluator& evaluator_;
  Budget& budget_;
};

}  // namespace gameproof::lists::fixed
