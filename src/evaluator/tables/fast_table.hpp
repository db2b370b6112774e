// Tables by methods that fit the Shape of the rules, and what those methods share.
#pragma once

#include <optional>
#include <string>

#include "evaluator/table.hpp"
#include "evaluator/tables/kernels.hpp"
#include "evaluator/tables/masks.hpp"
#include "evaluator/tables/shape.hpp"

namespace gameproof::evaluator::tables {

/// One table in the making.
struct Job {
  /// Spends the work with that of `masks`, and now and then reports that `cells_done` cells are done.
  void advance(Work work, std::uint64_t cells_done);
  /// Holds the table and all that was claimed beside it to the memory limit.
  void claim_memory(double bytes);
  /// Claims the memory, and provides it.
  ZeroedMemory allocate(std::uint64_t count, std::size_t bytes_each);

  const Shape& shape;
  const TableRequest& request;
  const Kernels& kernels;
  Table& table;
  Budget& budget;
  std::string method;  // For `--trace`. Whoever fills the table may be more exact, and say why no faster way fits.
  MaskBuilder masks;
  Work unreported_work = 0;
  double claimed_bytes = 0;
};

/// Outcomes with one coordinate.
void fill_heap_outcomes(Job& job);
/// Outcomes with two or more.
void fill_grid_outcomes(Job& job);
/// Grundy values.
void fill_grundy_values(Job& job);

/// How many cells back an offset leads.
std::uint64_t cell_distance(const Point& offset, const Table& table);

/// Empty, and quickly so, if no method fits. A shape is taken only if its rules are defined throughout the box and
/// every play from the box ends.
std::optional<Table> fast_table(Interpreter& interpreter, const TableRequest& request,
                                const Kernels& kernels = native_kernels());

}  // namespace gameproof::evaluator::tables
