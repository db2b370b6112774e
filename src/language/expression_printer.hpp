// Expressions to text, with few brackets, that reads back to the same tree.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/module.hpp"
#include "language/line_breaks.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {

/// What follows its name: nothing, ": int", ": list" or ": int list".
std::string_view type_suffix(const Variable& variable);

class ExpressionPrinter {
 public:
  explicit ExpressionPrinter(const Module& module) : module_(module) {}

  /// Starts a declaration, with no variables in scope, from which the first `definitions` can be seen.
  void start(std::optional<GameId> nearest_game, std::size_t definitions);
  /// Brings variables into scope from `first_slot`, renaming any that would hide a name. Returns "a, b: int".
  std::string bind(std::size_t first_slot, const std::vector<Variable>& variables);
  /// Brings variables into scope from slot 0, under just these names.
  void inherit(std::vector<std::string> names) { names_ = std::move(names); }

  /// From now on a player is shown as a number, until its name is declared. An excerpt may lack the game that does so.
  void forget_players() { players_.emplace(); }
  void declare_players(const std::vector<std::string>& names);

  /// Of the variables in scope, by slot.
  const std::vector<std::string>& names() const { return names_; }

  /// The text has break marks. Unless it `is_last`, an `if`, a `let` or a quantifier at its end is put in brackets.
  /// Unless it `is_written`, its calls and positions start with the givens that lowering added, which are left out.
  std::string print(const Expr& expr, bool is_last, bool is_written);

 private:
  void write(const Expr& expr, Level loosest, bool is_last);
  void write_bare(const Expr& expr, bool is_last);
  void write_name(const Expr& expr);
  void write_symbol(const Expr& expr, bool is_last);
  void write_target(const Expr& expr, bool is_last);
  void write_infix(const Expr& expr, const Infix& infix, bool is_last);
  void write_sum(const Expr& expr);
  void write_product(const Expr& expr, Level first);
  void write_connective(const Expr& expr, bool is_last);
  void write_membership(const Expr& expr, std::string_view word);
  void write_conditional(const Expr& expr);
  void write_quantifier(const Expr& expr);
  void write_comprehension(const Expr& expr);
  void write_binding(const Expr& expr, bool needs_where);
  void write_heaps(const Expr& expr);
  void write_let(const Expr& expr);
  void write_rounded(const Expr& expr);
  void write_quotient(const Expr& expr);
  void write_irrational(const Expr& expr);
  void write_builtin(const Expr& expr);
  void write_query(const Expr& expr);
  void write_position(const Expr& position, const Game& game);
  void write_legal(const Expr& expr, const Game& game);
  void write_query_name(const Expr& expr);
  bool can_name_player(const std::string& name) const;
  void write_list(std::span<const ExprPtr> items, std::string_view brackets);
  void write_operator(std::string_view spelling);
  std::span<const ExprPtr> without_givens(const Exprs& values, const Head& head) const;
  std::span<const ExprPtr> coordinates_of(const Expr& tuple) const;
  bool is_defined(std::string_view name, bool as_function);

  const Module& module_;
  std::optional<GameId> nearest_game_;
  std::optional<GameId> target_game_;  // Whose position a tuple is here, if it is one.
  bool is_written_ = false;
  std::size_t visible_definitions_ = 0;
  /// The definitions that could clash with a variable or a built-in, gathered when first needed.
  std::optional<std::map<std::pair<bool, std::string_view>, DefinitionId>> definitions_;
  std::optional<std::set<std::string>> players_;  // Those that are declared; empty for all.
  std::vector<std::string> names_;                // By slot.
  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace gameproof::language
