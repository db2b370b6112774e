// The values along one axis, as dots at their heights.
#pragma once

#include "report/figures/plot.hpp"

namespace gameproof::report {

/// All but the title and the frame.
DrawnPlot draw_charts(const Plot& plot, const Budget& budget);

}  // namespace gameproof::report
