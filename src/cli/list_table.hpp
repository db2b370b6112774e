// The values of a list game's positions, worked out from the smallest size upwards.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "cli/table_guard.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::cli {

class ListTable {
 public:
  /// Of the positions up to the size `to`. Throws LimitReached if these are known not to fit in memory.
  ListTable(evaluator::Evaluator& evaluator, const Module& module, GameId game, ValueKind kind, Integer to,
            TableGuard& guard, Budget& budget);

  /// Works out the next sizes. False if none were left.
  bool grow();
  void grow_fully();
  /// Hands over, in order, the positions that have been worked out since the last call.
  void take_new(const std::function<void(const Values&, std::uint32_t)>& visit);
  /// Among all that have been worked out.
  std::uint64_t losing() const { return losing_; }

 private:
  void grow_to(const Integer& size);

  evaluator::Evaluator& evaluator_;
  GameId game_;
  ValueKind kind_;
  Integer to_;
  TableGuard& guard_;
  Budget& budget_;

  Integer size_ = -1;  // Reached so far.
  Integer step_ = 1;
  std::uint64_t count_ = 0;
  std::uint64_t losing_ = 0;
  std::vector<Values> positions_;  // Not yet handed over.
  std::vector<std::uint32_t> values_;
};

}  // namespace gameproof::cli
