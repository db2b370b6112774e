// Quantifiers as loops. The body of all but `sum` is among the loop's conditions, so each visit is a witness.
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/loop.hpp"

namespace gameproof::evaluator {
namespace {

class Witness final : public Node {
 public:
  Witness(Loop loop, bool is_exists) : loop_(std::move(loop)), is_exists_(is_exists) {}

  Word run(Word* slots, Machine& machine) const override {
    bool is_found = false;
    loop_.run(slots, machine, [&] {
      if (std::exchange(is_found, true) || machine.is_stuck) return true;
      return !loop_.is_defined() && (loop_.is_short() || !loop_.is_defined_at(slots, machine.context));
    });
    return static_cast<Word>(is_found == is_exists_);
  }

 private:
  Loop loop_;
  bool is_exists_;
};

class Total final : public Node {
 public:
  Total(Loop loop, Operand term) : loop_(std::move(loop)), term_(std::move(term)) {}

  Word run(Word* slots, Machine& machine) const override {
    Word total = 0;
    loop_.run(slots, machine, [&] {
      if (__builtin_add_overflow(total, term_.get(slots, machine), &total)) machine.give_up();
      return true;
    });
    return total;
  }

 private:
  Loop loop_;
  Operand term_;
};

}  // namespace

Operand compile_quantifier(Context& context, const Expr& quantifier, const Box& box) {
  if (quantifier.index + quantifier.bound.size() > Frame().size()) return impossible();
  const bool is_truth = quantifier.type == Type::Truth;
  Box inner = box;
  Loop loop(context, conditions_of_quantifier(quantifier, context), inner,
            {.stops_early = is_truth && quantifier.bound.size() == 1});
  const Work work = 2 + loop.entry_work();
  if (is_truth) return Operand::of<Witness>(work, std::move(loop), quantifier.op == Op::Exists);
  Operand term = quantifier.op == Op::Sum ? context.compiler->compile(quantifier.args[1], inner) : Operand::constant(1);
  loop.add_visit_work(term.work);
  return Operand::of<Total>(work, std::move(loop), std::move(term));
}

}  // namespace gameproof::evaluator
