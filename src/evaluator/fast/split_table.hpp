// The dense table of a game that splits heaps. One table serves all questions, and grows without starting again.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/table_watch.hpp"

namespace gameproof::evaluator {

namespace tables {
class SplitValues;
}

/// Its answers are empty once the rules have turned out not to fit. From then on it leaves the memo alone.
class SplitTable {
 public:
  /// Requires a memo of Grundy values.
  SplitTable(Compiler& compiler, Memo& memo);
  ~SplitTable();

  /// Of a position that the memo's table does not hold.
  std::optional<Value> value(Arguments position);
  std::optional<Table> table(const TableRequest& request, TableWatch& watch);

 private:
  bool can_afford(std::uint64_t heaps) const;
  /// False if the rules do not fit. It calls `report` after each few heaps.
  bool settle(std::uint64_t heaps, std::uint64_t room, const std::function<void()>& report);
  void make_room(std::uint64_t heaps);

  Compiler& compiler_;
  Interpreter& interpreter_;
  Memo& memo_;
  std::unique_ptr<tables::SplitValues> values_;  // Null until the rules are read.
  bool is_unfit_ = false;
  Work searched_ = 0;  // Since the table last grew.
};

}  // namespace gameproof::evaluator
