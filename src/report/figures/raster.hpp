// A drawing as pixels, two to a unit, in its colours for a light page.
#pragma once

#include <cstdint>
#include <vector>

#include "report/figures/drawing.hpp"

namespace gameproof::report {

struct Raster {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;  // Red, green and blue, row by row from the top.
};

/// Tiles and mosaics end at the edges of pixels, and so keep their exact colours. All else is smoothed.
Raster to_raster(const Drawing& drawing);

}  // namespace gameproof::report
