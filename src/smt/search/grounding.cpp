// Choosing which true statements to assert.
#include "smt/search/grounding.hpp"

#include <algorithm>

#include "smt/terms/builtins.hpp"
#include "smt/theory/axioms.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_assertions = 6000;

bool is_atom(Term term) {
  return term->kind == Kind::Apply || term->kind == Kind::Product || term->kind >= Kind::Exists;
}
bool is_game_call(Term term) { return term->kind == Kind::Apply && term->function.is_game(); }

}  // namespace

Grounding::Grounding(Theory& theory, const Problem& problem) : theory_(theory), problem_(problem) {}

bool Grounding::is_full() const { return assertions_.size() >= most_assertions; }

bool Grounding::deepen() {
  const std::size_t before = assertions_.size();
  if (std::exchange(has_started_, true)) {
    ++level_;
    for (Deferred& waiting : std::exchange(deferred_, {})) assert_at(std::move(waiting.assertion), waiting.distance);
  } else {
    const auto is_valued = [](Term term) { return is_call(term, Symbol::Grundy); };
    for (const Term valued : subterms(problem_.goal, is_valued)) valued_games_.insert(valued->function.index);
    assertions_.push_back({problem_.goal, Role::Goal, problem_.goal});
    scan(problem_.goal, {});
  }
  add_unmatched_instances();
  saturate();
  return assertions_.size() > before || !deferred_.empty();
}

bool Grounding::add(Assertion assertion, Term cause) {
  const auto found = entries_.find(cause);
  if (!assert_at(std::move(assertion), found == entries_.end() ? Distance{} : found->second.distance)) return false;
  saturate();
  return true;
}

bool Grounding::assert_at(Assertion assertion, Distance distance) {
  const Term formula = assertion.formula;
  if (is_true(formula) || !is_ground(formula) || !asserted_.insert(formula).second) return false;
  assertions_.push_back(std::move(assertion));
  scan(formula, distance);
  return true;
}

void Grounding::scan(Term term, Distance distance) {
  if (is_value(term) || !scanned_.insert(term).second) return;
  theory_.budget().spend(100);
  for (const Term arg : term->args) scan(arg, distance);
  if (!is_ground(term) || !is_atom(term)) return;
  atoms_.push_back(term);
  entries_[term].distance = distance;
}

void Grounding::saturate() {
  for (std::size_t i = 0; i < atoms_.size() && !is_full(); ++i) {
    theory_.budget().spend(30);
    const Term atom = atoms_[i];
    Entry& entry = entries_[atom];
    const Distance distance = entry.distance;
    if (!std::exchange(entry.is_introduced, true)) introduce(atom, distance);
    if (atom->kind == Kind::Apply && distance.moves <= level_ && !std::exchange(entry.is_matched, true)) {
      match_rules(atom, distance);
    }
    const bool is_near = is_game_call(atom)            ? distance.moves < level_
                         : atom->kind == Kind::Product ? distance.calls + 1 < level_
                                                       : distance.calls < std::max<std::size_t>(level_, 1);
    if (is_near && atom->kind != Kind::Exists && !entry.is_mirror && !std::exchange(entry.is_unfolded, true)) {
      unfold(atom, distance);
    }
  }
}

/// Sorts the position. Each step either exchanges two symmetric coordinates or does nothing.
std::optional<Term> Grounding::mirror(Term game_call) const {
  const auto found = problem_.symmetries.find(game_call->function.index);
  if (found == problem_.symmetries.end()) return std::nullopt;
  Terms position = game_call->args;
  for (const auto& [i, j] : found->second) {
    const Term a = position[i];
    const Term b = position[j];
    position[i] = found->second.size() == 1 ? b : minimum(a, b);
    position[j] = found->second.size() == 1 ? a : maximum(a, b);
  }
  return rebuild(game_call, std::move(position));
}

void Grounding::introduce(Term atom, Distance distance) {
  TermStore& store = theory_.store();
  if (atom->kind == Kind::Exists) {
    Terms witnesses;
    for (const Term variable : atom->bound) witnesses.push_back(store.constant(variable->name + "'"));
    assert_at({implies(atom, substitute(atom[0], atom->bound, witnesses)), Role::Witness, atom, witnesses}, distance);
  } else if (!is_user_call(atom)) {
    assert_at({range_axiom(atom), Role::Arithmetic, atom}, distance);
  } else if (is_call(atom, Symbol::Definition) && theory_.established(declaration_of(atom->function)).is_nonnegative) {
    assert_at({ge(atom, 0), Role::Arithmetic, atom}, distance);
  }
  if (!is_game_call(atom)) return;
  const GameId game = atom->function.index;
  if (is_call(atom, Symbol::Grundy)) {
    valued_games_.insert(game);
    const Term wins = theory_.wins(game, {atom->args});
    assert_at({ge(atom, 0) && iff(wins, !is_zero(atom)), Role::Arithmetic, atom}, distance);
  } else if (valued_games_.contains(game) || std::ranges::any_of(problem_.rules, [&](const Rule& rule) {
               return std::ranges::count(rule.patterns, Function{Symbol::Grundy, game}, &Node::function) > 0;
             })) {
    scan(theory_.grundy(game, {atom->args}), distance);
  }
  const std::optional<Term> image = entries_[atom].is_mirror ? std::nullopt : mirror(atom);
  if (!image) return;
  const bool is_new = !entries_.contains(*image);
  assert_at({eq(atom, *image), Role::Symmetry, atom, (*image)->args}, distance);
  if (is_new) entries_[*image].is_mirror = true;
}

