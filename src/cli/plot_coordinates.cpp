#include "cli/plot_coordinates.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::cli {
namespace {

constexpr int longest_plotted_list = 64;
constexpr Work work_to_find_lengths = 300 * work_per_millisecond;

std::vector<std::size_t> lengths_in(const Values& position) {
  return mapped(filtered(position, &Integer::is_list),
                [](const Integer& list) { return List::unboxed(list).length(); });
}

/// How near the lists come to having two members each.
std::size_t pairs_filled(const std::vector<std::size_t>& lengths) {
  std::size_t filled = 0;
  for (const std::size_t length : lengths) filled += std::min<std::size_t>(length, 2);
  return filled;
}

/// Of the first position that comes nearest to that.
std::vector<std::size_t> smallest_lengths(GameId game, std::size_t lists, evaluator::Evaluator& evaluator,
                                          Budget& budget) {
  struct Found {};
  std::vector<std::size_t> best(lists, 0);
  const auto note = [&](const Values& position) {
    const std::vector<std::size_t> lengths = lengths_in(position);
    if (pairs_filled(lengths) > pairs_filled(best)) best = lengths;
    if (pairs_filled(best) == 2 * lists) throw Found();
  };
  Budget share = budget.share(work_to_find_lengths);
  try {
    within_limit(Limit::Work, [&] { evaluator.for_each_position(game, longest_plotted_list, share, note); });
  } catch (const Found&) {
    return best;
  }
  return pairs_filled(best) > 0 ? best : std::vector<std::size_t>(lists, 2);
}

/// One bound for all, one for each of the game's coordinates, or one for each integer.
const Integer& bound_for(std::string_view flag, const Values& bounds, const Game& game,
                         const std::vector<PlotCoordinate>& coordinates, std::size_t index) {
  if (bounds.size() == 1) return bounds[0];
  if (bounds.size() == coordinates.size()) return bounds[index];
  const std::size_t first = first_coordinate(game);
  if (bounds.size() == game.variables.size() - first) return bounds[coordinates[index].slot - first];
  throw UsageError(fmt::format("{} has {} bounds, and the plot of `{}` has {}; give one bound, or one for each", flag,
                               bounds.size(), game.name, listed(mapped(coordinates, &PlotCoordinate::name), 8)));
}

}  // namespace

std::vector<std::size_t> list_lengths(const Module& module, GameId id, const Options& options,
                                      evaluator::Evaluator& evaluator, Budget& budget) {
  const Game& game = module.games[id];
  const auto lists = static_cast<std::size_t>(std::ranges::count_if(game.variables, &Variable::is_list));
  if (options.lengths.empty())
    return lists == 0 ? std::vector<std::size_t>() : smallest_lengths(id, lists, evaluator, budget);
  if (lists == 0) throw UsageError(fmt::format("`{}` has no list; leave out --length", game.name));
  if (options.lengths.size() != 1 && options.lengths.size() != lists) {
    throw UsageError(fmt::format("--length has {} numbers, and `{}` has {}; give one length, or one for each",
                                 options.lengths.size(), game.name, counted(lists, "list")));
  }
  std::vector<std::size_t> lengths;
  for (std::size_t list = 0; list < lists; ++list) {
    const Integer& length = options.lengths[options.lengths.size() == 1 ? 0 : list];
    if (length > longest_plotted_list) {
      throw UsageError(
          fmt::format("--length {} is too long to plot; give at most {}", length.to_string(), longest_plotted_list));
    }
    lengths.push_back(length.small());
  }
  return lengths;
}

std::vector<PlotCoordinate> plot_coordinates(const Game& game, const std::vector<std::size_t>& lengths,
                                             const Options& options, std::vector<std::string>& notes) {
  std::vector<PlotCoordinate> coordinates;
  auto length = lengths.begin();
  for (std::size_t slot = first_coordinate(game); slot < game.variables.size(); ++slot) {
    const Variable& variable = game.variables[slot];
    if (!variable.is_list) {
      coordinates.push_back({variable.name, slot});
      continue;
    }
    for (std::size_t i = 0; i < *length; ++i) coordinates.push_back({fmt::format("{}[{}]", variable.name, i), slot});
    ++length;
  }
  if (coordinates.empty()) throw UsageError("an empty list gives no axis; give --length 1 or more");

  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    PlotCoordinate& coordinate = coordinates[i];
    if (!options.from.empty()) coordinate.first = bound_for("--from", options.from, game, coordinates, i);
    coordinate.last = bound_for("--to", options.to, game, coordinates, i);
    if (coordinate.first > coordinate.last) {
      throw UsageError(fmt::format("`{}` would run from {} down to {}; give --from at most what --to is",
                                   coordinate.name, coordinate.first.to_string(), coordinate.last.to_string()));
    }
    if (coordinate.first >= 0 || game.variables[coordinate.slot].is_signed) continue;
    if (coordinate.last < 0) {
      throw UsageError(fmt::format("`{}` is never negative; give --to 0 or more for it", coordinate.name));
    }
    notes.push_back(fmt::format("`{}` is never negative, so it is shown from 0", coordinate.name));
    coordinate.first = 0;
  }
  return coordinates;
}

Values position_from(const Game& game, const std::vector<PlotCoordinate>& coordinates, std::size_t mover,
                     const Values& integers) {
  Values position;
  if (!game.players.empty()) position.emplace_back(mover);
  std::size_t next = 0;
  while (position.size() < game.variables.size()) {
    const std::size_t slot = position.size();
    if (!game.variables[slot].is_list) {
      position.push_back(integers[next++]);
      continue;
    }
    Values members;
    for (; next < integers.size() && coordinates[next].slot == slot; ++next) members.push_back(integers[next]);
    position.push_back(List(std::move(members)).boxed());
  }
  return position;
}

}  // namespace gameproof::cli
