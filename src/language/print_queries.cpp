// Questions about games, with the players by name.
#include "core/limited.hpp"
#include "language/expression_printer.hpp"
#include "language/players.hpp"

namespace gameproof::language {
namespace {

bool is_player_number(const Expr& expr) { return expr.op == Op::Number && (expr.value == 0 || expr.value == 1); }

/// That `next` is the player after `mover`; null if it plainly is.
ExprPtr condition_on_turn(const ExprPtr& mover, const ExprPtr& next) {
  const ExprPtr other = other_player(mover);
  const bool are_both_players = is_player_number(*mover) && is_player_number(*next) && mover->value != next->value;
  return are_both_players || same(*next, *other) ? nullptr : make(Op::Equal, {next, other});
}

}  // namespace

void ExpressionPrinter::write_query(const Expr& expr) {
  const Override target_game(target_game_, std::optional(expr.index));
  const Game& game = module_.games[expr.index];
  if (expr.op == Op::Legal) return write_legal(expr, game);
  write_query_name(expr);
  write_position(*expr.args[0], game);
  text_ += ')';
}

/// With the opening bracket.
void ExpressionPrinter::write_query_name(const Expr& expr) {
  const std::string_view name = operator_of(expr.op).name;
  const bool is_replaced = !is_reserved(name) && is_defined(name, true);
  if (nearest_game_ != expr.index || is_replaced) text_ += module_.games[expr.index].name + ".";
  text_ += name;
  text_ += '(';
}

void ExpressionPrinter::write_position(const Expr& position, const Game& game) {
  if (position.op != Op::Tuple) return write_bare(position, false);
  const std::span<const ExprPtr> shown = coordinates_of(position);
  Exprs parts(shown.begin(), shown.end());
  const bool has_numbered_player = !game.players.empty() && is_player_number(*parts[0]);
  if (has_numbered_player) parts[0] = make_player(module_, game, parts[0]->value == 1 ? 1 : 0);
  write_list(parts, "");
}

/// The language names no player after the arrow. Lowering does, and the checker may put any term there.
void ExpressionPrinter::write_legal(const Expr& expr, const Game& game) {
  const Expr& source = *expr.args[0];
  const Expr& target = *expr.args[1];
  const bool are_tuples = source.op == Op::Tuple && target.op == Op::Tuple;
  const bool has_next_player = !game.players.empty() && are_tuples && target.args.size() == source.args.size();
  ExprPtr turn;
  if (has_next_player) turn = condition_on_turn(coordinates_of(source)[0], coordinates_of(target)[0]);
  if (turn) text_ += '(';
  write_query_name(expr);
  write_position(source, game);
  write_operator("->");
  if (target.op == Op::Tuple) {
    write_list(coordinates_of(target).subspan(has_next_player ? 1 : 0), "");
  } else {
    write_bare(target, false);
  }
  text_ += ')';
  if (!turn) return;
  write_operator("and");
  write(*turn, Level::And, true);
  text_ += ')';
}

}  // namespace gameproof::language
