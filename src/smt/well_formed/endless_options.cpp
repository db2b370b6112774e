// Positions with infinitely many options, shown by a ray of parameters.
#include <fmt/core.h>

#include <algorithm>

#include "smt/well_formed/faults.hpp"
#include "smt/well_formed/point.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_bounding_terms = 24;
/// A multiple of every small modulus, so that steps of this size keep conditions on remainders.
constexpr int stride = 55440;

/// "3", or "3 scoring 4".
std::string option_text(const System& system, const Transition& transition, const Point& at) {
  const std::string target = place(system, at(transition.target));
  return transition.scores.empty() ? target : target + " scoring " + system.wording().list(at(transition.scores));
}

/// Whether the move stays legal along a ray of parameters, while its score or a coordinate of its target keeps moving.
bool has_ray(const System& system, const Transition& transition, const Point& at, const Terms& direction) {
  TermStore& store = system.store();
  const Term steps = store.constant("steps");
  const auto after = [&](Term term, Term count) {
    const Term at_source = substitute(term, system.state(), at(system.state()));
    return substitute(at_source, transition.unknowns, along(at(transition.unknowns), direction, count * stride));
  };
  if (!system.is_impossible(ge(steps, 0) && !after(transition.condition, steps))) return false;
  return std::ranges::any_of(transition.effects(), [&](Term coordinate) {
    const Term gain = after(coordinate, steps + 1) - after(coordinate, steps);
    return system.is_impossible(ge(steps, 0) && le(gain, 0)) || system.is_impossible(ge(steps, 0) && ge(gain, 0));
  });
}

std::vector<Terms> directions(const Terms& start, TermStore& store) {
  std::vector<Terms> found = {start, Terms(start.size(), store.number(1))};
  for (std::size_t i = 0; i < start.size(); ++i) {
    for (const int sign : {1, -1}) {
      found.emplace_back(start.size(), store.number(0));
      found.back()[i] = store.number(sign);
    }
  }
  return found;
}

}  // namespace

Term leaves_bounds(const System& system, const Transition& transition) {
  TermStore& store = system.store();
  const auto is_unknown = [&](Term term) { return is_among(term, transition.unknowns); };
  const auto is_moving = [&](Term term) { return has_subterm(term, is_unknown); };
  const Terms moving = filtered(transition.effects(), is_moving);
  if (moving.empty()) return store.truth(false);
  Integer largest = 1;
  Terms fixed = system.state();
  for (const Term term : subterms(transition.condition, [](Term at) { return !at->is_truth && is_ground(at); })) {
    if (term->kind != Kind::Constant) largest = std::max({largest, abs(term->value), magnitude(term->coefficients)});
    const bool is_new = term->kind != Kind::Sum && term->kind != Kind::Constant;
    if (is_new && fixed.size() < most_bounding_terms + system.state().size() && !is_moving(term)) fixed.push_back(term);
  }
  const Integer factor = largest * largest * (4 * fixed.size() + 4);
  const auto is_beyond = [&](const Terms& terms) {
    Terms ways;
    for (const Term term : terms) {
      for (const Term size : {term, -term}) {
        Terms conditions = {ge(size, factor)};
        for (const Term bound : fixed) conditions.push_back(le(bound * factor, size) && le(bound * -factor, size));
        ways.push_back(store.all(conditions));
      }
    }
    return store.any(ways);
  };
  const Term far_parameter = is_beyond(transition.unknowns);
  return store.all({transition.condition, far_parameter, is_beyond(moving)});
}

std::optional<Diagnostic> find_endless_options(const System& system) {
  for (const Transition& transition : system.transitions()) {
    const std::optional<Point> far = point_where(system, leaves_bounds(system, transition));
    if (!far) continue;
    const Term at_source = system.store().equal(system.state(), (*far)(system.state()));
    const Point near = point_where(system, transition.condition && at_source).value_or(*far);
    for (const Point* at : {&near, &*far}) {
      for (const Terms& direction : directions((*far)(transition.unknowns), system.store())) {
        if (!has_ray(system, transition, *at, direction)) continue;
        return Diagnostic{
            Severity::Error, transition.span,
            fmt::format("{}the position {} has infinitely many options: `{}` leads to {}, to {}, and on without end",
                        setting(system, near), place(system, near(system.state())), transition.move->name,
                        option_text(system, transition, near), option_text(system, transition, *far)),
            "bound the move's parameters in its `where`"};
      }
    }
  }
  return std::nullopt;
}

}  // namespace gameproof::smt
