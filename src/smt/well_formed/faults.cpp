// Undefined rules, and non-termination by cycles and recurrent sets, with the values that show them.
#include "smt/well_formed/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/well_formed/point.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_examined = 64;
constexpr std::size_t most_closed_transitions = 12;
constexpr std::size_t longest_lookahead = 2;
constexpr std::size_t shown_moves = 3;

/// Whether the file would still be valid if the game allowed endless play.
bool could_allow_endless_play(const Module& module, GameId id) {
  if (splits_heaps(module.games[id])) return false;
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

}  // namespace gameproof::smt
