// An outline as blocks of a page.
#pragma once

#include <vector>

#include "core/proof.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// Lists of its steps, parted by the automata that they show.
Blocks outline_blocks(const std::vector<OutlineStep>& steps);

}  // namespace gameproof::report
