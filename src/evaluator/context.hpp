// What the parts of one Evaluator share: the module, the budget of the call in hand, and one another.
#pragma once

#include <memory>
#include <utility>

#include "core/budget.hpp"
#include "core/finding.hpp"

namespace gameproof::evaluator {

class Analysis;
class Compiler;
class Rulebook;
class Solver;
class Walker;

struct Context {
  Context(const Module& declarations, bool compiles);
  ~Context();

  void spend(Work work) const { budget->spend(work); }

  const Module& module;
  Budget* budget = nullptr;
  Oracle* oracle = nullptr;
  std::unique_ptr<Analysis> analysis;
  std::unique_ptr<Rulebook> rulebook;
  std::unique_ptr<Walker> walker;
  std::unique_ptr<Solver> solver;
  std::unique_ptr<Compiler> compiler;  // Null in Mode::Plain.
};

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

/// Runs `step` on at most `work` of the budget. False if that share was not enough.
template <typename Step>
bool try_within(Context& context, Work work, const Step& step) {
  Budget share = context.budget->share(work);
  const Override use_share(context.budget, &share);
  try {
    step();
    return true;
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Work) throw;
    return false;
  }
}

}  // namespace gameproof::evaluator
