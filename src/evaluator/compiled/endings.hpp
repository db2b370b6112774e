// The outcome where a game has no move, as code.
#pragma once

#include "evaluator/compiled/code.hpp"
#include "evaluator/rules/rulebook.hpp"

namespace gameproof::evaluator {

class Endings {
 public:
  Endings() = default;
  /// `compile` turns a simplified condition on a position into code.
  template <typename Compile>
  Endings(const Game& game, const Rules& rules, const Compile& compile) : otherwise_(outcome_without_move(game)) {
    if (!has_named_endings(game)) return;
    for (std::size_t i = 0; i < rules.endings.size(); ++i) {
      cases_.push_back({compile(rules.endings[i]), outcome_at(game, game.endings[i])});
    }
  }

  Outcome outcome(Word* slots, Machine& machine) const {
    for (const Case& ending : cases_) {
      machine.context.spend(1 + ending.holds.work);
      if (ending.holds.get(slots, machine) != 0) return ending.outcome;
    }
    return otherwise_;
  }

 private:
  struct Case {
    Operand holds;
    Outcome outcome;
  };

  std::vector<Case> cases_;
  Outcome otherwise_ = Outcome::Loss;
};

}  // namespace gameproof::evaluator
