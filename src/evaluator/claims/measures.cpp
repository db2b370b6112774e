#include "evaluator/claims/measures.hpp"

#include <fmt/core.h>

#include "evaluator/claims/plays.hpp"

namespace gameproof::evaluator {
namespace {

/// Empty if a term is undefined. As with integers, that only keeps the measure from showing that play ends.
std::optional<Values> measure_at(Interpreter& interpreter, const Exprs& decreases, const Values& values) {
  Values measure;
  for (const ExprPtr& term : decreases) {
    std::optional<Integer> value = interpreter.walker.run(term, values);
    if (!value) return std::nullopt;
    measure.push_back(std::move(*value));
  }
  return measure;
}

bool is_within(Interpreter& interpreter, const Definition& definition, const Values& arguments) {
  return has_declared_signs(definition, arguments) && interpreter.walker.run(definition.where, arguments) == 1;
}

/// Some term that is not negative falls, and none before it rises.
bool falls(const Values& before, const Values& after) {
  for (std::size_t i = 0; i < before.size() && after[i] <= before[i]; ++i) {
    if (after[i] < before[i] && before[i].sign() >= 0) return true;
  }
  return false;
}

template <typename Describe>
void check_step(Interpreter& interpreter, const Head& head, const Exprs& decreases, const Values& from,
                const Values& to, const Describe& describe_step) {
  const std::optional<Values> before = measure_at(interpreter, decreases, from);
  const std::optional<Values> after = measure_at(interpreter, decreases, to);
  if (!before || !after || falls(*before, *after)) return;
  const Values givens(from.begin(), from.begin() + static_cast<std::ptrdiff_t>(head.givens.size()));
  throw RuleFault(
      {.span = decreases[0]->span,
       .cause = fmt::format("`decreases` does not decrease: it goes from {} to {} at {}{}", to_string(*before),
                            to_string(*after), describe_step(),
                            givens.empty() ? "" : ", with " + describe(head.variables, givens)),
       .mend = "give terms that fall at every step and are not negative before it, or leave `decreases` out"});
}

}  // namespace

void check_measure(Interpreter& interpreter, const Game& game, const Values& position, const Option& option) {
  for (const Values& part : option.parts) {
    check_step(interpreter, game, game.decreases, position, part, [&] {
      return fmt::format("{} -> {} by {}", describe_position(game, position), describe_coordinates(game, part),
                         describe_choice(game, option));
    });
  }
}

void check_measure(Interpreter& interpreter, DefinitionId definition, const Values& arguments) {
  const Definition& source = interpreter.module.definitions[definition];
  if (!is_within(interpreter, source, arguments)) return;
  for (const Values& inner : interpreter.walker.inner_calls(definition, arguments)) {
    if (!is_within(interpreter, source, inner)) continue;
    check_step(interpreter, source, source.decreases, arguments, inner,
               [&] { return describe_call(source, arguments) + " -> " + describe_call(source, inner); });
  }
}

}  // namespace gameproof::evaluator
