// Tables for LaTeX, as rows of boxes: unlike a longtable they break between pages in two columns too.
#pragma once

#include <string>
#include <string_view>

#include "report/pages/page.hpp"

namespace gameproof::report {

/// One that is too wide for a page is cut into several, each with the first column. `page` is as for latex_text().
std::string latex_table(const Grid& grid, std::string_view page);

}  // namespace gameproof::report
