// Decides when a memo's dense table grows, and by how much.
//
// Nothing says beforehand whether the positions asked for will be dense. This is the ski rental problem: search goes
// first, and once it has cost a fair share of what a table would, the table is made. Either way little is lost.
#pragma once

#include "evaluator/compiled/compiler.hpp"

namespace gameproof::evaluator {

class GrowingTable {
 public:
  GrowingTable(Compiler& compiler, Memo& memo)
      : compiler_(compiler), interpreter_(compiler.interpreter()), memo_(memo) {}

  /// Of a position that the table does not hold.
  Value value(Arguments position);

 private:
  using Corner = std::vector<std::uint64_t>;
  struct Plan {
    Corner last;   // Of a new box; empty if the present one is filled further.
    double cells;  // That are to be worked out.
    double price;
  };

  std::optional<Plan> plan(const Corner& position) const;
  double growth_factor(double affordable) const;
  Corner enlarged(const Corner& position, double factor) const;
  void grow(const Corner& position, const Plan& chosen);
  void replace_table(const Corner& last);

  Compiler& compiler_;
  Interpreter& interpreter_;
  Memo& memo_;
  Dense former_;       // A smaller table, from which the memo's is filled as far as it goes.
  Work searched_ = 0;  // Since the table last grew.
  double work_per_cell_ = 2;
  double refused_cells_ = std::numeric_limits<double>::infinity();  // A table of this size met a limit.
  bool is_steady_ = false;    // The last table took no more work for each cell than was expected.
  bool is_by_cells_ = false;  // No method fits the rules, so the table is filled only as far as it is needed.
  bool is_stalled_ = false;   // Filling has met a cell that no amount of work settles.
};

}  // namespace gameproof::evaluator
