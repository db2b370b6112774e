// Questions about games: which game is meant, and whether the question has a meaning there.
#include <fmt/core.h>

#include "language/game/resolver.hpp"
#include "language/players.hpp"

namespace gameproof::language {

ExprPtr Resolver::query(const Syntax& syntax, Op op) {
  const Symbol* symbol = game_asked_by(syntax, op);
  if (symbol == nullptr || !symbol->index || refuse_query(syntax.span, op, *symbol->index)) return nullptr;
  const Game& game = scope_.module.games[*symbol->index];
  Exprs args = {listed_position(syntax.shape == Syntax::Shape::Call ? syntax : syntax.args[0], game, op)};
  if (op == Op::Legal) args.push_back(position(syntax.args[1], game, std::nullopt));
  return is_complete(args) ? make_game_query(op, *symbol->index, std::move(args), syntax.span) : nullptr;
}

/// Null after an error.
const Symbol* Resolver::game_asked_by(const Syntax& syntax, Op op) {
  const std::string word = quote(operator_of(op).name);
  if (scope_.is_in_rules) {
    reporter_.error(syntax.span, word + " cannot stand in the rules of a game",
                    "write the condition out; a move to what is not a position is never legal anyway");
    return nullptr;
  }
  if (scope_.is_in_given) {
    reporter_.error(syntax.span, word + " cannot stand in the `where` of a `given`",
                    "put it in the `where` of the claims that need it");
    return nullptr;
  }
  scope_.asks_games = true;
  const std::string_view qualifier = syntax.qualifier.text;
  const bool names_builtin =
      syntax.shape == Syntax::Shape::Call && qualifier == builtin_qualifier && !scope_.games.contains(qualifier);
  if (!qualifier.empty() && !names_builtin) return scope_.find_game(syntax.qualifier);
  if (scope_.nearest_game) return &*scope_.nearest_game;
  reporter_.error(syntax.span, word + " speaks of the nearest game above, but there is none",
                  "declare the game before this line");
  return nullptr;
}

bool Resolver::refuse_query(Span span, Op op, GameId id) {
  const Game& game = scope_.module.games[id];
  const auto refuse_for = [&](std::string_view reason, const char* mend) {
    reporter_.error(
        span, fmt::format("{} has no meaning in {}, which {}", quote(operator_of(op).name), quote(game.name), reason),
        mend);
    return true;
  };
  if (op == Op::Grundy && game.is_misere) {
    return refuse_for("is played misère", "use `win` or `lose`, or name a normal-play game, as in `other.grundy(n)`");
  }
  if (op == Op::Grundy && !admits_sums(game)) {
    return refuse_for(fmt::format("has {}", bar_to_sums(game)), "use `win`, `lose` or `draw`");
  }
  if ((op == Op::Shortest || op == Op::Longest || op == Op::Score) && game.allows_endless_play) {
    return refuse_for("has `endless play draws`", op == Op::Score
                                                      ? "remove that rule, if every play ends"
                                                      : "use `remoteness`, or remove that rule if every play ends");
  }
  if (op == Op::Score && splits_heaps(game)) {
    return refuse_for("splits heaps", "play the game on a list of heaps, as in `game name(h: list)`");
  }
  if (op == Op::Score && !has_scores(game) && !scope_.incomplete_games.contains(id)) {
    return refuse_for("has no move with `scores`", "say what a move gains, as in `move take(k): n - k scores k`");
  }
  return false;
}

}  // namespace gameproof::language
