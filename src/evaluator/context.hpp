// What every part of one Evaluator may see: the module, and what the call in hand has lent.
#pragma once

#include "core/finding.hpp"
#include "core/limited.hpp"

namespace gameproof::evaluator {

struct Context {
  void spend(Work work) const { budget->spend(work); }

  const Module& module;
  Budget* budget = nullptr;
  Oracle* oracle = nullptr;
};

}  // namespace gameproof::evaluator
