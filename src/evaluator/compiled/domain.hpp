// Where one variable's values can lie, as code that runs once the variables before it are fixed.
#pragma once

#include "evaluator/compiled/code.hpp"
#include "evaluator/ranges/interval.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {

/// Both ends belong to it, unless they are endless.
struct Stretch {
  Word low = -endless;
  Word high = endless;
};

/// Stretches on the machine's stack, as long as they are few.
class Stretches {
 public:
  void add(Stretch stretch) {
    if (size_ < few_.size()) {
      few_[size_++] = {stretch.low, stretch.high};
    } else {
      spill(stretch);
    }
  }
  void add_point(Word value, Stretch within, Machine& machine) {
    if (value >= endless || value <= -endless) machine.give_up();
    if (within.low <= value && value <= within.high) add({value, value});
  }
  /// Puts them in order, and joins those that overlap.
  void tidy();
  std::size_t size() const { return size_; }
  Stretch operator[](std::size_t i) const {
    const Ends& ends = many_.empty() ? few_[i] : many_[i];
    return {ends[0], ends[1]};
  }

 private:
  using Ends = std::array<Word, 2>;
  void spill(Stretch stretch);

  std::array<Ends, 32> few_;
  std::vector<Ends> many_;
  std::size_t size_ = 0;
};

/// Finds the few places in a stretch where a condition can hold: a set's members, divisors, the options of a position.
class Sieve {
 public:
  virtual ~Sieve() = default;
  virtual void add(Stretch within, Word* slots, Machine& machine, Stretches& found) const = 0;
};

struct Domain {
  Stretch bounds(Stretch within, Word* slots, Machine& machine) const {
    for (const Operand& low : lows) within.low = std::max(within.low, low.get(slots, machine));
    for (const Operand& high : highs) within.high = std::min(within.high, high.get(slots, machine));
    if (within.low >= endless || within.high <= -endless) machine.give_up();
    return within;
  }

  Operands lows;
  Operands highs;
  std::shared_ptr<const Sieve> sieve;  // May be null.
  Work work = 0;
};

/// Builds the domain of the variable in `slot` from conditions that are defined. The slots after it are unknown.
class DomainBuilder {
 public:
  /// `known` holds wherever the code runs; `hull` holds at each point that meets all conditions.
  DomainBuilder(Context& context, std::size_t slot, const Box& known, const Box& hull)
      : context_(context), slot_(slot), known_(known), hull_(hull) {}

  /// These return whether the domain now holds just the values that meet the condition, or have `fact` >= 0.
  bool add_condition(const ExprPtr& condition);
  bool add_fact(const Linear& fact);
  Domain finish();

 private:
  bool is_known(const ExprPtr& expr) const;
  bool is_variable(const ExprPtr& expr) const { return expr->op == Op::Variable && expr->index == slot_; }
  bool add_bound(const ExprPtr& atom, const ExprPtr& limit, bool is_upper);
  bool add_sieve(const ExprPtr& condition);
  std::shared_ptr<const Sieve> sieve_cases(const Exprs& cases);
  Operand compile(const ExprPtr& expr);

  Context& context_;
  std::size_t slot_;
  const Box& known_;
  const Box& hull_;
  Exprs lows_;
  Exprs highs_;
  Domain domain_;
};

}  // namespace gameproof::evaluator
