// A plot as the bytes of a file. PNG is encoded here, so that only the program needs libpng, and the library does not.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "report/figures/plot.hpp"

namespace gameproof::cli {

enum class PlotFormat : std::uint8_t { Svg, Png, Tikz };

/// By the path's ending. Throws UsageError if that is not known, or if a TeX file there is not a plot.
PlotFormat choose_plot_format(const std::string& path);
std::string_view name_of(PlotFormat format);

struct PlotFile {
  std::string bytes;
  std::uint64_t block_across = 1;  // As in DrawnPlot.
  std::uint64_t block_up = 1;
  bool is_coarsened = false;  // To fit in TeX's memory.
};

/// Throws UsageError if TeX cannot hold even a coarse picture.
PlotFile make_plot_file(report::Plot plot, PlotFormat format, const Budget& budget);

}  // namespace gameproof::cli
