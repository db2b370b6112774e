// Tables for which no order of the cells is known to do: with players, draws or endless play, and of the optima.
//
// It sweeps over the blocks of a Grid, forwards and backwards in turn, and works out each cell from its options as they
// stand. A block is visited again only if a cell within the reach of its moves has changed. So a game whose moves lead
// down takes one sweep, and one with cycles needs no lists of predecessors.
#pragma once

#include "evaluator/compiled/compiler.hpp"

namespace gameproof::evaluator {

struct RelaxedTable {
  Table table;             // As a Dense holds it: only the cells with a value are positions, and it keeps standings.
  std::vector<Bits> open;  // A bit for each cell that may be a position all the same. Empty if there is none.
};

/// Requires a game without lists or splits, and no Grundy values; with endless play, outcomes. A cell stays open if it
/// depends on a position outside the box, on a fault, or on a cycle that the game does not allow.
RelaxedTable relax_table(Compiler& compiler, const Memo& memo, const TableRequest& request);

}  // namespace gameproof::evaluator
