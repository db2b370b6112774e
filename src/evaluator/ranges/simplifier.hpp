// Rewrites expressions into the tidy form in which the analysis and the compiler read them.
#pragma once

#include <map>

#include "evaluator/arithmetic/operators.hpp"
#include "evaluator/context.hpp"

namespace gameproof::evaluator {

/// What this folder cannot work out by itself. The interpreter answers.
class Semantics {
 public:
  virtual ~Semantics() = default;
  /// For a term that may never be needed: empty unless it certainly has this value. Reports no fault.
  virtual std::optional<Integer> speculate(const ExprPtr& expr, Arguments values) = 0;
  /// These three are as in Rulebook.
  virtual const ExprPtr& position_formula(GameId game) = 0;
  virtual const ExprPtr& formula(const Expr& query) = 0;
  virtual bool is_well_formed(GameId game) = 0;
};

class Simplifier {
 public:
  /// A def's `where` and body, simplified.
  struct Function {
    ExprPtr where;
    ExprPtr body;
  };

  Simplifier(Context& context, Semantics& semantics) : context_(context), semantics_(semantics) {}

  Context& context() const { return context_; }
  Semantics& semantics() const { return semantics_; }

  /// The same value, defined at the same places. Constants are folded, like terms collected, negations moved inwards,
  /// `implies` is written with `or`, and a set of plain numbers is sorted.
  ExprPtr simplify(const ExprPtr& expr);
  const Function& function(DefinitionId definition);
  /// What a `position`, a `legal` or a def that is not recursive stands for, with a slot for each of its
  /// spread_arguments(). It has the same value wherever `expr` is defined. Null for any other expression.
  ExprPtr expansion(const Expr& expr);
  /// A simplified condition with the defs and `position`s at its top expanded. `scope` is the number of slots around
  /// it.
  ExprPtr unfold(const ExprPtr& condition, std::size_t scope);

 private:
  ExprPtr unfold(const ExprPtr& condition, std::size_t scope, int& unfoldings);

  Context& context_;
  Semantics& semantics_;
  std::map<DefinitionId, Function> functions_;
};

/// Whether simplify() made this InSet a sorted set of distinct Numbers.
bool is_sorted_set(const Expr& expr);

}  // namespace gameproof::evaluator
