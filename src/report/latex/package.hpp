// gameproof.sty, which the pages and their pieces need.
#pragma once

#include <string_view>

namespace gameproof::report {

std::string_view latex_package();

}  // namespace gameproof::report
