// Undefined rules, endless options, and non-termination by cycles and recurrent sets, with the values that show them.
#include "smt/well_formed/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_examined = 64;
constexpr std::size_t most_bounding_terms = 24;
constexpr std::size_t most_closed_transitions = 12;
constexpr std::size_t longest_lookahead = 2;
constexpr std::size_t shown_moves = 3;
/// A multiple of every small modulus, so that steps of this size keep conditions on remainders.
constexpr int stride = 55440;

/// A problem's constants at the values of a witness.
class Point {
 public:
  Point(const System& system, const Problem& problem, const Values& values)
      : system_(system), constants_(problem.constants), numbers_(system.store().numbers(values)) {}

  Term operator()(Term term) const {
    Term fixed = substitute(term, constants_, numbers_);
    // A constant that the goal does not mention may have any value.
    for (const Term free : subterms(fixed, [](Term at) { return is_constant(at) && !at->is_truth; })) {
      fixed = substitute(fixed, {free}, {system_.store().number(0)});
    }
    return system_.workspace().playout.evaluate(fixed, 50 * work_per_millisecond).value_or(fixed);
  }
  Terms operator()(const Terms& terms) const { return mapped(terms, *this); }

 private:
  const System& system_;
  Terms constants_;
  Terms numbers_;
};

/// Small values at which the goal really holds.
std::optional<Point> point_where(const System& system, Term goal) {
  InstantiationLoop loop(system.workspace(), system.problem("look for a fault", goal));
  if (loop.run(well_formedness_level) != Conclusion::Witnessed) return std::nullopt;
  loop.minimise();
  return Point(system, loop.problem(), loop.values().value_or(Values{}));
}

/// The value of a symbol; for the player to move, the name.
std::string value_text(const System& system, Term symbol, Term value) {
  const std::optional<std::size_t> mover = system.mover_place();
  const bool is_mover = mover && symbol == system.state()[*mover];
  return is_mover ? system.wording().player(system.declaration().index, value) : system.wording().text(value);
}

/// "7", "(alice, 7)", or "f(7)" for a def.
std::string place(const System& system, const Terms& state) {
  if (const std::optional<std::size_t> mover = system.mover_place()) {
    const std::string player = system.wording().player(system.declaration().index, state[*mover]);
    return fmt::format("({}, {})", player, system.wording().list(system.coordinates(state)));
  }
  const Terms shown = without_givens(system.head(), state);
  const std::string text = system.wording().tuple(shown);
  return system.is_game() ? text : system.head().name + (shown.size() == 1 ? '(' + text + ')' : text);
}

/// "with k = 0, ", or nothing if there are no givens.
std::string setting(const System& system, const Point& at) {
  const auto assignment = [&](Term given) { return given->name + " = " + system.wording().text(at(given)); };
  const Terms givens = first_few(system.state(), system.head().givens.size());
  return givens.empty() ? "" : "with " + listed(mapped(givens, assignment)) + ", ";
}

/// "with k = 0, 7".
std::string starting_place(const System& system, const Point& at) {
  return setting(system, at) + place(system, at(system.state()));
}

/// "take(2)".
std::string label(const System& system, const Transition& transition, const Terms& parameters) {
  const std::string text = system.wording().tuple(parameters);
  return transition.move->name + (parameters.empty() ? "" : parameters.size() == 1 ? '(' + text + ')' : text);
}

/// "3", or "3 scoring 4".
std::string option_text(const System& system, const Transition& transition, const Point& at) {
  const std::string target = place(system, at(transition.target));
  return transition.scores.empty() ? target : target + " scoring " + system.wording().list(at(transition.scores));
}

std::string arrow(const System& system, const Transition& transition, const Point& at) {
  const std::string target = " -> " + place(system, at(transition.target));
  return system.is_game() ? fmt::format("{} by {}", target, label(system, transition, at(transition.parameters)))
                          : target;
}

/// Whether the file would still be valid if the game allowed endless play.
bool could_allow_endless_play(const Module& module, GameId id) {
  if (splits_heaps(module.games[id]) || has_scores(module.games[id])) return false;
  const auto needs_an_end = [&](const Expr& node) {
    const std::optional<ValueKind> kind = value_asked_by(node.op);
    if (!kind || node.index != id) return false;
    return is_several_heaps(*node.args[0]) || (kind != ValueKind::Outcome && kind != ValueKind::Remoteness);
  };
  for (const Declaration declaration : module.order) {
    if (!module.is_declared(declaration)) continue;
    for (const ExprPtr& expr : expressions(module, declaration)) {
      if (contains(*expr, needs_an_end)) return false;
    }
  }
  return true;
}

