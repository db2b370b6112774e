#include "cli/list_coordinates.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "lists/fixed_length/expander.hpp"

namespace gameproof::cli {
namespace {

constexpr Work most_work = 50 * work_per_millisecond;

}  // namespace

std::optional<GameId> game_in_coordinates(Module& module, evaluator::Evaluator& evaluator, GameId game,
                                          const Integer& to, Budget& budget) {
  const Game& source = module.games[game];
  // A box has no negative members, and what endless play leaves undecided depends on the box.
  if (std::ranges::any_of(source.variables, &Variable::is_signed) || source.allows_endless_play) return std::nullopt;
  Budget share = budget.share(most_work);
  const auto write_out = [&]() -> std::optional<GameId> {
    lists::fixed::Expander expander(module, evaluator);
    const lists::fixed::ExpandedGame* const expanded = expander.fixed_game(game, share);
    if (expanded == nullptr || to < lists::fixed::longest_list(expanded->layout)) return std::nullopt;
    const Game& fixed = module.games[expanded->game];
    const bool is_alike = !fixed.variables.empty() && fixed.players == source.players;
    return is_alike && evaluator.is_evidently_well_formed(expanded->game, share) ? std::optional(expanded->game)
                                                                                 : std::nullopt;
  };
  return within_limits(write_out).value.value_or(std::nullopt);
}

}  // namespace gameproof::cli
