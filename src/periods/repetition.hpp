// How a term in one natural variable n repeats, given the periods of the games that it asks about.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "evaluator/evaluator.hpp"
#include "periods/sequence.hpp"

namespace gameproof::periods {

/// The numbers first .. last.
struct Stretch {
  Integer first;
  Integer last;
};

/// For each n >= start such that n .. n + length meets no break, the term is defined at both ends or at neither, and
/// its value at the second is greater by `step`.
struct Repetition {
  Integer start;
  Integer length = 1;
  Integer step;
  std::vector<Stretch> breaks;

  /// Rising and apart. Without a step, the term is at any other n as it is at n - length.
  std::vector<Stretch> deciding_stretches() const;
};

/// The period of a game's values of one kind; empty if none is known.
using PeriodOf = std::function<std::optional<Period>(GameId, ValueKind)>;

/// `term` has n in slot 0, and no other variable in scope. Empty if nothing is known. Throws LimitReached.
std::optional<Repetition> repetition_of(const Module& module, evaluator::Evaluator& evaluator, const ExprPtr& term,
                                        const PeriodOf& period_of, Budget& budget);

/// All values of an integer term that asks about no game, with no_value where it is undefined. Empty if it is not seen
/// to repeat by `greatest_end`, or a value is too large. Throws LimitReached.
std::optional<Sequence> sequence_of(const Module& module, evaluator::Evaluator& evaluator, const ExprPtr& term,
                                    std::uint64_t greatest_end, Budget& budget);

}  // namespace gameproof::periods