Diagnostic endless(const System& system, Span span, const std::string& how) {
  if (!system.is_game()) {
    return {Severity::Error, span, fmt::format("the recursion of `{}` never ends: {}", system.head().name, how),
            "add a base case, or make each call smaller"};
  }
  std::string mend = "add `ends when`, or a `where` that forbids such a move";
  if (could_allow_endless_play(system.theory().module(), system.declaration().index)) {
    mend += "; or allow it, with `endless play draws`";
  }
  return {Severity::Error, span, fmt::format("play in `{}` can go on for ever: {}", system.head().name, how), mend};
}

/// A copy of the transition that starts at `from`, with its own unknowns.
Transition moved(const System& system, Transition transition, const Terms& from, TermMap<Term>& fresh) {
  const Terms symbols = concatenated(system.state(), transition.unknowns);
  for (Term& unknown : transition.unknowns) {
    if (!fresh.contains(unknown)) fresh[unknown] = system.store().constant(unknown->name);
    unknown = fresh[unknown];
  }
  const Terms values = concatenated(from, transition.unknowns);
  transition.condition = substitute(transition.condition, symbols, values);
  transition.parameters = substitute(transition.parameters, symbols, values);
  transition.target = substitute(transition.target, symbols, values);
  transition.scores = substitute(transition.scores, symbols, values);
  return transition;
}

Terms along(const Terms& start, const Terms& direction, Term distance) {
  Terms point;
  for (std::size_t i = 0; i < start.size(); ++i) point.push_back(start[i] + direction[i] * distance);
  return point;
}

/// That some transition leads from the state into a set of states.
Term leads_into(const System& system, Term set) {
  Terms ways;
  for (const Transition& transition : system.transitions()) {
    const Terms variables = fresh_variables(transition.unknowns);
    const Term arrives = transition.condition && substitute(set, system.state(), transition.target);
    ways.push_back(exists(variables, substitute(arrives, transition.unknowns, variables)));
  }
  return system.store().any(ways);
}

/// That the givens are as at `corner`, and no coordinate is less. Either player may be to move.
Term at_least(const System& system, const Terms& corner) {
  Terms bounds;
  for (std::size_t i = 0; i < corner.size(); ++i) {
    const Term value = system.state()[i];
    if (i == system.mover_place()) {
      bounds.push_back(ge(value, 0) && le(value, 1));
    } else {
      bounds.push_back(i < system.head().givens.size() ? eq(corner[i], value) : le(corner[i], value));
    }
  }
  return system.store().all(bounds);
}

Term size_of(const System& system, const Terms& state) { return system.store().sum(system.coordinates(state)); }

Term does_not_shrink(const System& system, const Transition& transition) {
  return le(size_of(system, system.state()), size_of(system, transition.target));
}

/// The first moves of an endless play, if the set has a state and each of its states has a transition into it.
std::optional<Diagnostic> play_within(const System& system, Term set) {
  if (!system.is_impossible(set && !leads_into(system, set))) return std::nullopt;
  TermStore& store = system.store();
  const std::vector<Transition>& transitions = system.transitions();
  const Terms ways = mapped(transitions, [&](const Transition& transition) {
    return transition.condition && substitute(set, system.state(), transition.target);
  });
  std::string how;
  std::optional<Span> culprit;
  Term source = set;
  for (std::size_t step = 0; step < shown_moves; ++step) {
    const std::optional<Point> at = point_where(system, source && store.any(ways));
    if (!at) return std::nullopt;
    const auto way = std::ranges::find_if(ways, [&](Term term) { return is_true((*at)(term)); });
    if (way == ways.end()) return std::nullopt;
    const Transition& taken = transitions[way - ways.begin()];
    how += (how.empty() ? starting_place(system, *at) : "") + arrow(system, taken, *at);
    if (!culprit && is_true((*at)(does_not_shrink(system, taken)))) culprit = taken.span;
    source = store.equal(system.state(), (*at)(taken.target));
  }
  return endless(system, culprit.value_or(system.head().span), how + ", and so on");
}

