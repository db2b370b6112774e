// Positions as coloured cells: planes for two axes; for one, a strip that is folded into rows if it is long.
#pragma once

#include "report/figures/plot.hpp"

namespace gameproof::report {

/// All but the title and the frame.
DrawnPlot draw_planes(const Plot& plot, const Budget& budget);

}  // namespace gameproof::report
