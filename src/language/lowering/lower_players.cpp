// Removes the players: `mover` becomes a coordinate like any other, which is 0 or 1 and which each move flips.
#include <fmt/core.h>

#include <set>
#include <utility>

#include "core/limits.hpp"
#include "language/lowering/constants.hpp"
#include "language/lowering/pass.hpp"
#include "language/players.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

constexpr std::size_t folded_bits = 256;
/// The player of a `legal` stands twice afterwards, so each one inside another doubles the work of every engine.
constexpr std::size_t deepest_sharing = 6;

ExprPtr mover_at(Span span) { return make_variable(0, std::string(mover_name), span); }

ExprPtr written_or_itself(const ExprPtr& expr) { return expr->written ? ExprPtr(expr->written) : expr; }

/// `guard and condition`. The written form shows the guard too, since the checker reuses these conditions in claims.
ExprPtr guarded(const ExprPtr& guard, const ExprPtr& condition) {
  if (is_true(*condition)) return guard;
  const auto both = [&](const ExprPtr& first, const ExprPtr& second) {
    return make(Op::And, flattened(Op::And, {first, second}), condition->span);
  };
  return lowered_from(*both(guard, condition), both(written_or_itself(guard), written_or_itself(condition)));
}

/// A position, or an If of positions, with the player who is to move there.
ExprPtr with_player(const ExprPtr& target, const ExprPtr& player) {
  Expr node = *target;
  if (node.op == Op::If) {
    node.args[1] = with_player(node.args[1], player);
    node.args[2] = with_player(node.args[2], player);
  } else {
    node.args.insert(node.args.begin(), player);
  }
  return lowered_from(std::move(node), target);
}

class PlayerLowering {
 public:
  PlayerLowering(Module& module, Reporter& reporter) : module_(module), reporter_(reporter) {}

  /// To be called for each definition, in order.
  void add(const Definition& definition) { constants_.add(definition); }

  /// `sharing` counts the `legal`s in whose player `expr` stands.
  ExprPtr lower_queries(const ExprPtr& expr, std::size_t sharing = 0) {
    const bool takes_player = is_game_query(expr->op) && !module_.games[expr->index].players.empty();
    Exprs args = expr->args;
    if (takes_player) check_player(*args[0]->args[0], module_.games[expr->index]);
    if (takes_player && expr->op == Op::Legal) {
      if (sharing == deepest_sharing) return refuse_sharing(expr);
      args[0] = lower_queries(args[0], sharing + 1);
      args[1] = with_player(lower_queries(args[1], sharing), other_player(args[0]->args[0]));
    } else {
      for (ExprPtr& arg : args) arg = lower_queries(arg, sharing);
    }
    if (args == expr->args) return expr;
    return lowered_from(*with_arguments(*expr, std::move(args)), expr);
  }

  /// To be called for each game that has players, in order.
  void lower_game(Game& game) {
    if (game.extends && module_.games[*game.extends].players.empty()) game.extends.reset();
    if (game.extends) {
      const Game& parent = module_.games[*game.extends];
      const Game& written_parent = module_.written->games[*game.extends];
      game.where = parent.where;
      std::ranges::copy(parent.moves, game.moves.begin());
      lower_moves(game, parent.moves.size());
      lower_endings(game, written_parent.endings.size(), parent.endings);
    } else {
      const ExprPtr is_player = make(Op::LessEqual, {mover_at(game.span), make_number(1, game.span)}, game.span);
      game.where = guarded(is_player, game.where);
      lower_moves(game, 0);
      lower_endings(game, 0, {});
    }
  }

 private:
  ExprPtr is_to_move(const Game& game, std::size_t player, Span span) const {
    const ExprPtr written = make(Op::Equal, {mover_at(span), make_player(module_, game, player, span)}, span);
    return lowered_from(*make(Op::Equal, {mover_at(span), make_number(player, span)}, span), written);
  }

  void lower_moves(Game& game, std::size_t first) const {
    for (Move& move : std::span(game.moves).subspan(first)) {
      if (move.player) move.where = guarded(is_to_move(game, *move.player, move.span), move.where);
      move.player.reset();
      move.target = with_player(move.target, other_player(mover_at(move.target->span)));
    }
  }

  /// `lowered` stands for the endings before `first`.
  void lower_endings(Game& game, std::size_t first, std::vector<Ending> lowered) const {
    for (const Ending& ending : std::span(game.endings).subspan(first)) {
      if (!ending.winner) {
        lowered.push_back(ending);
        continue;
      }
      const ExprPtr& condition = ending.condition;
      lowered.push_back({guarded(is_to_move(game, *ending.winner, condition->span), condition), Outcome::Win});
      lowered.push_back({condition, Outcome::Loss});
    }
    game.endings = std::move(lowered);
  }

  void check_player(const Expr& player, const Game& game) {
    const std::optional<Integer> value = constants_.fold(player);
    if (!value || *value == 0 || *value == 1 || !is_unreported(player.span)) return;
    reporter_.error(player.span,
                    fmt::format("the player to move comes first, and is 0 or 1, but this is {}", value->to_string()),
                    fmt::format("write {} or {}", quote(game.players[0]), quote(game.players[1])));
  }

  ExprPtr refuse_sharing(const ExprPtr& legal) {
    if (is_unreported(legal->span)) {
      reporter_.error(legal->span, fmt::format("`legal` is nested deeper than the limit of {}", deepest_sharing),
                      "move the inner one into a `def`");
    }
    return legal;
  }

  /// One place in the text may be met many times: as a `let`'s value, or in the middle of a chain.
  bool is_unreported(Span span) { return reported_.emplace(span.line, span.column).second; }

  Module& module_;
  Reporter& reporter_;
  Constants constants_{folded_bits};
  std::set<std::pair<std::uint32_t, std::uint32_t>> reported_;
};

}  // namespace

void lower_players(Module& module, Reporter& reporter) {
  if (std::ranges::none_of(module.definitions, &Definition::is_player)) return;
  PlayerLowering lowering(module, reporter);
  Rewriter rewriter(module, [&](const ExprPtr& root) { return lowering.lower_queries(root); });
  for (const Declaration declaration : module.order) {
    if (declaration.kind != Declaration::Kind::Game) rewriter.apply(declaration);
    if (declaration.kind == Declaration::Kind::Definition) lowering.add(module.definitions[declaration.index]);
    if (declaration.kind != Declaration::Kind::Game || module.games[declaration.index].players.empty()) continue;
    Game& game = module.games[declaration.index];
    lowering.lower_game(game);
    // Only inherited rules can be too wide: they were read without `mover`.
    if (!game.extends && widest_scope(module, declaration) > limits::variables) reporter.too_many_variables(game.span);
  }
}

}  // namespace gameproof::language
