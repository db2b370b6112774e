// How the parameters of a move on lists are found: by steps, each of which sets some of them and then runs some tests.
#pragma once

#include <optional>

#include "evaluator/list_games/terms.hpp"

namespace gameproof::evaluator {

/// Each step takes its slots through their values.
struct Step {
  enum class Kind : std::uint8_t {
    Subject,  // Puts `term`, the list that a pattern is matched with, in `rest`.
    Segment,  // Takes a run of any length, unless `slot` is none, and then `members`, off the front of `rest`.
    Range,    // A number within `limits`.
    Choice,   // A member of the list `term`.
    Portion,  // A list that can be taken from the list `term`, heap by heap, with no member above `most`.
  };
  static constexpr std::size_t none = SIZE_MAX;

  Kind kind = Kind::Subject;
  std::size_t slot = none;
  Operand term;
  Limits limits;
  Word most = endless;

  std::size_t rest = 0;              // A spare slot with what is left of the subject. The next one gets what follows.
  std::vector<std::size_t> members;  // The slots that take them.
  std::size_t last_run = none;       // Takes all that follows the members.
  bool is_last = false;              // Nothing may be left after this segment.
  bool skips_repeats = false;        // A member that equals the one before it gives the same targets.

  Operands tests;
  Work work = 0;  // For each value.
};

struct Plan {
  Operands guards;  // Before any step.
  std::vector<Step> steps;
  Operands outputs;  // After the last step's tests they are a position.
  Operand gain = Operand::constant(0);
  Work entry_work = 0;
  Work output_work = 0;
};

/// Empty if some parameter has no step. `positions` is a box around them.
std::optional<Plan> plan_route(ListCompiler& compiler, Interpreter& interpreter, const Memo& memo, const Route& route,
                               Box positions);

}  // namespace gameproof::evaluator
