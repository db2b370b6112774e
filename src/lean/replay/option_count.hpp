// That a Grundy value is at most the number of options, as smt/theory/grundy_values.cpp counts them.
#pragma once

#include "lean/replay/workbench.hpp"

namespace gameproof::lean::replay {

/// One fact for each way to count. Their variables have the names of Z3's.
Facts option_counts(Workbench& bench, smt::Term grundy_call);

}  // namespace gameproof::lean::replay
