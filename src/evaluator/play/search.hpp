// Depth-first search with a stack of its own, which tries the smallest option first.
#pragma once

#include "evaluator/context.hpp"
#include "evaluator/play/memo.hpp"

namespace gameproof::evaluator {

/// Stops at a losing option only in a sound game. In any other it values every position below this one, so that it
/// meets each cycle and undefined rule there, and throws RuleFault.
Value search(Context& context, Memo& memo, Arguments position);

/// The least value that is not in a set. Cheap to use again and again.
class Mex {
 public:
  void add(Value value) {
    if (value < 64) {
      low_ |= std::uint64_t{1} << value;
    } else {
      add_high(value);
    }
  }
  /// Empties the set.
  Value take();

 private:
  void add_high(Value value);

  std::uint64_t low_ = 0;
  std::vector<std::uint64_t> high_;  // From 64 on.
};

}  // namespace gameproof::evaluator
