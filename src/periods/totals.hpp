// A `count` or `sum` over one natural variable, of any range, where what it adds up repeats.
#pragma once

#include <optional>

#include "periods/repetition.hpp"

namespace gameproof::periods {

/// What a `count` or `sum` adds up, with its variable in slot 0.
struct Summand {
  ExprPtr where;
  ExprPtr term;           // An integer.
  Repetition repetition;  // Of both. The step is the term's.
};

/// Empty unless it is such a total, and has no free variables. Throws LimitReached.
std::optional<Summand> summand_of(const Module& module, evaluator::Evaluator& evaluator, const Expr& total,
                                  const PeriodOf& period_of, Budget& budget);

/// Empty if it is undefined, or its range has no end. `values` has those of the games. Throws LimitReached.
std::optional<Integer> add_up(const Summand& summand, evaluator::Evaluator& evaluator, Oracle& values, Budget& budget);

}  // namespace gameproof::periods
