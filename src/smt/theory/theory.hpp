// The meaning of a module as terms: expressions, the options of a position, and the equations of games and defs.
#pragma once

#include <map>
#include <optional>

#include "core/module.hpp"
#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// What has been shown about a game or def.
struct Established {
  bool is_well_formed = false;
  Exprs measure;                // Over its variables. With endless play, no more than a suggestion for inductions.
  bool is_total = false;        // A def's calls are defined throughout its range and `where`.
  bool is_nonnegative = false;  // Of a recursive def.
  /// A def whose calls are nested may be known never to exceed this argument.
  std::optional<std::size_t> bounding_argument;
  /// For a def that is written out at each call: how deep the calls inside it go, itself included. Otherwise 0.
  std::size_t inline_depth = 0;
};
using Knowledge = std::map<Declaration, Established>;

/// A move, or a family of moves.
struct Step {
  std::size_t move = 0;
  Terms parameters;          // In terms of the variables.
  Terms variables;           // Those parameters that could not be written out.
  Term is_legal;             // Given that the source is a position.
  std::vector<Terms> parts;  // One position, or several heaps.
  Term score;                // What the mover gains.
};

class Theory {
 public:
  Theory(const Module& module, const Knowledge& knowledge, Budget& budget)
      : module_(module), knowledge_(knowledge), store_(budget) {}

  const Module& module() const { return module_; }
  TermStore& store() { return store_; }
  Budget& budget() const { return store_.budget(); }
  const Established& established(Declaration declaration) const;

  Terms constants(const std::vector<Variable>& variables);
  Terms variables(const std::vector<Variable>& declared);
  /// `scope` has a term for each slot.
  Term translate(const Expr& expr, const Terms& scope);
  Terms translate(const Exprs& exprs, const Terms& scope);
  /// One position, or several heaps.
  std::vector<Terms> translate_target(GameId game, const Expr& target, const Terms& scope);
  /// That no value is negative, except for `int` variables.
  Term in_range(const std::vector<Variable>& variables, const Terms& values);
  /// That they are in range and meet the `where`: a position, or the arguments of a def or claim.
  Term admits(const Head& head, const Terms& values);
  /// That a call of the def means something.
  Term is_defined(DefinitionId id, const Terms& args);

  std::vector<Step> steps(GameId game, const Terms& position);
  /// From the position in a call, or from its heaps side by side: a step in one heap leaves the others as they are.
  std::vector<Step> steps(Term game_call);
  /// Of one position, or the sum of several heaps.
  Term wins(GameId game, const std::vector<Terms>& parts);
  Term loses(GameId game, const std::vector<Terms>& parts);
  Term draws(GameId game, const std::vector<Terms>& parts);
  Term grundy(GameId game, const std::vector<Terms>& parts);
  /// A length of play, or a score. A score may not have several heaps, or split one.
  Term optimum(Function function, const std::vector<Terms>& parts);
  /// By a move that gains `score`, if that is given.
  Term legal(GameId game, const Terms& from, const std::vector<Terms>& parts, std::optional<Term> score = {});
  /// That some option of the position in a call of grundy has this value.
  Term reaches(Term grundy_call, Term value);

  /// Where the equation of a call of a game or def holds. False unless the game or def is well-formed.
  Term domain(Term user_call);
  /// What a call of a def equals, within its domain. Nothing for an automaton on unknowns.
  std::optional<Term> body(Term definition_call);
  /// What the call's value must obey. For grundy, smaller values are shown to be reached only up to `highest`.
  Term equation(Term user_call, std::size_t highest = 64);

 private:
  struct Template {
    Terms variables;
    Term term;
  };
  struct Rules {
    Terms coordinates;
    std::vector<Step> steps;
    bool splits_heaps = false;
  };

  const Rules& rules(GameId id);
  Term translate_call(const Expr& expr, const Terms& scope);
  Term translate_query(const Expr& expr, const Terms& scope);
  Term translate_quantifier(const Expr& expr, Terms scope);
  Term translate_membership(const Expr& expr, const Terms& scope);
  Term definition_body(DefinitionId id, const Terms& args);
  Term definedness(DefinitionId id, const Terms& args);
  Term mex_equation(Term grundy_call, std::size_t highest);

  const Module& module_;
  const Knowledge& knowledge_;
  TermStore store_;
  std::map<GameId, Rules> rules_;
  std::map<DefinitionId, Template> bodies_;
  std::map<DefinitionId, Template> definedness_;
  std::map<const Expr*, Terms> bound_variables_;  // Kept, so that a quantifier is the same term each time.
};

inline Declaration game_declaration(GameId id) { return {Declaration::Kind::Game, id}; }
inline Declaration definition_declaration(DefinitionId id) { return {Declaration::Kind::Definition, id}; }
inline Declaration declaration_of(Function function) {
  return function.is_game() ? game_declaration(function.index) : definition_declaration(function.index);
}

/// The arguments of a call, heap by heap.
std::vector<Terms> heaps_of(Term user_call);
/// Of the values of its variables, those that are not givens.
Terms without_givens(const Head& head, const Terms& values);
/// Those that are neither givens nor the player to move.
Terms coordinates_of(const Module& module, Declaration declaration, const Terms& values);
/// The values of its variables, made absolute where they may be negative.
Terms sizes_of(const Head& head, Terms values);
/// The order behind every induction: some term falls from a value that is not negative, and none before it rises.
/// It has no endless descent, whatever the terms are.
Term is_smaller(const Terms& measure, const Terms& than, TermStore& store);

}  // namespace gameproof::smt
