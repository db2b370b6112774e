// Quantifiers as loops. The body of all but `sum` is among the loop's conditions, so each visit is a witness.
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/loop.hpp"

namespace gameproof::evaluator {
namespace {

bool has_witness(const Loop& loop, Word* slots, Machine& machine) {
  bool is_found = false;
  loop.run(slots, machine, [&] {
    if (std::exchange(is_found, true) || machine.is_stuck) return true;
    // After the first witness it goes on only to meet an undefined point. If it is short, that is quicker than
    // analysis.
    return !loop.is_defined() && (loop.is_short() || !loop.is_defined_at(slots));
  });
  return is_found;
}

}  // namespace

Operand Compiler::compile_quantifier(const Expr& quantifier, const Box& box) {
  if (quantifier.index + quantifier.bound.size() > Frame().size()) return impossible();
  const bool is_truth = quantifier.type == Type::Truth;
  Box inner = box;
  Loop loop(*this, conditions_of_quantifier(quantifier, simplifier()), inner,
            {.stops_early = is_truth && quantifier.bound.size() == 1});
  const Work work = 2 + loop.entry_work();
  if (is_truth) {
    return operand_from(work, [loop, is_exists = quantifier.op == Op::Exists](Word* slots, Machine& machine) -> Word {
      return has_witness(loop, slots, machine) == is_exists;
    });
  }
  const Operand term = quantifier.op == Op::Sum ? compile(quantifier.args[1], inner) : Operand::constant(1);
  loop.add_visit_work(term.work);
  return operand_from(work, [loop, term](Word* slots, Machine& machine) {
    Word total = 0;
    loop.run(slots, machine, [&] {
      if (__builtin_add_overflow(total, term.get(slots, machine), &total)) machine.give_up();
      return true;
    });
    return total;
  });
}

}  // namespace gameproof::evaluator
