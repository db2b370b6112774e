// A drawing as SVG. It brings its own background and colours, for light and dark, so it can be read on any page.
#pragma once

#include <string>

#include "report/figures/drawing.hpp"

namespace gameproof::report {

/// The opening tag has the first line to itself.
std::string to_svg(const Drawing& drawing);

}  // namespace gameproof::report
