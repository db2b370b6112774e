// A mosaic as few rectangles, which keeps SVG small and TikZ within TeX's memory.
#pragma once

#include <vector>

#include "report/figures/drawing.hpp"

namespace gameproof::report {

/// In a mosaic's columns and rows.
struct Patch {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;
};

struct Layer {
  Ink ink = Ink::Pen;
  std::vector<Patch> patches;
};

/// To be painted in order. A layer runs on under later ones, which saves patches and leaves no seams. Paper has none.
std::vector<Layer> layers_of(const Mosaic& mosaic);

}  // namespace gameproof::report
