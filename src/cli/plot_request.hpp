// From the flags of `plot` to the positions that it is to show.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"
#include "cli/plot_coordinates.hpp"

namespace gameproof::cli {

/// One panel.
struct Slice {
  std::string title;
  std::size_t mover = 0;
  Values corner;  // Each coordinate's value, at the start of the axes.
};

struct PlotRequest {
  std::vector<PlotCoordinate> coordinates;  // Their ranges hold just what is shown.
  std::vector<std::size_t> axes;            // Across, and perhaps up.
  std::vector<Slice> slices;
  std::vector<std::size_t> lengths;  // Of the game's lists.
  std::vector<std::string> notes;    // Where less is shown than was asked for, and why.
};

/// `movers` are the players if the values differ by who is to move, and otherwise none. Throws UsageError.
PlotRequest read_plot_request(const Module& module, GameId game, const std::vector<std::string>& movers,
                              const Options& options, evaluator::Evaluator& evaluator, Budget& budget);

}  // namespace gameproof::cli
