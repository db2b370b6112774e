// The integers that make up a position in a plot, with the ranges that --from and --to give them.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::cli {

/// An integer coordinate, or one member of a list.
struct PlotCoordinate {
  std::string name;
  std::size_t slot = 0;  // Of its variable in the game.
  Integer first;
  Integer last;
  Values chosen;  // By --slice, rising. Otherwise empty.

  Integer count() const { return chosen.empty() ? last - first + 1 : Integer(chosen.size()); }
};

/// For each list of the game: that of --length, or else as in the smallest position whose lists have two or more.
/// This and the next throw UsageError.
std::vector<std::size_t> list_lengths(const Module& module, GameId id, const Options& options,
                                      evaluator::Evaluator& evaluator, Budget& budget);

/// Adds a note for each range that had to be cut at 0.
std::vector<PlotCoordinate> plot_coordinates(const Game& game, const std::vector<std::size_t>& lengths,
                                             const Options& options, std::vector<std::string>& notes);

/// The inverse: a position from the mover, and a value for each of those.
Values position_from(const Game& game, const std::vector<PlotCoordinate>& coordinates, std::size_t mover,
                     const Values& integers);

}  // namespace gameproof::cli
