// Shows a table to its reader while it is being filled.
#pragma once

#include <functional>

#include "evaluator/table.hpp"

namespace gameproof::evaluator {

/// Gets a table whose cells before `end` are final. It may throw, to stop the work.
using TableWatcher = std::function<void(const Table& table, std::uint64_t end)>;

/// Calls a watcher, which may be empty, after every few milliseconds of work.
class TableWatch {
 public:
  static constexpr Work work_per_call = 4 * work_per_millisecond;

  TableWatch(const TableWatcher& watcher, const Budget& budget)
      : watcher_(watcher), budget_(budget), last_call_(budget.spent()) {}

  void reach(const Table& table, std::uint64_t end) {
    if (!watcher_ || budget_.spent() - last_call_ < work_per_call) return;
    last_call_ = budget_.spent();
    watcher_(table, end);
  }

 private:
  const TableWatcher& watcher_;
  const Budget& budget_;
  Work last_call_;
};

}  // namespace gameproof::evaluator
