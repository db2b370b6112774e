// Where one variable's values can lie, as code that runs once the variables before it are fixed.
#pragma once

#include <boost/container/small_vector.hpp>
#include <functional>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::evaluator {

/// On the machine's stack, as long as they are few.
using WordRanges = boost::container::small_vector<WordRange, 32>;
/// Puts them in order, and joins those that overlap.
void sort_and_join(WordRanges& ranges);

/// Finds the few places in a range where a condition can hold: a set's members, divisors, the options of a position.
using Sieve = std::function<void(WordRange within, Word* slots, Machine& machine, WordRanges& found)>;

struct Domain {
  WordRange bounds(WordRange within, Word* slots, Machine& machine) const {
    for (const Operand& low : lows) within.low = std::max(within.low, low.get(slots, machine));
    for (const Operand& high : highs) within.high = std::min(within.high, high.get(slots, machine));
    if (within.low >= endless || within.high <= -endless) machine.give_up();
    return within;
  }

  Operands lows;
  Operands highs;
  Sieve sieve;  // May be null.
  Work work = 0;
};

/// One side of a disjunction.
struct Case {
  Operands guards;
  Domain domain;
};

/// The kinds of Sieve (sieves.cpp). `members` are in order.
Sieve sieve_constants(std::vector<Word> members);
Sieve sieve_powers(Word base);
/// With `stops_early`, it may keep all numbers after the first divisor.
Sieve sieve_divisors(Operand multiple, bool stops_early);
/// One coordinate of each option of `source` that is a single position.
Sieve sieve_options(std::shared_ptr<const Mover> mover, Operands source, std::size_t coordinate);
Sieve sieve_union(std::vector<Case> cases);

/// How well a domain stands for a condition. It never leaves out a value that meets the condition.
enum class Fit : std::uint8_t {
  Loose,  // The condition must still be tested.
  Exact,
};

/// Builds the domain of the variable in `slot` from conditions that are defined. The slots after it are unknown.
class DomainBuilder {
 public:
  /// `known` holds wherever the code runs; `hull` holds at each point that meets all conditions.
  DomainBuilder(Compiler& compiler, std::size_t slot, const Box& known, const Box& hull, bool stops_early = false)
      : compiler_(compiler), slot_(slot), known_(known), hull_(hull), stops_early_(stops_early) {}

  Fit add_condition(const ExprPtr& condition);
  /// The condition `fact` >= 0.
  Fit add_fact(const Linear& fact);
  Domain finish();

 private:
  bool is_known(const ExprPtr& expr) const;
  bool is_variable(const ExprPtr& expr) const { return expr->op == Op::Variable && expr->index == slot_; }
  Fit add_bound(const ExprPtr& atom, const ExprPtr& limit, bool is_upper);
  Bound least(const ExprPtr& expr) const { return compiler_.analysis().estimate(expr, known_).range.low; }
  Sieve sieve_for(const Expr& condition);
  Sieve sieve_set(const Expr& set);
  Sieve sieve_legal(const Expr& query);
  Sieve sieve_cases(const Exprs& cases);
  Operand compile(const ExprPtr& expr);

  Compiler& compiler_;
  std::size_t slot_;
  const Box& known_;
  const Box& hull_;
  bool stops_early_;  // The first value that meets the conditions is likely to be the last one tried.
  Exprs lows_;
  Exprs highs_;
  Domain domain_;
};

}  // namespace gameproof::evaluator
