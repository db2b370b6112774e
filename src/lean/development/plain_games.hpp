// The text of a game and its positions in proofs, and the lemma that opens its moves.
#pragma once

#include <string>
#include <vector>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// `x0`, `x1`, ...
std::vector<std::string> slot_names(std::size_t count);
/// `(x0 x1 : Int) (x2 : List Int)`, each after a space.
std::string slot_binders(const std::vector<Variable>& variables);
/// `(name a b)`, or the name alone. The arguments are atoms or in brackets, here and below.
std::string applied(const std::string& name, const std::vector<std::string>& arguments);
/// The only one, or `(a, b)`.
std::string tuple_of(const std::vector<std::string>& members);
/// From proofs of the parts.
std::string conjunction_proof(const std::vector<std::string>& parts);

/// The game at the givens, which come first among `values`. It is a `HeapGame` if it splits heaps.
std::string game_at(Development& development, GameId game, const std::vector<std::string>& values);
/// The other values, as a position.
std::string position_at(const Game& game, const std::vector<std::string>& values);

/// `∀ variables Q, (∃ q, G.move p q ∧ Q q) ↔ G.position p ∧ ¬ over ∧ moves`, where `moves` has the shape of the rules,
/// with `G.position t ∧ Q t` for each target `t`. some_move() builds that right side for a `Q` of the language.
std::string moves_lemma(Development& development, GameId game);
/// A proof of `Replay.Earns` for the game's `rule` and `gains`, which opens its moves with their scores likewise.
std::string earns(const Game& game);

}  // namespace gameproof::lean
