#include "evaluator/tables/choices.hpp"

#include <algorithm>
#include <utility>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/rules/choice.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t most_remainders = 32;

/// The test and the side stand in the place of one guard.
Way with_guards(Way way, std::size_t place, const ExprPtr& test, const ExprPtr& side) {
  const auto next = way.guards.erase(way.guards.begin() + static_cast<std::ptrdiff_t>(place));
  const Exprs parts = conjuncts(make(Op::And, {test, side}));
  way.guards.insert(next, parts.begin(), parts.end());
  return way;
}

/// A remainder of a term that has both the coordinate and a parameter, or null.
const Condition* tied_remainder(const Condition& condition, std::size_t slot, std::size_t coordinates) {
  if (condition.kind == Condition::Kind::Residue) {
    return condition.mentions(slot) && condition.term.factors.size() > coordinates ? &condition : nullptr;
  }
  for (const Condition& part : condition.parts) {
    if (const Condition* const found = tied_remainder(part, slot, coordinates)) return found;
  }
  return nullptr;
}

/// The same condition, wherever the slot leaves this remainder.
Condition at_remainder(const Condition& condition, std::size_t slot, std::int64_t modulus, std::int64_t remainder) {
  if (condition.is_atom()) {
    if (condition.kind != Condition::Kind::Residue || modulus % condition.modulus != 0) return condition;
    const WordLinear change = (WordLinear::number(remainder) - WordLinear::slot(slot)) * condition.term.factor(slot);
    return residue_between(condition.term + change, condition.modulus, 0, condition.width - 1);
  }
  std::vector<Condition> parts =
      mapped(condition.parts, [&](const Condition& part) { return at_remainder(part, slot, modulus, remainder); });
  return condition.kind == Condition::Kind::All ? all_of(std::move(parts)) : any_of(std::move(parts));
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

std::vector<Condition> split_by_remainders(const Condition& guard, std::size_t coordinates) {
  std::vector<Condition> cases = {guard};
  for (std::size_t slot = 0; slot < coordinates; ++slot) {
    const Condition* const tie = tied_remainder(guard, slot, coordinates);
    if (tie == nullptr || std::cmp_greater(tie->modulus, most_remainders / cases.size())) continue;
    for (const Condition& coarse : std::exchange(cases, {})) {
      for (std::int64_t remainder = 0; remainder < tie->modulus; ++remainder) {
        cases.push_back(all_of({residue_between(WordLinear::slot(slot), tie->modulus, remainder, remainder),
                                at_remainder(coarse, slot, tie->modulus, remainder)}));
      }
    }
  }
  return cases;
}

}  // namespace gameproof::evaluator::tables
