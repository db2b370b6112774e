// The declarations of one file, with names resolved and types checked. No ExprPtr here is null unless noted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/digit_automaton.hpp"
#include "core/expr.hpp"

namespace gameproof {

using DefinitionId = std::size_t;
using GameId = std::size_t;
using ClaimId = std::size_t;

/// `name(variables) where condition`, and the `##` text above it.
struct Head {
  std::string name;
  std::vector<Variable> variables;
  ExprPtr where = make_truth(true);
  std::string documentation;  // Lines joined by '\n', without their `## `.
  Span span;                  // Of the name.
};

/// A const, def or automaton. A call is undefined where an argument is out of its variable's range or `where` fails.
struct Definition : Head {
  Type type = Type::Integer;
  ExprPtr body;  // Null for an automaton.
  std::optional<DigitAutomaton> automaton;
  Exprs decreases;
  bool is_const = false;
  bool is_recursive = false;  // Only the body may call it.
};

/// The variables are the parameters, whose slots follow the game's coordinates.
struct Move : Head {
  ExprPtr target;  // A Tuple, Heaps, or an If of targets.
};

/// The variables are the coordinates. `game b = a with {...}` is held whole, with copies of a's rules.
struct Game : Head {
  std::vector<Move> moves;
  Exprs endings;  // One for each `ends when`; each guards those after it.
  Exprs decreases;
  bool is_misere = false;
  std::optional<GameId> extends;  // Its moves and endings come first here.
};

enum class ClaimKind : std::uint8_t { Lemma, Theorem, Conjecture, Fallacy };

struct Claim : Head {
  ClaimKind kind = ClaimKind::Theorem;
  ExprPtr body;
};

struct Declaration {
  enum class Kind : std::uint8_t { Definition, Game, Claim };
  Kind kind = Kind::Definition;
  std::size_t index = 0;

  friend auto operator<=>(const Declaration&, const Declaration&) = default;
};

/// Only ever grows, and references into it stay valid: the checker adds discovered solutions while engines hold it.
struct Module {
  std::deque<Definition> definitions;
  std::deque<Game> games;
  std::deque<Claim> claims;
  std::vector<Declaration> order;  // As declared: each uses only itself and those before it.
  /// The file's declarations as the user wrote them, with the same ids. Null where this module is not a lowered one.
  std::shared_ptr<const Module> written;

  DefinitionId add(Definition definition);
  GameId add(Game game);
  ClaimId add(Claim claim);
  const Head& head(Declaration declaration) const;
};

std::string_view to_string(ClaimKind kind);
/// "n = 5, k = 2".
std::string describe(const std::vector<Variable>& variables, const Values& values);

/// One way through the Ifs of a move's target.
struct Branch {
  Exprs guards;    // Each guards those after it.
  ExprPtr target;  // A Tuple or Heaps.
};
std::vector<Branch> branches(const Move& move);
bool splits_heaps(const Game& game);

/// Every expression of a declaration.
Exprs expressions(const Module& module, Declaration declaration);
/// The definitions and games that `roots` name.
std::vector<Declaration> used_directly(const Exprs& roots);
/// The definitions and games that `roots` use, directly or not, each after all that it uses.
std::vector<Declaration> dependencies(const Module& module, const Exprs& roots);

}  // namespace gameproof
