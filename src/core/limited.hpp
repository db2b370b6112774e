// The one way to lend a budget, and the one way to carry on after a limit.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "core/budget.hpp"

namespace gameproof {

/// Gives a variable another value until the end of the scope.
template <typename Value>
class Override {
 public:
  Override(Value& variable, std::type_identity_t<Value> value)
      : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(before_); }

 private:
  Value& variable_;
  Value before_;
};

/// An engine's parts reach the budget of the call in hand through one pointer, which a loan sets.
using BudgetLoan = Override<Budget*>;

/// The result of a step, or the limit that stopped it.
template <typename Value>
struct Limited {
  std::optional<Value> value;
  std::optional<LimitReached> stop;
};

/// Runs `step`, and catches any limit. An interrupt is no limit, and passes through.
template <typename Step>
auto within_limits(const Step& step) {
  using Result = std::invoke_result_t<Step>;
  Limited<std::conditional_t<std::is_void_v<Result>, std::monostate, Result>> outcome;
  try {
    if constexpr (std::is_void_v<Result>) {
      step();
      outcome.value.emplace();
    } else {
      outcome.value.emplace(step());
    }
  } catch (const LimitReached& stop) {
    outcome.stop = stop;
  }
  return outcome;
}

/// Runs `step`, and catches one kind of limit. Empty if that one stopped it.
template <typename Step>
auto within_limit(Limit caught, const Step& step) {
  auto outcome = within_limits(step);
  if (outcome.stop && outcome.stop->limit() != caught) throw LimitReached(*outcome.stop);
  return std::move(outcome.value);
}

/// Lends `step` at most `work` of the budget that `current` points to. Empty if that was not enough.
template <typename Step>
auto within_share(Budget*& current, Work work, const Step& step) {
  Budget share = current->share(work);
  const BudgetLoan loan(current, &share);
  return within_limit(Limit::Work, step);
}

}  // namespace gameproof
