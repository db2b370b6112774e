#include "report/pages/rules_text.hpp"

#include <fmt/core.h>

#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "language/written.hpp"

namespace gameproof::report {
namespace {

std::string code(std::string_view text) { return fmt::format("`{}`", text); }

std::string players_text(const Game& game) {
  std::string text = fmt::format("The players, {}, take turns, and either may start.", listed(game.players));
  for (std::size_t player = 0; player < game.players.size(); ++player) {
    std::vector<std::string> own;
    for (const Move& move : game.moves) {
      if (move.player == player) own.push_back(code(move.name));
    }
    if (!own.empty()) text += fmt::format(" Only {} may play {}.", game.players[player], listed(own));
  }
  return text;
}

std::string scores_text(const Module& written, const Game& game) {
  std::vector<std::string> gains;
  for (const Move& move : game.moves) {
    if (move.score) gains.push_back(fmt::format("`{}` for `{}`", language::print(written, *move.score), move.name));
  }
  if (gains.size() < game.moves.size()) gains.emplace_back("nothing for any other move");
  return fmt::format("The player who moves scores {}. Winning and losing do not depend on the score.", listed(gains));
}

std::string result_text(const Game& game, const Ending& ending) {
  if (ending.winner) return game.players[*ending.winner] + " wins";
  switch (ending.outcome.value_or(outcome_without_move(game))) {
    case Outcome::Loss: return "the player to move loses";
    case Outcome::Win: return "the player to move wins";
    case Outcome::Draw: return "the game is drawn";
  }
  return {};
}

void add_endings(Blocks& blocks, const Module& written, const Game& game) {
  const std::vector<std::string> endings = mapped(game.endings, [&](const Ending& ending) {
    return fmt::format("`{}`, and then {}.", language::print(written, *ending.condition), result_text(game, ending));
  });
  if (endings.size() == 1) return blocks.push_back({Paragraph{prose("Play ends as soon as " + endings[0])}});
  blocks.push_back({Paragraph{plain("Play ends as soon as one of these holds; the first that does decides:")}});
  Bullets list;
  for (const std::string& ending : endings) list.items.push_back({0, prose(ending)});
  blocks.push_back({std::move(list)});
}

}  // namespace

Text add_rules(Blocks& blocks, const Module& module, GameId id) {
  const Module& written = language::as_written(module);
  const Game& game = written.games[id];
  if (!game.players.empty()) blocks.push_back({Paragraph{prose(players_text(game))}});
  if (has_scores(game)) blocks.push_back({Paragraph{prose(scores_text(written, game))}});
  if (has_named_endings(game)) add_endings(blocks, written, game);
  return plain(fmt::format("{} player with no move {}. {}", has_named_endings(game) ? "Elsewhere, a" : "A",
                           verb_of(outcome_without_move(game)),
                           game.allows_endless_play ? "Play that goes on for ever is a draw. " : ""));
}

}  // namespace gameproof::report
