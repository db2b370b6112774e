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
#include "core/hints.hpp"
#include "core/value_kind.hpp"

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
  /// Lowering makes each open given that a declaration uses one of its first variables, in the order declared. These
  /// are their ids. Calls and positions pass them on unchanged, and the user never sees them there.
  std::vector<DefinitionId> givens;
};

/// What a `given` declares about one of its names.
struct Given {
  Variable range;
  bool continues = false;  // It is declared together with the one before. The last of them has the `where` of all.
};

/// A const, def, automaton or given.
/// A call is undefined where an argument is out of its variable's range or `where` fails.
struct Definition : Head {
  Type type = Type::Integer;
  ExprPtr body;  // Null for an automaton, and for an open given, which nothing calls after lowering.
  std::optional<DigitAutomaton> automaton;
  std::optional<Given> given;  // One that --set fixes is a const too.
  Exprs decreases;
  bool is_const = false;
  bool is_player = false;     // A const, 0 or 1, that a game's `players` declares.
  bool is_recursive = false;  // Only the body may call it.

  bool is_open_given() const { return given && !body; }
};

/// The variables are the parameters, whose slots follow the game's coordinates.
struct Move : Head {
  ExprPtr target;  // A Tuple, Heaps, a HeapList, or an If of targets.
  ExprPtr score;   // What the mover gains; null without `scores`. It need be defined only where the move is legal.
  std::optional<std::size_t> player;  // 0 or 1, after `by`. Lowering makes it a condition, and leaves this empty.
};

/// A rule that ends play where its condition holds.
struct Ending {
  ExprPtr condition;
  /// Empty for `ends when`, where it is as if the mover had no move.
  std::optional<Outcome> outcome;
  /// 0 or 1, for `PLAYER wins when`; the outcome is then a win, and that player's. Lowering leaves this empty.
  std::optional<std::size_t> winner;
};

/// The variables are the coordinates. `game b = a with {...}` is held whole, with copies of a's rules.
///
/// With players, the first coordinate after the givens is `mover`, in the written form too. There, the targets of moves
/// and of `legal` lack it. Lowering adds it to them, and confines it to 0 and 1; after that the players are mere names.
struct Game : Head {
  std::vector<Move> moves;
  std::vector<Ending> endings;       // The first that holds decides, so each guards those after it.
  Exprs decreases;                   // With endless play it is a hint, which nothing checks or may trust.
  std::vector<std::string> players;  // None or two.
  bool is_misere = false;
  bool allows_endless_play = false;  // Then play need not end, even if the game is well-formed.
  std::optional<GameId> extends;     // Its moves and endings come first here.
};

enum class ClaimKind : std::uint8_t { Lemma, Theorem, Conjecture, Fallacy };

struct Claim : Head {
  ClaimKind kind = ClaimKind::Theorem;
  ExprPtr body;
  Hints hints;  // The checker may add guessed ones. Those that the user wrote are in Module::written.
};

struct Declaration {
  enum class Kind : std::uint8_t { Definition, Game, Claim };
  Kind kind = Kind::Definition;
  std::size_t index = 0;

  friend auto operator<=>(const Declaration&, const Declaration&) = default;
};

/// The `where` of a `given`, once --set has fixed all that it speaks of. Settings that break it are an error.
struct SettingCondition {
  std::vector<DefinitionId> givens;
  ExprPtr condition;  // Without variables.
};

/// Only ever grows, and references into it stay valid: the checker adds discovered solutions while engines hold it.
struct Module {
  std::deque<Definition> definitions;
  std::deque<Game> games;
  std::deque<Claim> claims;
  std::vector<Declaration> order;  // As declared: each uses only itself and those before it.
  std::vector<SettingCondition> setting_conditions;
  /// The file's declarations as the user wrote them, with the same ids. Null where this module is not a lowered one.
  std::shared_ptr<const Module> written;

  DefinitionId add(Definition definition);
  GameId add(Game game);
  ClaimId add(Claim claim);
  const Head& head(Declaration declaration) const;
  /// Whether the file declares it. The others were added in the course of a check.
  bool is_declared(Declaration declaration) const;
};

std::string_view to_string(ClaimKind kind);
/// "n = 5, k = 2".
std::string describe(const std::vector<Variable>& variables, const Values& values);

/// One way through the Ifs of a move's target.
struct Branch {
  Exprs guards;    // Each guards those after it.
  ExprPtr target;  // A Tuple, Heaps or a HeapList.
};
std::vector<Branch> branches(const Move& move);
/// Heaps or a HeapList.
bool is_several_heaps(const Expr& node);
bool splits_heaps(const Game& game);
/// Whether it has no players, no endless play, and no ending but `ends when`. Otherwise it has no Grundy values either.
bool admits_sums(const Game& game);
/// Whether a rule allows a draw. Otherwise each position wins or loses.
bool has_draws(const Game& game);
bool has_scores(const Game& game);
/// Whether some ending names an outcome, so that it matters which one holds.
bool has_named_endings(const Game& game);
/// Of a position that has no move and meets no ending.
Outcome outcome_without_move(const Game& game);
/// Requires a lowered game.
Outcome outcome_at(const Game& game, const Ending& ending);
Exprs ending_conditions(const Game& game);
/// The slot of `mover`. Requires players.
inline std::size_t mover_slot(const Game& game) { return game.givens.size(); }
/// Whether its heaps can stand side by side: it admits sums, and has one integer coordinate besides its givens.
bool is_one_heap_game(const Game& game);
bool has_list(const std::vector<Variable>& variables);

/// Every expression of a declaration, apart from hints.
Exprs expressions(const Module& module, Declaration declaration);
/// The definitions and games that `roots` name.
std::vector<Declaration> used_directly(const Exprs& roots);
/// The definitions and games that `roots` use, directly or not, each after all that it uses.
std::vector<Declaration> dependencies(const Module& module, const Exprs& roots);

/// Whether only the evaluator and the list prover can give it a meaning: it, or something that it uses, has a list, or
/// has several heaps in misère play. Z3 and the automata must never be asked about such a declaration.
bool needs_lists(const Module& module, Declaration declaration);
/// needs_lists(), without a look at what the declaration uses.
bool itself_needs_lists(const Module& module, Declaration declaration);

}  // namespace gameproof
