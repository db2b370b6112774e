// What Mode::Fast adds to the interpreter: compiled code, dense tables near the origin, and a search of its own for
// lists.
#pragma once

#include "evaluator/fast/growth.hpp"
#include "evaluator/fast/split_table.hpp"
#include "evaluator/list_games/search.hpp"

namespace gameproof::evaluator {

class FastEngine final : public Accelerator {
 public:
  explicit FastEngine(Interpreter& interpreter) : interpreter_(interpreter), compiler_(interpreter) {}

  Compiler& compiler() { return compiler_; }
  /// By a method for the shape of the rules if one fits, and otherwise cell by cell or by relaxation.
  Table table(const TableRequest& request, TableWatch& watch);

  std::optional<Integer> run_quantifier(const ExprPtr& quantifier, const Values& outer) override {
    return compiler_.run_quantifier(quantifier, outer);
  }
  bool list_options(const Memo& memo, Arguments position, bool cuts_off, OptionBatch& batch) override;
  Value value(Memo& memo, Arguments position) override;

 private:
  bool suits_dense_table(const Memo& memo) const;
  /// Null unless heaps split and the memo holds Grundy values.
  SplitTable* split_table(Memo& memo);
  Value value_without_table(Memo& memo, Arguments position);
  Table filled_table(Memo& memo, const TableRequest& request, TableWatch& watch);
  Table searched_table(const TableRequest& request, TableWatch& watch);
  Table relaxed_table(Memo& memo, const TableRequest& request);

  Interpreter& interpreter_;
  Compiler compiler_;
  std::map<const Memo*, GrowingTable> tables_;
  std::map<const Memo*, SplitTable> split_tables_;
  std::map<const Memo*, ListSearch> list_searches_;
  const Memo* finishing_ = nullptr;  // Its dense table is the one that table() is making, and so must not grow.
};

}  // namespace gameproof::evaluator
