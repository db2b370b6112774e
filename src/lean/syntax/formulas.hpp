// Formulas that are built so that their Lean text unfolds to that of a declaration. Nothing here simplifies them.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/module.hpp"

namespace gameproof::lean {

/// What a built-in such as `even`, `ceil`, `digit` or `in` stands for, which is the same to Lean by definition.
/// Null for any other node.
ExprPtr unabbreviated(const Expr& expr);

/// That each value of a variable that is not signed is not negative. `scope` counts the variables around the values.
Exprs range_conditions(const std::vector<Variable>& variables, const Exprs& values, std::size_t scope);
/// Those and the `where`, if there is one, in one conjunction: a position, or the arguments of a def.
ExprPtr admits(const Head& head, const Exprs& values, std::size_t scope);
/// That some ending holds, over the game's variables.
ExprPtr is_over(const Game& game);

/// The same variables without their ranges.
std::vector<Variable> signed_copies(std::vector<Variable> variables);

/// A Tuple for each heap of a Tuple or Heaps.
Exprs parts_of(const Game& game, const Expr& target);
/// That a Tuple is a position, or each of several heaps.
ExprPtr are_positions(const Module& module, GameId game, const Expr& target, std::size_t scope);
/// Lean's `Each`: the conjunction, closed by `true`.
ExprPtr each_of(Exprs conditions);

/// Says something of a Tuple, Heaps or a HeapList that stands in a scope of so many variables.
using TargetCondition = std::function<ExprPtr(const ExprPtr& target, std::size_t scope)>;
/// That some legal move has a target that meets the condition, over the game's variables. It has the shape of the
/// right side of moves_lemma().
ExprPtr some_move(const Module& module, GameId id, const TargetCondition& condition);

/// With `position` and each def that is not recursive or an automaton written out, which is the same to Lean by
/// definition. Throws LimitReached if that grows too large.
ExprPtr unfolded(const Module& module, const ExprPtr& expr, std::size_t scope);

}  // namespace gameproof::lean
