// Letters as strokes of a pen, so that a raster needs no font file and is the same on every machine.
#pragma once

#include <string_view>
#include <vector>

#include "report/figures/drawing.hpp"

namespace gameproof::report {

/// The pen visits these points in turn.
using Stroke = std::vector<Point>;

struct Lettering {
  std::vector<Stroke> strokes;  // From the start of the baseline, with y upwards.
  double width = 0;
};

/// It knows ASCII and a few signs more. Any other character is an empty box.
Lettering lettering_of(std::string_view text);

}  // namespace gameproof::report