void Grounding::unfold(Term atom, Distance distance) {
  if (!is_game_call(atom)) {
    const Distance further = {distance.moves, distance.calls + 1};
    if (is_user_call(atom)) {
      assert_at({theory_.equation(atom), Role::Equation, atom}, further);
    } else {
      assert_at({recurrence(atom), Role::Arithmetic, atom}, further);
      if (distance.calls == 0) assert_at({counting_axiom(atom), Role::Arithmetic, atom}, distance);
    }
    return;
  }
  const Distance further = {distance.moves + 1, 0};
  if (is_call(atom, Symbol::Grundy) && !valued_games_.contains(atom->function.index)) return;
  assert_at({theory_.equation(atom), Role::Equation, atom}, further);
  if (is_call(atom, Symbol::Grundy) && distance.moves == 0) add_rival_values(atom, further);
}

/// Every value below a Grundy value is reached. Those that matter are the ones that the goal compares it with.
void Grounding::add_rival_values(Term grundy_call, Distance distance) {
  const auto is_comparison = [](Term term) { return term->kind == Kind::Zero || term->kind == Kind::AtMostZero; };
  for (const Term comparison : subterms(problem_.goal, is_comparison)) {
    for (const auto& [atom, factor] : linear(comparison[0]).parts) {
      if (atom != grundy_call || abs(factor) != 1 || !is_ground(comparison)) continue;
      const bool is_lower_bound = comparison->kind == Kind::AtMostZero && factor < 0;
      const Term rival = atom - comparison[0] * factor - (is_lower_bound ? 1 : 0);
      const Term is_below = theory_.store().all({theory_.domain(atom), ge(rival, 0), lt(rival, atom)});
      assert_at({implies(is_below, theory_.reaches(atom, rival)), Role::Equation, atom}, distance);
    }
  }
}

/// An instance of a fact that brings new calls is a step away from the goal, and so waits for the next level.
void Grounding::offer(const Rule& rule, const Instance& instance, Distance distance) {
  Assertion assertion = {instance.formula, rule.fact ? Role::Fact : Role::Hypothesis, instance.formula, instance.values,
                         rule.fact.value_or(0)};
  const Distance further = {distance.moves + 1, 0};
  const auto is_new_call = [&](Term term) { return is_game_call(term) && !entries_.contains(term); };
  const bool must_wait =
      rule.fact ? distance.moves >= level_ && !subterms(instance.formula, is_new_call).empty() : level_ == 0;
  if (must_wait) {
    deferred_.push_back({std::move(assertion), further});
  } else {
    assert_at(std::move(assertion), further);
  }
}

void Grounding::match_rules(Term atom, Distance distance) {
  for (const Rule& rule : problem_.rules) {
    for (const Instance& instance : match(rule, atom, problem_.constants)) offer(rule, instance, distance);
  }
}

/// The hypothesis one step down in each variable, and facts that have nothing to match.
void Grounding::add_unmatched_instances() {
  for (const Rule& rule : problem_.rules) {
    if (rule.fact && level_ == 0 && (rule.variables.empty() || rule.patterns.empty())) {
      for (const Instance& instance : guess(rule, problem_.constants)) {
        assert_at({instance.formula, Role::Fact, instance.formula, instance.values, *rule.fact}, {3, 0});
      }
    }
    if (rule.fact || level_ == 0 || level_ > 2) continue;
    const auto is_plain = [](Term pattern) {
      return !pattern->function.is_builtin() &&
             std::ranges::all_of(pattern->args, [](Term arg) { return arg->height <= 1; });
    };
    if (!rule.patterns.empty() && std::ranges::all_of(rule.patterns, is_plain) && level_ == 1) continue;
    for (std::size_t i = 0; i < rule.variables.size(); ++i) {
      Terms values = problem_.constants;
      values[i] = values[i] - 1;
      offer(rule, {values, substitute(rule.statement, rule.variables, values)}, {});
    }
  }
}

Term Grounding::known_about(Term user_call) const {
  Terms targets = {user_call};
  if (const std::optional<Term> image = is_game_call(user_call) ? mirror(user_call) : std::nullopt) {
    targets.push_back(*image);
  }
  Terms known;
  for (const Term target : targets) {
    for (const Rule& rule : problem_.rules) {
      if (rule.fact && std::ranges::count(rule.patterns, target->function, &Node::function) != 1) continue;
      for (const Instance& instance : match(rule, target, problem_.constants)) {
        known.push_back(replace(instance.formula, target, user_call));
      }
    }
  }
  return theory_.store().all(known);
}

}  // namespace gameproof::smt
