// What the parts of one Evaluator share: the module, the budget of the call in hand, and one another.
#pragma once

#include <memory>
#include <utility>

#include "core/budget.hpp"
#include "core/finding.hpp"
#include "core/limited.hpp"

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

/// Runs `step` on at most `work` of the budget. False if that share was not enough.
template <typename Step>
bool try_within(Context& context, Work work, const Step& step) {
  return within_share(context.budget, work, step).has_value();
}

}  // namespace gameproof::evaluator
