// Tables by the reference, one position after another. The fast methods leave it the cells that they cannot settle.
#pragma once

#include "evaluator/plain/interpreter.hpp"
#include "evaluator/table_watch.hpp"

namespace gameproof::evaluator {

/// A term that only asks about the position itself, as `score(n)` does, becomes a request for that kind.
TableRequest without_plain_query(const Module& module, TableRequest request);

Table tabulate(Interpreter& interpreter, const TableRequest& request, TableWatch& watch);

/// Tells the request how far the table is, at one cell in many.
inline void report_progress(const TableRequest& request, const Table& table, std::uint64_t cell) {
  if (cell % 4'096 != 0 || !request.progress) return;
  request.progress(static_cast<double>(cell) / static_cast<double>(table.cells()));
}

/// Sets the cells that it is given, if they are positions.
class Tabulator {
 public:
  Tabulator(Interpreter& interpreter, const TableRequest& request, Table& table);

  void add(std::uint64_t cell);
  /// With endless play cells wait, to be explored together. This sets them.
  void finish();
  bool has_waiting_cells() const { return !waiting_cells_.empty(); }

 private:
  void set_term(std::uint64_t cell);
  void set_value(std::uint64_t cell, Value value);

  Interpreter& interpreter_;
  const TableRequest& request_;
  Table& table_;
  Memo* memo_;  // Null for a term.
  Override<std::optional<Work>> own_allowance_;
  Values position_;
  std::vector<std::uint64_t> waiting_cells_;
  Values waiting_positions_;
};

/// Sets a cell in a table of remotenesses.
void set_standing(const Game& game, Table& table, std::uint64_t cell, const Integer& standing);

}  // namespace gameproof::evaluator
