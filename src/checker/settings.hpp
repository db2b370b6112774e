// The values that a user sets for consts and givens. The reader passes over names that it does not know, and leaves the
// givens' conditions to an evaluator.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::checker {

bool is_settable(const Definition& definition);
std::vector<std::string> settable_names(const Module& module);

struct BrokenCondition {
  SettingCondition rule;
  bool is_undefined = false;
};
/// The first condition of a given that the settings do not meet. Throws RuleFault or LimitReached.
std::optional<BrokenCondition> broken_condition(const Module& module, Budget& budget);

}  // namespace gameproof::checker
