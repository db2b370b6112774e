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
  if (!syntax.is(Op::If)) return position(syntax, game);
  Exprs args = {typed(syntax.args[0], Type::Truth), target(syntax.args[1], game), target(syntax.args[2], game)};
  return args[0] && args[1] && args[2] ? make(Op::If, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::position(const Syntax& syntax, const Game& game, Place place) {
  const bool is_tuple = syntax.is(Op::Tuple);
  if (is_tuple && syntax.args.size() == 1) return position(syntax.args[0], game, place);
  if (syntax.is(Op::Let)) return let(syntax, [&](const Syntax& body) { return position(body, game, place); });
  if (syntax.is(Op::Heaps) || (is_one_heap_game(game) && looks_like_list(syntax))) {
    if (place == Place::Anywhere) return heaps(syntax, game);
    const char* mend = place == Place::BeforeArrow
                           ? "put only the heap that is played before the arrow, as in `legal(2 -> 1)`"
                       : syntax.is(Op::Heaps) ? "ask about each heap by itself"
                                              : "ask about each heap, as in `forall x in h: position(x)`";
    return refuse(syntax.span, "one position is needed here, not several heaps", mend);
  }
  const std::size_t given = is_tuple ? syntax.args.size() : 1;
  if (given != game.variables.size()) {
    if (is_tuple && given > game.variables.size() && refuse_grouping(syntax)) return nullptr;
    const char* advice = game.variables.size() > 1 ? ", in that order"
                         : is_one_heap_game(game)  ? "; several heaps are written `a & b` or `[a, b]`"
                                                   : "; a list is written `[a, b]`";
    return refuse(syntax.span,
                  fmt::format("a position of {} has {}, but this has {}", quote(game.name),
                              counted(game.variables.size(), "coordinate"), given),
                  fmt::format("give a value for {}{}", quote(coordinates_of(game)), advice));
  }
  if (is_tuple) {
    std::optional<Exprs> coordinates = arguments_for(game.variables, syntax.args);
    return coordinates ? make(Op::Tuple, std::move(*coordinates), syntax.span) : nullptr;
  }
  const ExprPtr only = typed(syntax, game.variables[0].type());
  return only ? make(Op::Tuple, {only}, syntax.span) : nullptr;
}

ExprPtr Resolver::heaps(const Syntax& syntax, const Game& game) {
  if (game.variables.size() != 1) {
    return refuse(
        syntax.span,
        fmt::format("`&` needs a game of one coordinate, but {} has {}", quote(game.name), game.variables.size()),
        "write the position as " + quote(coordinates_of(game)));
  }
  if (game.variables[0].is_list) {
    return refuse(syntax.span,
                  fmt::format("`&` needs a game of one integer, but {} is played on a list", quote(game.name)),
                  "write the list, as in `[a, b]` or `l ++ r`");
  }
  return side_by_side(syntax);
}

ExprPtr Resolver::side_by_side(const Syntax& syntax) {
  std::vector<const Syntax*> written;
  collect_heaps(syntax, written);
  Exprs parts;
  bool has_list = false;
  for (const Syntax* heap : written) {
    if (names_heaps(*heap)) {
      return refuse(heap->span, "this `let` stands for one heap, but reaches over several",
                    "put it before the first heap, or in brackets with the heap that uses it");
    }
    const bool is_list = looks_like_list(*heap);
    has_list = has_list || is_list;
    parts.push_back(typed(*heap, is_list ? Type::List : Type::Integer));
  }
  if (!is_complete(parts)) return nullptr;
  if (!has_list) return make(Op::Heaps, std::move(parts), syntax.span);
  for (ExprPtr& part : parts) {
    if (part->type != Type::List) part = make(Op::List, {part}, part->span);
  }
  return make(Op::HeapList, {make(Op::Concat, std::move(parts), syntax.span)}, syntax.span);
}

ExprPtr Resolver::number_or_list(const Syntax& syntax) {
  if (!syntax.is(Op::Heaps)) return typed(syntax, looks_like_list(syntax) ? Type::List : Type::Integer);
  const ExprPtr several = side_by_side(syntax);
  if (!several) return nullptr;
  return several->op == Op::HeapList ? several->args[0] : make(Op::List, several->args, syntax.span);
}

ExprPtr Resolver::query(const Syntax& syntax) {
  const std::string word = quote(operator_of(syntax.op).name);
  if (scope_.is_in_rules) {
    return refuse(syntax.span, word + " cannot stand in the rules of a game",
                  "write the condition out; a move to what is not a position is never legal anyway");
  }
  if (scope_.is_in_given) {
    return refuse(syntax.span, word + " cannot stand in the `where` of a `given`",
                  "put it in the `where` of the claims that need it");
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
  Place place = Place::Anywhere;
  if (syntax.op == Op::Position) place = Place::InPosition;
  if (syntax.op == Op::Legal) place = Place::BeforeArrow;
  Exprs args = {position(syntax.args[0], game, place)};
  if (syntax.op == Op::Legal) args.push_back(position(syntax.args[1], game));
  return args.front() && args.back() ? make_game_query(syntax.op, *symbol->index, std::move(args), syntax.span)
                                     : nullptr;
}

}  // namespace gameproof::language
