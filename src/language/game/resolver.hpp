// The syntax of an expression to its written form, with names resolved and types checked.
//
// A null result means that an error was reported, here or for a declaration that is used. It spreads upwards in
// silence, while the other operands are still checked.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "language/game/scope.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {

inline bool is_complete(const Exprs& parts) { return std::ranges::find(parts, nullptr) == parts.end(); }

class Resolver {
 public:
  /// The apparent types of the names that are bound by `let`s which have not been resolved yet.
  using LetTypes = std::map<std::string_view, std::optional<Type>>;

  explicit Resolver(Scope& scope) : scope_(scope), reporter_(scope.reporter) {}

  /// An integer, a truth value or a list.
  ExprPtr value(const Syntax& syntax);
  ExprPtr typed(const Syntax& syntax, Type type);
  /// An integer or a list, where heaps joined by `&` are the list of them.
  ExprPtr number_or_list(const Syntax& syntax);
  /// Where a move of `game` leads.
  ExprPtr target(const Syntax& syntax, const Game& game);
  /// What follows `scores`, after that `target`.
  ExprPtr score(const Syntax& syntax, const Syntax& target);
  /// The type that a def's body has by its outermost form, before the def itself has one.
  std::optional<Type> apparent_type(const Syntax& syntax, const LetTypes& lets = {}) const;

 private:
  // Operators, in resolver.cpp.
  ExprPtr refuse(Span span, std::string cause, std::string mend);
  bool refuse_grouping(const Syntax& syntax);
  /// `resolved`, which is the value of `syntax`, if it has that type.
  ExprPtr require(ExprPtr resolved, const Syntax& syntax, Type type);
  std::optional<Exprs> arguments_for(const std::vector<Variable>& variables, const std::vector<Syntax>& args);
  std::optional<Exprs> all_typed(const std::vector<Syntax>& args, Type type);
  ExprPtr uniform(Op op, const Syntax& syntax, Type argument_type);
  ExprPtr number(const Syntax& syntax);
  ExprPtr operation(const Syntax& syntax);
  ExprPtr chain(const Syntax& syntax);
  ExprPtr conditional(const Syntax& syntax);
  ExprPtr membership(const Syntax& syntax);
  ExprPtr power(const Syntax& syntax);
  ExprPtr quantifier(const Syntax& syntax);
  ExprPtr body_of(const Syntax& binder);
  ExprPtr let(const Syntax& syntax, const std::function<ExprPtr(const Syntax&)>& resolve_body);

  // `floor` and `ceil`, in resolve_rounded.cpp.
  ExprPtr rounded(const Syntax& syntax);
  /// Whether it is `phi`, or a call of `sqrt` that no def takes.
  bool is_irrational(const Syntax& syntax) const;
  /// Whether one of those or a quotient stands in it, outside all calls and roundings.
  bool is_real(const Syntax& syntax) const;
  ExprPtr refuse_irrational(const Syntax& syntax);
  ExprPtr real(const Syntax& syntax);
  /// Whether it is the `floor` of `phi` times integers, which is an operator of its own.
  bool is_golden(const Syntax& syntax) const;
  ExprPtr golden(const Syntax& syntax);

  // Lists, in resolve_lists.cpp.
  bool looks_like_list(const Syntax& syntax) const { return apparent_type(syntax) == Type::List; }
  ExprPtr member(const Syntax& syntax);
  ExprPtr list_literal(const Syntax& syntax);
  ExprPtr index(const Syntax& syntax);
  ExprPtr list_membership(const Syntax& syntax);
  ExprPtr list_sum(const Syntax& syntax);
  ExprPtr list_chain(const Syntax& syntax);
  ExprPtr fold(const Syntax& syntax);

  // Names and calls, in resolve_calls.cpp.
  ExprPtr name(const Syntax& syntax);
  ExprPtr call(const Syntax& syntax);
  ExprPtr refuse_function(const Syntax& syntax);
  ExprPtr refuse_arity(const Syntax& syntax, std::size_t wanted, std::string_view usage);
  ExprPtr call_definition(const Syntax& syntax, const Symbol& symbol);
  ExprPtr call_itself(const Syntax& syntax);
  ExprPtr call_builtin(const Syntax& syntax, const Operator& builtin);
  bool names_open_definition(const Syntax& syntax) const;
  std::optional<Type> type_of_name(const Syntax& syntax) const;

  // Questions about games, in resolve_queries.cpp.
  /// `syntax` is a Query, or a Call with the query's name.
  ExprPtr query(const Syntax& syntax, Op op);
  const Symbol* game_asked_by(const Syntax& syntax, Op op);
  /// Reports a query that has no meaning in this game.
  bool refuse_query(Span span, Op op, GameId id);

  // Positions, in resolve_positions.cpp.
  /// The query whose position it is. Empty for a target, of a move or of `legal`, which names no player.
  using Asked = std::optional<Op>;
  ExprPtr position(const Syntax& syntax, const Game& game, Asked asked);
  /// The position whose coordinates are the arguments of `list`.
  ExprPtr listed_position(const Syntax& list, const Game& game, Asked asked);
  ExprPtr coordinates(std::span<const Syntax> items, Span span, const Game& game, Asked asked);
  ExprPtr refuse_coordinates(std::span<const Syntax> items, Span span, const Game& game, Asked asked);
  void warn_of_misplaced_player(std::span<const Syntax> items, const Game& game, Op asked);
  bool is_several(const Syntax& syntax, const Game& game) const;
  bool names_player(const Syntax& syntax) const;
  ExprPtr heaps(const Syntax& syntax, const Game& game, Asked asked);
  /// Heaps, or a HeapList if one of the parts is a list.
  ExprPtr side_by_side(const Syntax& syntax);

  Scope& scope_;
  Reporter& reporter_;
};

}  // namespace gameproof::language
