// Positions: the targets of moves, and questions about games.
#include <fmt/core.h>

#include "language/game/resolver.hpp"

namespace gameproof::language {
namespace {

std::string coordinates_of(const Game& game) {
  const std::string text = joined(names_of(game.variables));
  return game.variables.size() == 1 ? text : "(" + text + ")";
}

void collect_heaps(const Syntax& syntax, std::vector<const Syntax*>& parts) {
  if (!syntax.is(Op::Heaps)) return parts.push_back(&syntax);
  for (const Syntax& part : syntax.args) collect_heaps(part, parts);
}

bool names_heaps(const Syntax& syntax) {
  return syntax.is(Op::Let) && (syntax.args[1].is(Op::Heaps) || names_heaps(syntax.args[1]));
}

}  // namespace

ExprPtr Resolver::target(const Syntax& syntax, const Game& game) {
  if (syntax.is(Op::Let)) return let(syntax, [&](const Syntax& body) { return target(body, game); });
  if (!syntax.is(Op::If)) return position(syntax, game, true);
  Exprs args = {typed(syntax.args[0], Type::Truth), target(syntax.args[1], game), target(syntax.args[2], game)};
  return args[0] && args[1] && args[2] ? make(Op::If, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::position(const Syntax& syntax, const Game& game, bool allows_heaps) {
  const bool is_list = syntax.is(Op::Tuple);
  if (is_list && syntax.args.size() == 1) return position(syntax.args[0], game, allows_heaps);
  if (syntax.is(Op::Let)) return let(syntax, [&](const Syntax& body) { return position(body, game, allows_heaps); });
  if (syntax.is(Op::Heaps)) {
    if (allows_heaps) return heaps(syntax, game);
    return refuse(syntax.span, "one position is needed here, not several heaps", "ask about each heap by itself");
  }
  const std::size_t given = is_list ? syntax.args.size() : 1;
  if (given != game.variables.size()) {
    if (is_list && given > game.variables.size() && refuse_grouping(syntax)) return nullptr;
    return refuse(syntax.span,
                  fmt::format("a position of {} has {}, but this has {}", quote(game.name),
                              counted(game.variables.size(), "coordinate"), given),
                  fmt::format("give a value for {}{}", quote(coordinates_of(game)),
                              game.variables.size() == 1 ? "; several heaps are written `a & b`" : ", in that order"));
  }
  if (is_list) return uniform(Op::Tuple, syntax, Type::Integer);
  const ExprPtr only = typed(syntax, Type::Integer);
  return only ? make(Op::Tuple, {only}, syntax.span) : nullptr;
}

ExprPtr Resolver::heaps(const Syntax& syntax, const Game& game) {
  if (game.variables.size() != 1) {
    return refuse(
        syntax.span,
        fmt::format("`&` needs a game of one coordinate, but {} has {}", quote(game.name), game.variables.size()),
        "write the position as " + quote(coordinates_of(game)));
  }
  if (game.is_misere) {
    return refuse(syntax.span, fmt::format("`&` cannot be used with misère play, as in {}", quote(game.name)),
                  "drop `misere`, or give each heap a coordinate of its own");
  }
  std::vector<const Syntax*> written;
  collect_heaps(syntax, written);
  Exprs parts;
  for (const Syntax* heap : written) {
    if (names_heaps(*heap)) {
      return refuse(heap->span, "this `let` stands for one heap, but reaches over several",
                    "put it before the first heap, or in brackets with the heap that uses it");
    }
    if (ExprPtr part = typed(*heap, Type::Integer)) parts.push_back(std::move(part));
  }
  return parts.size() == written.size() ? make(Op::Heaps, std::move(parts), syntax.span) : nullptr;
}

ExprPtr Resolver::query(const Syntax& syntax) {
  const std::string word = quote(operator_of(syntax.op).name);
  if (scope_.is_in_rules) {
    return refuse(syntax.span, word + " cannot stand in the rules of a game",
                  "write the condition out; a move to what is not a position is never legal anyway");
  }
  scope_.asks_games = true;
  if (syntax.qualifier.text.empty() && !scope_.nearest_game) {
    return refuse(syntax.span, word + " speaks of the nearest game above, but there is none",
                  "declare the game before this line");
  }
  const Symbol* symbol = syntax.qualifier.text.empty() ? &*scope_.nearest_game : scope_.find_game(syntax.qualifier);
  if (symbol == nullptr || !symbol->index) return nullptr;
  const Game& game = scope_.module.games[*symbol->index];
  if (syntax.op == Op::Grundy && game.is_misere) {
    return refuse(syntax.span, fmt::format("`grundy` has no meaning in {}, which is played misère", quote(game.name)),
                  "use `win` or `lose`, or name a normal-play game, as in `other.grundy(n)`");
  }
  Exprs args = {position(syntax.args[0], game, syntax.op != Op::Position && syntax.op != Op::Legal)};
  if (syntax.op == Op::Legal) args.push_back(position(syntax.args[1], game, true));
  return args.front() && args.back() ? make_game_query(syntax.op, *symbol->index, std::move(args), syntax.span)
                                     : nullptr;
}

}  // namespace gameproof::language
