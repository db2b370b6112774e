// Translates the analysis of a position into the public header's plain types.
#include <fmt/core.h>

#include "api/inputs.hpp"
#include "core/vectors.hpp"
#include "report/analysis.hpp"
#include "report/position_text.hpp"
#include "smt/solver/backend.hpp"

namespace gameproof {
namespace {

GameId find_fixed_game(const Module& module, const std::string& name) {
  const GameId id = api::find_game(module, name);
  const Game& game = module.games[id];
  if (!game.givens.empty()) {
    throw UsageError(fmt::format("the given `{}` of `{}` is open; give it a value among the parameters",
                                 game.variables[0].name, game.name));
  }
  return id;
}

checker::Board read_board(const Game& game, const PositionQuery& query) {
  if (game.players.empty() && !query.mover.empty()) {
    throw UsageError(fmt::format("`{}` has no players; leave the mover empty", game.name));
  }
  const std::size_t mover = game.players.empty() ? 0 : checker::find_player(game, query.mover);
  return checker::board_of(game, mapped(query.position, language::read_constant), mover);
}

PositionReport::Outcome public_outcome(Outcome outcome) {
  switch (outcome) {
    case Outcome::Win: return PositionReport::Outcome::Win;
    case Outcome::Loss: return PositionReport::Outcome::Loss;
    case Outcome::Draw: break;
  }
  return PositionReport::Outcome::Draw;
}

PositionReport position_report(const report::Solved& solved) {
  const Game& game = solved.game();
  const checker::Analysis& analysis = solved.analysis;
  const auto public_move = [&](const checker::Play& play) {
    const Values target = flattened(checker::without_mover(game, checker::after(analysis.board, play)));
    return PositionReport::Move{game.moves[play.option.move].name, mapped(target, &Integer::to_string)};
  };
  PositionReport result = {.text = report::analysis_text(solved)};
  if (const std::optional<checker::Answer>& answer = analysis.outcome) {
    result.outcome = public_outcome(answer->outcome());
    result.winner = checker::winner_of(game, analysis.board, answer->outcome());
    result.moves = mapped(answer->moves, public_move);
  }
  if (const std::optional<checker::Answer>& answer = analysis.score) {
    result.score = answer->value.to_string();
    result.best_moves = mapped(answer->moves, public_move);
  }
  if (const std::optional<std::size_t> ending = analysis.end.value_or(checker::End()).ending) {
    result.ending = report::ending_text(solved.module, solved.id, *ending);
  }
  if (analysis.remoteness) result.remoteness = analysis.remoteness->to_string();
  if (analysis.unreached) result.errors.push_back({.text = *analysis.unreached});
  return result;
}

PositionReport solve_document(const api::Reader& read, const PositionQuery& query, const CheckSettings& settings) {
  const checker::CheckOptions options = api::options_of(settings);
  const smt::Z3ProcessScope z3_process;  // The host is left with no child of ours.
  language::Document document = api::read_document(read, query.parameters, options);
  PositionReport result;
  std::vector<FileReport::Message> errors = api::errors_in(document, [&] {
    const GameId game = find_fixed_game(document.module, query.game);
    const checker::Board board = read_board(document.module.games[game], query);
    checker::Player player(document.module, game, options, checker::Timing::InAll);
    result = position_report({document.module, game, checker::analyse(player, board, checker::Patience::Brief)});
  });
  return errors.empty() ? result : PositionReport{.errors = std::move(errors)};
}

}  // namespace

PositionReport solve_file(const std::string& path, const PositionQuery& query, const CheckSettings& settings) {
  const auto read = [&](const language::Settings& values) { return language::read_file(path, values); };
  return solve_document(read, query, settings);
}

PositionReport solve_text(std::string_view text, const PositionQuery& query, const CheckSettings& settings) {
  const auto read = [&](const language::Settings& values) { return language::read_text(text, "<text>", values); };
  return solve_document(read, query, settings);
}

}  // namespace gameproof
