#include "smt/well_formed/point.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gameproof::smt {
namespace {

/// "take(2)".
std::string label(const System& system, const Transition& transition, const Terms& parameters) {
  const std::string text = system.wording().tuple(parameters);
  return transition.move->name + (parameters.empty() ? "" : parameters.size() == 1 ? '(' + text + ')' : text);
}

}  // namespace

Term Point::operator()(Term term) const {
  Term fixed = substitute(term, constants_, numbers_);
  // A constant that the goal does not mention may have any value.
  for (const Term free : subterms(fixed, [](Term at) { return is_constant(at) && !at->is_truth; })) {
    fixed = substitute(fixed, {free}, {system_.store().number(0)});
  }
  return system_.workspace().playout.evaluate(fixed, 50 * work_per_millisecond).value_or(fixed);
}

std::optional<Point> point_where(const System& system, Term goal) {
  InstantiationLoop loop(system.workspace(), system.problem("look for a fault", goal));
  if (loop.run(well_formedness_level) != Conclusion::Witnessed) return std::nullopt;
  loop.minimise();
  return Point(system, loop.problem(), loop.values().value_or(Values{}));
}

std::string value_text(const System& system, Term symbol, Term value) {
  const std::optional<std::size_t> mover = system.mover_place();
  const bool is_mover = mover && symbol == system.state()[*mover];
  return is_mover ? system.wording().player(system.declaration().index, value) : system.wording().text(value);
}

std::string place(const System& system, const Terms& state) {
  if (const std::optional<std::size_t> mover = system.mover_place()) {
    const std::string player = system.wording().player(system.declaration().index, state[*mover]);
    return fmt::format("({}, {})", player, system.wording().list(system.coordinates(state)));
  }
  const Terms shown = without_givens(system.head(), state);
  const std::string text = system.wording().tuple(shown);
  return system.is_game() ? text : system.head().name + (shown.size() == 1 ? '(' + text + ')' : text);
}

std::string setting(const System& system, const Point& at) {
  const auto assignment = [&](Term given) { return given->name + " = " + system.wording().text(at(given)); };
  const Terms givens = first_few(system.state(), system.head().givens.size());
  return givens.empty() ? "" : "with " + listed(mapped(givens, assignment)) + ", ";
}

std::string starting_place(const System& system, const Point& at) {
  return setting(system, at) + place(system, at(system.state()));
}

std::string arrow(const System& system, const Transition& transition, const Point& at) {
  const std::string target = " -> " + place(system, at(transition.target));
  return system.is_game() ? fmt::format("{} by {}", target, label(system, transition, at(transition.parameters)))
                          : target;
}

Terms along(const Terms& start, const Terms& direction, Term distance) {
  Terms point;
  for (std::size_t i = 0; i < start.size(); ++i) point.push_back(start[i] + direction[i] * distance);
  return point;
}

}  // namespace gameproof::smt
