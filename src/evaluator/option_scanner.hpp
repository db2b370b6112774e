// Runs through the options of a position by compiled rules, for a caller that wants one move at each of many positions.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::evaluator {

/// A legal move. Compiled rules do not know its parameters.
struct ScannedOption {
  std::size_t move = 0;                       // In Game::moves.
  std::span<const std::int64_t> coordinates;  // Of one position, or of any number of heaps in a row.
  std::int64_t score = 0;
};

class OptionScanner {
 public:
  enum class Result : std::uint8_t {
    Found,
    Exhausted,  // No option is wanted.
    Declined,   // The rules have lists, a number is no machine word, or a rule is undefined.
  };

  /// `well_formed` is as for Evaluator::assume_well_formed().
  OptionScanner(const Module& module, GameId game, const std::vector<Declaration>& well_formed);
  ~OptionScanner();

  /// Stops at the first option that is wanted. The moves take turns, so one with countless options hides no other.
  /// Requires a position. Throws LimitReached.
  Result scan(const Values& position, const std::function<bool(const ScannedOption&)>& is_wanted, Budget& budget);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gameproof::evaluator
