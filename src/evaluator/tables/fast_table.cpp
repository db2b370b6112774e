// Chooses the method for a table from the shape of the rules.
#include "evaluator/table.hpp"

namespace gameproof::evaluator {

std::optional<Table> fast_table(const Module&, const TableRequest&, Budget&) { return std::nullopt; }

}  // namespace gameproof::evaluator
