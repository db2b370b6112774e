// Positions: the targets of moves, and the arguments of questions about games.
#include <fmt/core.h>

#include "language/game/resolver.hpp"
#include "language/players.hpp"

namespace gameproof::language {
namespace {

std::string tuple_of(std::span<const Variable> variables) {
  const std::string text = joined(names_of(variables));
  return variables.size() == 1 ? text : "(" + text + ")";
}

/// Whether a `let` for `name` stands anywhere in `syntax`.
bool binds(const Syntax& syntax, std::string_view name) {
  if (syntax.is(Op::Let) && syntax.bound[0].name.text == name) return true;
  return std::ranges::any_of(syntax.args, [&](const Syntax& arg) { return binds(arg, name); });
}

/// The first name in `syntax` that a `let` of `target` binds, and that `syntax` does not bind again.
const Syntax* find_let_name(const Syntax& syntax, const Syntax& target) {
  if (syntax.shape == Syntax::Shape::Name) return binds(target, syntax.name.text) ? &syntax : nullptr;
  if (!syntax.bound.empty()) return nullptr;
  for (const Syntax& arg : syntax.args) {
    if (const Syntax* found = find_let_name(arg, target)) return found;
  }
  return nullptr;
}

void collect_heaps(const Syntax& syntax, std::vector<const Syntax*>& parts) {
  if (!syntax.is(Op::Heaps)) return parts.push_back(&syntax);
  for (const Syntax& part : syntax.args) collect_heaps(part, parts);
}

template <typename Test>
bool has_part(const Syntax& syntax, const Test& test) {
  return test(syntax) || std::ranges::any_of(syntax.args, [&](const Syntax& arg) { return has_part(arg, test); });
}

/// As in `win(alice, n)`.
std::string usage_with_player(Op asked, std::string_view player, const Game& game) {
  return fmt::format("{}({}, {}{})", operator_of(asked).name, player, joined(names_of(listed_coordinates(game))),
                     asked == Op::Legal ? " -> ..." : "");
}

bool names_heaps(const Syntax& syntax) {
  return syntax.is(Op::Let) && (syntax.args[1].is(Op::Heaps) || names_heaps(syntax.args[1]));
}

}  // namespace

ExprPtr Resolver::score(const Syntax& syntax, const Syntax& target) {
  const Syntax* name = target.is(Op::Let) ? find_let_name(syntax, target) : nullptr;
  if (name == nullptr) return typed(syntax, Type::Integer);
  return refuse(name->span, fmt::format("the `let` for {} ends at `scores`", quote(name->name.text)),
                "write the `let` again after `scores`, or make the name a variable of the move");
}

ExprPtr Resolver::target(const Syntax& syntax, const Game& game) {
  if (syntax.is(Op::Let)) return let(syntax, [&](const Syntax& body) { return target(body, game); });
  if (!syntax.is(Op::If)) return position(syntax, game, std::nullopt);
  Exprs args = {typed(syntax.args[0], Type::Truth), target(syntax.args[1], game), target(syntax.args[2], game)};
  return args[0] && args[1] && args[2] ? make(Op::If, std::move(args), syntax.span) : nullptr;
}

ExprPtr Resolver::position(const Syntax& syntax, const Game& game, Asked asked) {
  if (syntax.is(Op::Tuple)) return listed_position(syntax, game, asked);
  if (syntax.is(Op::Let)) return let(syntax, [&](const Syntax& body) { return position(body, game, asked); });
  if (is_several(syntax, game)) return heaps(syntax, game, asked);
  return coordinates(std::span(&syntax, 1), syntax.span, game, asked);
}

ExprPtr Resolver::listed_position(const Syntax& list, const Game& game, Asked asked) {
  if (list.args.size() == 1) return position(list.args[0], game, asked);
  if (list.args.size() > game.variables.size() && refuse_grouping(list)) return nullptr;
  const bool follows_player = !game.players.empty() && asked && list.args.size() == 2;
  if (follows_player && is_several(list.args[1], game)) return heaps(list.args[1], game, asked);
  return coordinates(list.args, list.span, game, asked);
}

bool Resolver::is_several(const Syntax& syntax, const Game& game) const {
  const std::span<const Variable> listed = listed_coordinates(game);
  return syntax.is(Op::Heaps) || (listed.size() == 1 && !listed[0].is_list && looks_like_list(syntax));
}

bool Resolver::names_player(const Syntax& syntax) const {
  if (syntax.shape != Syntax::Shape::Name) return false;
  const auto value = scope_.values.find(syntax.name.text);
  return value != scope_.values.end() && scope_.noun_of(value->second) == "player";
}

ExprPtr Resolver::coordinates(std::span<const Syntax> items, Span span, const Game& game, Asked asked) {
  const bool takes_player = !game.players.empty() && asked;
  const std::span<const Variable> variables = takes_player ? std::span(game.variables) : listed_coordinates(game);
  if (items.size() != variables.size()) return refuse_coordinates(items, span, game, asked);
  Exprs parts;
  for (const Syntax& item : items) parts.push_back(typed(item, variables[parts.size()].type()));
  if (!is_complete(parts)) return nullptr;
  if (takes_player) warn_of_misplaced_player(items, game, *asked);
  // The printer shows a player's name for these numbers, and that must read back as the same.
  if (takes_player && parts[0]->op == Op::Number && parts[0]->value <= 1) {
    parts[0] = make_player(scope_.module, game, parts[0]->value == 1 ? 1 : 0, parts[0]->span);
  }
  return make(Op::Tuple, std::move(parts), span);
}

/// Players are numbers, so `win(n, alice)` has a meaning, but hardly the one that was meant.
void Resolver::warn_of_misplaced_player(std::span<const Syntax> items, const Game& game, Op asked) {
  const auto is_player = [&](const Syntax& item) { return names_player(item) && !scope_.find_slot(item.name.text); };
  if (has_part(items[0], [&](const Syntax& part) { return is_player(part) || part.name.text == mover_name; })) return;
  const auto player = std::ranges::find_if(items, is_player);
  if (player == items.end()) return;
  const Variable& coordinate = game.variables[static_cast<std::size_t>(player - items.begin())];
  reporter_.warning(
      player->span,
      fmt::format("the player {} stands for the coordinate {} here", quote(player->name.text), quote(coordinate.name)),
      fmt::format("put the player to move first, as in `{}`", usage_with_player(asked, player->name.text, game)));
}

ExprPtr Resolver::refuse_coordinates(std::span<const Syntax> items, Span span, const Game& game, Asked asked) {
  const std::span<const Variable> listed = listed_coordinates(game);
  const std::string name = quote(game.name);
  const bool has_one_more = items.size() == listed.size() + 1;
  if (!game.players.empty() && asked) {
    const bool has_mover = scope_.is_typed_value && scope_.find_slot(mover_name);
    const std::string_view player = has_mover ? mover_name : std::string_view(game.players[0]);
    const bool lacks_player = items.size() == listed.size() && !names_player(items[0]);
    const std::string cause = lacks_player
                                  ? fmt::format("{} has players, so the one to move comes first", name)
                                  : fmt::format("a position of {} has the player to move and {}, but this has {}", name,
                                                counted(listed.size(), "coordinate"), counted(items.size(), "part"));
    return refuse(span, cause, fmt::format("write `{}`", usage_with_player(*asked, player, game)));
  }
  if (has_one_more && !game.players.empty()) {
    return refuse(items[0].span, "a target names no player, since the other one is always to move there",
                  "give just " + quote(tuple_of(listed)));
  }
  if (has_one_more && names_player(items[0])) {
    return refuse(items[0].span, name + " has no `players`, so its positions name none",
                  "give just " + quote(tuple_of(listed)) + ", or name another game, as in `other.win(...)`");
  }
  const char* advice = listed.size() > 1        ? ", in that order"
                       : is_one_heap_game(game) ? "; several heaps are written `a & b` or `[a, b]`"
                       : listed[0].is_list      ? "; a list is written `[a, b]`"
                                                : "";
  return refuse(
      span,
      fmt::format("a position of {} has {}, but this has {}", name, counted(listed.size(), "coordinate"), items.size()),
      fmt::format("give a value for {}{}", quote(tuple_of(listed)), advice));
}

ExprPtr Resolver::heaps(const Syntax& syntax, const Game& game, Asked asked) {
  if (asked == Op::Score) {
    return refuse(syntax.span, "`score` takes one position, not several heaps",
                  "play the game on a list of heaps, as in `game name(h: list)`");
  }
  if (asked == Op::Position || asked == Op::Legal) {
    const char* mend = asked == Op::Legal ? "put only the heap that is played before the arrow, as in `legal(2 -> 1)`"
                       : syntax.is(Op::Heaps) ? "ask about each heap by itself"
                                              : "ask about each heap, as in `forall x in h: position(x)`";
    return refuse(syntax.span, "one position is needed here, not several heaps", mend);
  }
  if (!admits_sums(game)) {
    return refuse(
        syntax.span,
        fmt::format("heaps cannot stand side by side in {}, which has {}", quote(game.name), bar_to_sums(game)),
        "give each heap a coordinate, or play the game on a list of heaps, as in `game name(h: list)`");
  }
  if (game.variables.size() != 1) {
    return refuse(
        syntax.span,
        fmt::format("`&` needs a game of one coordinate, but {} has {}", quote(game.name), game.variables.size()),
        "write the position as " + quote(tuple_of(game.variables)));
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

}  // namespace gameproof::language
