// Takes the lists out of a term in which each list variable has been written out, and proves that its value stays.
#pragma once

#include <functional>

#include "lean/deduction/equalities.hpp"

namespace gameproof::lean {

/// What such a proof needs.
inline const Imports members_library = {"Gameproof.Coordinates.Members", "Gameproof.Coordinates.Places"};

class Rewriter {
 public:
  /// Moves a question, whose lists are written out, to a game without lists, unless it is in one.
  using MoveQuestion = std::function<Rewritten(const ExprPtr& question)>;

  /// Rules ask no questions, so they need no such function.
  explicit Rewriter(Development& development, MoveQuestion move_question = {})
      : development_(development), move_question_(std::move(move_question)) {}

  /// `scope` counts the variables, which are all integers. A list becomes a list that is written out, or an `if` of
  /// such. An `if` whose condition is constant becomes its branch.
  Rewritten rewrite(const ExprPtr& expr, std::size_t scope);

 private:
  bool has_lists(const Expr& node);
  Rewritten go_on(const Rewritten& so_far, const ExprPtr& next, const std::string& reason, std::size_t scope);
  Rewritten call(const ExprPtr& node, std::size_t scope);
  Rewritten conditional(const ExprPtr& node, std::size_t scope);
  Rewritten quantifier(const ExprPtr& node, std::size_t scope);
  Rewritten over_places(const ExprPtr& node, std::size_t scope);
  Rewritten operation(const ExprPtr& node, std::size_t scope);

  Development& development_;
  MoveQuestion move_question_;
  std::size_t nodes_ = 0;
};

}  // namespace gameproof::lean
