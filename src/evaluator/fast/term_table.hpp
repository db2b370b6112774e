// The table of any integer term, by compiled code.
#pragma once

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/table_watch.hpp"

namespace gameproof::evaluator {

/// Requires a request with a term. A cell at which the code gets stuck is left to the reference.
Table term_table(Compiler& compiler, const TableRequest& request, TableWatch& watch);

}  // namespace gameproof::evaluator
