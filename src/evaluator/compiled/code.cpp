#include "evaluator/compiled/code.hpp"

#include <algorithm>

namespace gameproof::evaluator {

void Node::run_block(const Block& block, Column& values, Machine& machine) const {
  std::fill_n(values.begin(), block.size, machine.give_up());
}

void Operand::get_block(const Block& block, Column& values, Machine& machine) const {
  const Word factor = scale;
  const Word term = offset;
  const auto transform = [&](Word value) {
    Word result = 0;
    const bool overflows =
        __builtin_mul_overflow(value, factor, &result) || __builtin_add_overflow(result, term, &result);
    return overflows ? machine.give_up() : result;
  };
  if (node) {
    node->run_block(block, values, machine);
    if (factor != 1 || term != 0) for_each_lane(block, [&](std::size_t i) { values[i] = transform(values[i]); });
    return;
  }
  // A straight line overflows at one of its ends, if anywhere.
  const bool varies = slot == block.varying;
  transform(block.slots[slot] + (varies ? static_cast<Word>(block.size) - 1 : 0));
  auto next = static_cast<std::uint64_t>(transform(block.slots[slot]));
  const auto step = static_cast<std::uint64_t>(varies ? factor : 0);
  for_each_lane(block, [&](std::size_t i) { values[i] = static_cast<Word>(std::exchange(next, next + step)); });
}

void apply_tests(const Operands& tests, const Block& block, Column& holds, Machine& machine) {
  Column values;
  for (const Operand& test : tests) {
    test.get_block(block, values, machine);
    for_each_lane(block, [&](std::size_t i) { holds[i] &= values[i]; });
  }
}

}  // namespace gameproof::evaluator
