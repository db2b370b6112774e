#include "checker/settings.hpp"

#include "evaluator/evaluator.hpp"

namespace gameproof::checker {

bool is_settable(const Definition& definition) {
  return (definition.is_const && !definition.is_player) || definition.given;
}

std::vector<std::string> settable_names(const Module& module) {
  std::vector<std::string> names;
  for (const Definition& definition : module.written ? module.written->definitions : module.definitions) {
    if (is_settable(definition)) names.push_back(definition.name);
  }
  return names;
}

std::optional<BrokenCondition> broken_condition(const Module& module, Budget& budget) {
  evaluator::Evaluator evaluator(module);
  for (const SettingCondition& rule : module.setting_conditions) {
    const std::optional<Integer> truth = evaluator.evaluate(rule.condition, {}, budget);
    if (truth != Integer(1)) return BrokenCondition{rule, !truth};
  }
  return std::nullopt;
}

}  // namespace gameproof::checker
