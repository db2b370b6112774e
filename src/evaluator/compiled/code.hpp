// Expressions as trees of small objects that work on machine words and allocate nothing.
//
// Compiled code only ever gives the answer or gets stuck: on an overflow, an undefined term, or anything else that it
// is not made for. Then its result means nothing, and the caller asks the walker, which alone reports faults.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "evaluator/arithmetic/words.hpp"
#include "evaluator/context.hpp"

namespace gameproof::evaluator {

/// The slots of one scope.
using Frame = std::array<Word, 128>;

/// The state of one entry into compiled code.
struct Machine {
  /// Nodes go on with the 0, so each checks its own operands; those that do more than compute check is_stuck.
  Word give_up() {
    is_stuck = true;
    return 0;
  }

  Context& context;
  Word widest = endless;  // A loop gets stuck rather than go through more values than this.
  bool is_stuck = false;
  bool is_too_deep = false;
  std::size_t height = 0;           // Of the bodies of the open calls, together.
  std::size_t recursive_calls = 0;  // Under the outermost call of a recursive def.
};

/// Many values of one expression at once: the slot `varying` counts up from its value, and the others stay.
struct Block {
  const Word* slots;
  std::size_t varying;
  std::size_t size;
};
using Column = std::array<Word, 256>;

template <typename Step>
[[gnu::always_inline]] inline void for_each_lane(const Block& block, const Step& step) {
  const std::size_t size = block.size;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) step(i);
}

class Node {
 public:
  virtual ~Node() = default;
  virtual Word run(Word* slots, Machine& machine) const = 0;
  /// Heeds no guards, so only nodes that just compute offer it. The others get stuck.
  virtual void run_block(const Block& block, Column& values, Machine& machine) const;
};

/// scale * x + offset, where x is a node's value or a slot. So constants, variables and most sums need no node.
struct Operand {
  static Operand constant(Word value) { return {.scale = 0, .offset = value}; }
  template <typename Kind, typename... Parts>
  static Operand of(Work cost, Parts&&... parts) {
    return {.node = std::make_shared<Kind>(std::forward<Parts>(parts)...), .work = cost};
  }

  bool is_constant() const { return !node && scale == 0; }

  Word get(Word* slots, Machine& machine) const {
    Word value = node ? node->run(slots, machine) : slots[slot];
    if (__builtin_mul_overflow(value, scale, &value) || __builtin_add_overflow(value, offset, &value)) [[unlikely]] {
      return machine.give_up();
    }
    return value;
  }

  void get_block(const Block& block, Column& values, Machine& machine) const;

  std::shared_ptr<const Node> node;
  std::size_t slot = 0;
  Word scale = 1;
  Word offset = 0;
  Work work = 0;  // Of one get(), apart from what loops and calls spend as they run.
};

/// An operand that calls `function(slots, machine)`, and cannot run by blocks.
template <typename Function>
Operand operand_from(Work work, Function function) {
  struct Closure final : Node {
    explicit Closure(Function given) : body(std::move(given)) {}
    Word run(Word* slots, Machine& machine) const override { return body(slots, machine); }
    Function body;
  };
  return Operand::of<Closure>(work, std::move(function));
}

using Operands = std::vector<Operand>;

inline Work total_work(const Operands& operands) {
  Work total = 0;
  for (const Operand& operand : operands) total += operand.work;
  return total;
}

inline bool all_hold(const Operands& tests, Word* slots, Machine& machine) {
  for (const Operand& test : tests) {
    if (test.get(slots, machine) == 0) return false;
  }
  return true;
}

/// Clears `holds` wherever a test fails.
void apply_tests(const Operands& tests, const Block& block, Column& holds, Machine& machine);

/// False if one is no word.
inline bool load(std::span<const Integer> values, Word* words) {
  words[0] = 0;  // Constants read it.
  for (const Integer& value : values) {
    if (!value.is_small()) return false;
    *words++ = value.small();
  }
  return true;
}

/// These two take the compiled spread_arguments(); a sorted set takes its subject alone (operators.cpp).
Operand compile_operator(const Expr& expr, Operands args);
Operand compile_set(const Expr& expr, Operands args);
/// Always gets stuck.
Operand impossible();

}  // namespace gameproof::evaluator
