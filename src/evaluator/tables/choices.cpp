#include "evaluator/tables/choices.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/rules/choice.hpp"

namespace gameproof::evaluator::tables {
namespace {

/// The test and the side stand in the place of one guard.
Way with_guards(Way way, std::size_t place, const ExprPtr& test, const ExprPtr& side) {
  const auto next = way.guards.erase(way.guards.begin() + static_cast<std::ptrdiff_t>(place));
  const Exprs parts = conjuncts(make(Op::And, {test, side}));
  way.guards.insert(next, parts.begin(), parts.end());
  return way;
}

}  // namespace

std::vector<Way> split_at_choice(const Way& way, std::size_t coordinates) {
  if (const std::optional<Choice> choice = outermost_choice(way.target, true)) {
    const auto side = [&](const ExprPtr& test, const ExprPtr& target) {
      return Way{way.variables, concatenated(way.guards, {test}), target, way.first_open};
    };
    return {side(choice->test, choice->then), side(make(Op::Not, {choice->test}), choice->otherwise)};
  }
  for (std::size_t place = 0; place < way.guards.size(); ++place) {
    const ExprPtr& guard = way.guards[place];
    if (!mentions_slots(*guard, 0, coordinates) || !mentions_slots(*guard, coordinates, way.variables.size())) continue;
    if (const std::optional<Choice> choice = outermost_choice(guard, false)) {
      // Two cases of an `or` may overlap, which spares the second a test that may be of no shape.
      const ExprPtr fails = guard->op == Op::Or ? make_truth(true) : make(Op::Not, {choice->test});
      return {with_guards(way, place, choice->test, choice->then), with_guards(way, place, fails, choice->otherwise)};
    }
  }
  return {};
}

Way at_coordinate(const Way& way, std::size_t slot, const Integer& value) {
  Exprs values = make_variables(way.variables);
  const ExprPtr coordinate = std::exchange(values[slot], make_number(value));
  const auto fixed = [&](const ExprPtr& expr) { return substitute(expr, values, values.size()); };
  Exprs target = mapped(way.target->args, fixed);
  target[slot] = make(Op::Add, {target[slot], coordinate, make_number(-value)});
  return {way.variables, concatenated({make(Op::Equal, {coordinate, values[slot]})}, mapped(way.guards, fixed)),
          with_arguments(*way.target, std::move(target)), slot + 1};
}

}  // namespace gameproof::evaluator::tables
