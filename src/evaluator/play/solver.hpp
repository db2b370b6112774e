// Answers questions about positions, from the memo, by search, or by growing a table.
#pragma once

#include <map>

#include "evaluator/context.hpp"
#include "evaluator/play/memo.hpp"

namespace gameproof::evaluator {

class Solver {
 public:
  explicit Solver(Context& context) : context_(context) {}

  /// A game query at the coordinates of its arguments. Empty if `win`, `lose` or `grundy` is not at a position.
  std::optional<Integer> answer(const Expr& query, const Values& coordinates);

  /// These take one position, or several heaps, and ask the oracle first.
  bool wins(GameId game, Arguments coordinates);
  Integer grundy(GameId game, Arguments coordinates);

  /// It stays where it is. A game that splits heaps needs Grundy values for its outcomes, and gets that memo.
  Memo& memo(GameId game, ValueKind kind);
  /// Requires a position.
  Value value(Memo& known, Arguments position);

  /// Which options are listed: one for each target, one for each move to it, or one for each target that loses.
  enum class Pick : std::uint8_t { Targets, Moves, Winning };
  std::vector<Option> options(GameId game, const Values& position, std::size_t most, Pick pick);
  Table table(const TableRequest& request);

 private:
  Table table_by_search(const TableRequest& request, Memo& known);
  bool is_legal(const Expr& query, const Values& coordinates);

  Context& context_;
  std::map<std::pair<GameId, ValueKind>, Memo> memos_;
};

}  // namespace gameproof::evaluator
