// The passes of lowering, in their order, and what they share.
//
// A pass may change anything in the module but the ids, and may rely on those before it. It makes each node that it
// changes with lowered_from(), so that reports can still print what the user wrote.
#pragma once

#include <functional>
#include <unordered_map>
#include <utility>

#include "core/module.hpp"
#include "language/reporter.hpp"

namespace gameproof::language {

using Pass = void (*)(Module& module, Reporter& reporter);

/// Afterwards there is no Op::Let, and each of their names has given way to its value.
void expand_lets(Module& module, Reporter& reporter);
/// Afterwards there is no Op::Irrational, and whatever is rounded is whole.
void lower_roots(Module& module, Reporter& reporter);
/// Afterwards each base is a Number >= 2. Also refuses constant powers that are too large to work out.
void fold_bases(Module& module, Reporter& reporter);
/// Afterwards no move has a player and no ending a winner, `mover` is 0 or 1 at each position, and the targets of moves
/// and of `legal` start with the other player. A game that adds `players` no longer `extends` its parent.
void lower_players(Module& module, Reporter& reporter);
/// Afterwards nothing calls an open given, each fixed one is a const, and no given has a `where`. A game that has more
/// givens than its parent no longer `extends` it.
void lower_givens(Module& module, Reporter& reporter);
/// Afterwards a claim or def has a case for each value where it looked one up in a list of numbers, plainly within it.
void lower_lookups(Module& module, Reporter& reporter);

/// `node`, which takes the place of `source`, with the written form of that.
ExprPtr lowered_from(Expr node, const ExprPtr& source);

/// One that keeps `term` from being a constant; null if there is none.
const Definition* open_given_in(const Module& module, const ExprPtr& term);

/// The most variables that are in scope anywhere in a declaration.
std::size_t widest_scope(const Module& module, Declaration declaration);

/// Replaces the expressions of declarations. One that a game has inherited is not rewritten a second time.
class Rewriter {
 public:
  using Rewrite = std::function<ExprPtr(const ExprPtr&)>;

  Rewriter(Module& module, Rewrite rewrite) : module_(module), rewrite_(std::move(rewrite)) {}
  void apply(Declaration declaration);

 private:
  void replace(ExprPtr& root);

  Module& module_;
  Rewrite rewrite_;
  std::unordered_map<ExprPtr, ExprPtr> done_;
};

}  // namespace gameproof::language
