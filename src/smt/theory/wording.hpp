// From terms back to the language, for measures, outlines and messages.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// `scope` gives the symbols their slots. Others are known by their names alone, which is enough to print them.
ExprPtr to_expr(const Module& module, Term term, const Terms& scope);
/// The same, but each subterm for which `spelled` is not null is written so.
ExprPtr to_expr(const Module& module, Term term, const Terms& scope, const std::function<ExprPtr(Term)>& spelled);
/// Whether it would be too long to read.
bool is_too_long(Term term);

class Wording {
 public:
  /// For text about this declaration. Queries about any game but the nearest before it are qualified.
  Wording(const Module& module, Declaration about);

  /// In the language's syntax; cut short if it is very long.
  std::string text(Term term) const;
  /// "a, b - k".
  std::string list(const Terms& terms) const;
  /// "n - 1", or "(a, b - k)".
  std::string tuple(const Terms& terms) const;
  /// The same for the values of a head's variables, without the givens if each stands for itself. Empty if none is
  /// left.
  std::string arguments(const Head& head, const Terms& values) const;
  /// "alice", if the term is 0 or 1. Requires a game with players.
  std::string player(GameId game, Term mover) const;
  /// Between backticks.
  std::string quoted(Term term) const { return '`' + text(term) + '`'; }
  std::string quoted(const Expr& expr) const;

 private:
  const Module& module_;
  std::optional<GameId> nearest_;
};

}  // namespace gameproof::smt
