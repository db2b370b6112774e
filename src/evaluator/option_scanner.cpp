#include "evaluator/option_scanner.hpp"

#include "evaluator/compiled/mover.hpp"
#include "evaluator/fast/engine.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::uint64_t first_turn_length = 64;
constexpr std::uint64_t turn_growth = 8;

}  // namespace

struct OptionScanner::State {
  State(const Module& module, GameId chosen) : interpreter(module), game(chosen) { interpreter.accelerator = &fast; }

  Interpreter interpreter;
  FastEngine fast{interpreter};
  GameId game;
};

OptionScanner::OptionScanner(const Module& module, GameId game, const std::vector<Declaration>& well_formed)
    : state_(std::make_unique<State>(module, game)) {
  for (const Declaration declaration : well_formed) state_->interpreter.rulebook.assume_well_formed(declaration);
}

OptionScanner::~OptionScanner() = default;

OptionScanner::Result OptionScanner::scan(const Values& position,
                                          const std::function<bool(const ScannedOption&)>& is_wanted, Budget& budget) {
  Interpreter& interpreter = state_->interpreter;
  const BudgetLoan loan(interpreter.budget, &budget);
  const Rules& rules = interpreter.rulebook.rules(state_->game);
  Frame slots;
  if (rules.has_lists || !load(position, slots.data())) return Result::Declined;
  const std::shared_ptr<const Mover> mover = state_->fast.compiler().mover(state_->game);
  Machine machine = {interpreter};

  // A loop cannot be resumed, so each turn starts anew and passes over the targets of the turn before.
  for (std::uint64_t seen = 0, most = first_turn_length;; seen = std::exchange(most, most * turn_growth)) {
    bool has_more = false;
    for (std::size_t way = 0; way < mover->ways(); ++way) {
      const std::size_t move = rules.routes[mover->route_of(way)].move;
      std::uint64_t met = 0;
      bool is_found = false;
      mover->each_target_by(way, slots.data(), machine, [&](const Word* target, std::size_t count) {
        if (++met <= seen) return true;
        bool is_legal = true;
        for (std::size_t first = 0; first < count && is_legal; first += position.size()) {
          is_legal = mover->is_position(target + first, machine);
        }
        is_found = is_legal && !machine.is_stuck && is_wanted({move, {target, count}, target[count]});
        return !is_found && met < most;
      });
      if (is_found) return Result::Found;
      if (machine.is_stuck) return Result::Declined;
      has_more = has_more || met == most;
    }
    if (!has_more) return Result::Exhausted;
  }
}

}  // namespace gameproof::evaluator