/// Whether the transition can be repeated for ever from the point: along a line, or anywhere above it.
bool repeats(const System& system, const Transition& transition, const Point& at) {
  TermStore& store = system.store();
  const Terms start = at(system.state());
  const Terms next = at(transition.target);
  if (!are_values(next)) return false;
  const Term condition = substitute(transition.condition, transition.unknowns, at(transition.unknowns));
  const Terms target = substitute(transition.target, transition.unknowns, at(transition.unknowns));
  const Term steps = store.constant("steps");
  const Terms direction = along(next, start, store.number(-1));
  const Term goes_straight = condition && store.equal(target, along(start, direction, steps + 1));
  const Term strays = ge(steps, 0) && !substitute(goes_straight, system.state(), along(start, direction, steps));
  if (system.is_impossible(strays)) return true;
  const Term is_above = at_least(system, start);
  return system.is_impossible(is_above && !(condition && substitute(is_above, system.state(), target)));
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

std::optional<Diagnostic> find_undefined_rule(const System& system) {
  const auto may_fail = [](const Site& site) { return !is_true(site.is_defined); };
  for (const Site& site : first_few(filtered(system.sites(), may_fail), most_examined)) {
    const std::optional<Point> at = point_where(system, site.is_reached && !site.is_defined);
    if (!at) continue;
    const auto assignment = [&](Term symbol) {
      return symbol->name + " = " + value_text(system, symbol, (*at)(symbol));
    };
    const std::vector<std::string> values = mapped(concatenated(system.state(), site.variables), assignment);
    return Diagnostic{Severity::Error, site.expr->span,
                      fmt::format("{} is undefined at {}: {}", system.wording().quoted(*site.expr), joined(values),
                                  requirement(*site.expr)),
                      "guard it with a condition to its left"};
  }
  return std::nullopt;
}

std::optional<Diagnostic> find_cycle(const System& system, std::size_t length) {
  TermStore& store = system.store();
  std::vector<Terms> states = {system.state()};
  while (states.size() < length) states.push_back(system.theory().constants(system.head().variables));
  states.push_back(system.state());
  std::vector<std::vector<Transition>> choices(length);
  Terms links;
  for (std::size_t i = 0; i < length; ++i) {
    TermMap<Term> fresh;
    Terms ways;
    for (const Transition& transition : system.transitions()) {
      Transition& copy = choices[i].emplace_back(moved(system, transition, states[i], fresh));
      ways.push_back(copy.condition = copy.condition && store.equal(copy.target, states[i + 1]));
    }
    links.push_back(store.any(ways));
  }
  const std::optional<Point> at = point_where(system, store.all(links));
  if (!at) return std::nullopt;
  std::string how = starting_place(system, *at);
  std::optional<Span> culprit;
  for (std::size_t i = 0; i < length; ++i) {
    const auto taken =
        std::ranges::find_if(choices[i], [&](const Transition& t) { return is_true((*at)(t.condition)); });
    if (taken == choices[i].end()) return std::nullopt;
    how += arrow(system, *taken, *at);
    const bool rises = is_true((*at)(le(size_of(system, states[i]), size_of(system, states[i + 1]))));
    if (rises && !culprit) culprit = taken->span;
  }
  return endless(system, culprit.value_or(system.head().span), how);
}

std::optional<Diagnostic> find_escape(const System& system) {
  for (const Transition& transition : first_few(system.transitions(), most_examined)) {
    const Term size = size_of(system, system.state());
    const Term gain = size_of(system, transition.target) - size;
    const Term moves_away = transition.condition && (ge(gain, 0) || le(size, -1));
    // A guard may stop the play that starts low, and not the play that starts beyond the guard's numbers.
    Integer far = 0;
    for (const Term sum : subterms(transition.condition, [](Term term) { return term->kind == Kind::Sum; })) {
      far = std::max(far, abs(sum->value));
    }
    for (const Term goal : {moves_away, moves_away && ge(absolute(size), far + 2)}) {
      const std::optional<Point> at = point_where(system, goal);
      if (!at) break;
      if (!repeats(system, transition, *at)) continue;
      return endless(system, transition.span,
                     starting_place(system, *at) + arrow(system, transition, *at) + ", and so on");
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> find_closed_set(const System& system) {
  if (system.transitions().size() > most_closed_transitions) return std::nullopt;
  Term can_go_on = system.store().truth(true);
  for (std::size_t moves = 0; moves < longest_lookahead; ++moves) {
    can_go_on = leads_into(system, can_go_on);
    if (std::optional<Diagnostic> fault = play_within(system, can_go_on)) return fault;
  }
  const Term is_admitted = system.theory().admits(system.head(), system.state());
  for (const Transition& transition : system.transitions()) {
    const std::optional<Point> at = point_where(system, transition.condition && does_not_shrink(system, transition));
    if (!at) continue;
    const Term is_above = is_admitted && at_least(system, (*at)(system.state()));
    if (std::optional<Diagnostic> fault = play_within(system, is_above)) return fault;
  }
  return std::nullopt;
}

std::optional<Diagnostic> find_wrong_measure(const System& system, const Exprs& decreases) {
  const Terms measure = system.theory().translate(decreases, system.state());
  const Terms objections = system.failures_to_lower(measure);
  const std::optional<Point> at = point_where(system, system.store().any(objections));
  for (std::size_t i = 0; at && i < objections.size(); ++i) {
    if (!is_true((*at)(objections[i]))) continue;
    const Transition& transition = system.transitions()[i];
    const std::string before = system.wording().tuple((*at)(measure));
    const std::string after = system.wording().tuple((*at)(substitute(measure, system.state(), transition.target)));
    return Diagnostic{
        Severity::Error, decreases[0]->span,
        fmt::format("`decreases` does not decrease: {}it goes from {} to {} at {}{}", setting(system, *at), before,
                    after, place(system, (*at)(system.state())), arrow(system, transition, *at)),
        "give terms that fall at every step and are not negative before it, or leave `decreases` out"};
  }
  return std::nullopt;
}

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
