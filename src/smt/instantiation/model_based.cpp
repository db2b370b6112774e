// Finding a point, and generalising it to terms: model-based projection, with evaluation as the judge.
#include "smt/instantiation/model_based.hpp"

#include <algorithm>

#include "smt/instantiation/roots.hpp"
#include "smt/theory/optima.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_instances = 3;
constexpr std::size_t most_calls = 3;
constexpr std::size_t most_neighbours = 12;
constexpr std::size_t most_candidates = 150;
constexpr std::size_t most_symbolic_tries = 24;
constexpr int largest_scanned_box = 150;
constexpr int greatest_offset = 12;
/// Offsets beyond 1 are tried only until so many values have been.
constexpr std::size_t most_tried_values = 200;
constexpr Work effort_per_point = 20 * work_per_millisecond;

bool is_open_call(Term term) { return is_user_call(term) && !is_ground(term); }

/// For `f(x) == f(y)`, that x is y: a move that leaves two equal heaps needs no knowledge of their values.
std::optional<Term> by_congruence(Term term) {
  if (term->kind != Kind::Zero) return std::nullopt;
  const Linear form = linear(term[0]);
  if (form.constant != 0 || form.parts.size() != 2 || form.parts[0].second != -form.parts[1].second)
    return std::nullopt;
  const Term left = form.parts[0].first;
  const Term right = form.parts[1].first;
  if (!is_user_call(left) || !is_user_call(right) || left->function != right->function) return std::nullopt;
  return term->store->equal(left->args, right->args);
}

/// What neither the model nor the universals settle cannot count in the formula's favour, so it becomes `otherwise`.
Term without_open_calls(Term term, bool otherwise) {
  if (!has_subterm(term, is_open_call)) return term;
  if (term->kind == Kind::Not) return !without_open_calls(term[0], !otherwise);
  if (const std::optional<Term> enough = otherwise ? std::nullopt : by_congruence(term)) {
    return without_open_calls(*enough, false);
  }
  if (term->kind != Kind::And && term->kind != Kind::Or) return term->store->truth(otherwise);
  return rebuild(term, mapped(term->args, [&](Term arg) { return without_open_calls(arg, otherwise); }));
}

/// The values of a call that `known` might force on it, and one that stands for all others.
Terms possible_values(Term user_call, Term known) {
  TermStore& store = *known->store;
  if (user_call->is_truth) return {store.truth(true), store.truth(false)};
  Terms values = {store.number(-1)};
  for (const Term equation : subterms(known, [](Term term) { return term->kind == Kind::Zero; })) {
    for (const auto& [atom, factor] : linear(equation[0]).parts) {
      if (atom == user_call && abs(factor) == 1) values.push_back(atom - equation[0] * factor);
    }
  }
  if (values.size() == 2 && is_number(values[1])) values.push_back(values[1] + 1);
  if (!is_optimum_call(user_call)) return values;
  // Often only bounds are known of a length or a score. A move that is better at each bound is better in between.
  for (const Term bound : subterms(known, [](Term term) { return term->kind == Kind::AtMostZero; })) {
    for (const auto& [atom, factor] : linear(bound[0]).parts) {
      if (atom != user_call || abs(factor) != 1) continue;
      const Term last = atom - bound[0] * factor;
      add_once(values, last);
      add_once(values, last + factor);
    }
  }
  return values;
}

Term value_at(Term term, const Terms& variables, const Values& point, const Model& model) {
  return model.evaluate(substitute(term, variables, term->store->numbers(point)));
}

/// The next point of a box, in lexicographic order.
bool next_point(Values& point, const std::vector<Interval>& box) {
  for (std::size_t i = point.size(); i-- > 0;) {
    point[i] += 1;
    if (box[i].holds(point[i])) return true;
    point[i] = box[i].low.value_or(0);
  }
  return false;
}

/// Where one of these is 0, a call in the target meets another call of its function, there or among the atoms.
Terms differences_between_calls(Term target, Term variable, const Terms& atoms) {
  const Terms calls = subterms(target, [&](Term term) { return is_user_call(term) && mentions(term, variable); });
  const Terms others = concatenated(calls, atoms);
  Terms differences;
  for (const Term own : calls) {
    std::size_t room = most_neighbours;
    for (const Term other : others) {
      if (other == own || other->kind != Kind::Apply || other->function != own->function) continue;
      if (room-- == 0) break;
      for (std::size_t i = 0; i < other->args.size(); ++i) differences.push_back(own[i] - other[i]);
    }
  }
  return differences;
}

/// Values for the variables that turn a call in the body into one at hand, and may make the body true in the model.
/// They are the coordinates of that call, or the witnesses of another quantifier, such as the move that reaches it.
std::vector<Terms> values_at_hand(Term quantifier, const Grounding& grounding, const Model& model) {
  const Terms calls = filtered(subterms(quantifier[0], is_open_call), is_game_call);
  const Terms known = filtered(grounding.atoms(), is_game_call);
  std::vector<Terms> candidates = mapped(known, [](Term call) { return call->args; });
  for (const Instance& instance : grounding.instances()) {
    if (instance.lemma == Lemma::Witness && instance.subject != quantifier) candidates.push_back(instance.arguments);
  }
  for (const Instance& instance : grounding.instances()) {
    if (instance.lemma == Lemma::Introduction && instance.subject == quantifier)
      std::erase(candidates, instance.arguments);
  }
  std::vector<Terms> found;
  for (const Terms& values : first_few(candidates, most_candidates)) {
    if (values.size() != quantifier->bound.size()) continue;
    const auto at_values = [&](Term term) { return substitute(term, quantifier->bound, values); };
    if (std::ranges::none_of(calls, [&](Term call) { return is_among(at_values(call), known); })) continue;
    if (!is_false(model.evaluate(at_values(quantifier[0])))) add_once(found, values);
  }
  return first_few(found, most_instances);
}

/// A ground integer term that may serve as a value just as it is.
bool is_quantity(Term term) {
  const bool is_polynomial = term->kind == Kind::Sum || term->kind == Kind::Product;
  return !term->is_truth && is_ground(term) && !is_polynomial && !is_game_call(term);
}

/// A term, and its value in the model.
struct Candidate {
  Term term;
  Integer value;
};

/// The first few candidates whose values fit after the least shift: 0, -1, 1, -2, 2, ...
std::vector<Candidate> shifted_to_fit(const std::vector<Candidate>& candidates,
                                      const std::function<bool(const Integer&)>& fits) {
  std::map<Integer, bool> tried;
  std::vector<Candidate> found;
  for (int offset = 0; std::abs(offset) <= greatest_offset && found.empty();
       offset = offset < 0 ? -offset : -offset - 1) {
    if (std::abs(offset) > 1 && tried.size() > most_tried_values) break;
    for (const Candidate& candidate : candidates) {
      const auto [entry, is_new] = tried.try_emplace(candidate.value + offset);
      if (is_new) entry->second = fits(entry->first);
      if (entry->second) found.push_back({candidate.term + offset, entry->first});
      if (found.size() == most_instances) break;
    }
  }
  return found;
}

}  // namespace

Term InstanceFinder::with_outcomes_as_parities(Term body) const {
  const auto is_open_remoteness = [](Term term) { return is_call(term, Symbol::Remoteness) && !is_ground(term); };
  for (const Term remoteness : subterms(body, is_open_remoteness)) {
    const std::optional<Term> parity = has_winning_parity(theory_.module(), remoteness);
    const Term loses = theory_.loses(remoteness->function.index, heaps_of(remoteness));
    const Term outcome_call = loses->kind == Kind::Not ? loses[0] : loses;
    if (!parity || !is_outcome_call(outcome_call) || !is_true(grounding_.known_about(outcome_call))) continue;
    body = replace(body, outcome_call, outcome_call == loses ? !*parity : *parity);
  }
  return body;
}

Term InstanceFinder::as_last_move(Term body) const {
  TermStore& store = theory_.store();
  if (has_subterm(body, [](Term term) { return !term->bound.empty(); })) return store.truth(false);
  Terms conditions;
  for (const Term call : filtered(subterms(body, is_open_call), is_game_call)) {
    const bool wins = outcome_without_move(theory_.module().games[call->function.index]) == Outcome::Win;
    body = replace(body, call, call->is_truth ? store.truth(wins == is_call(call, Symbol::Win)) : store.number(0));
    // The call mentions a move's parameters, which the next move would capture.
    const Terms position = fresh_variables(call->args);
    conditions.push_back(!substitute(has_least_move(theory_, rebuild(call, position)), position, call->args));
  }
  return body && store.all(conditions);
}

Term InstanceFinder::target_of(Term quantifier) {
  if (const auto found = targets_.find(quantifier); found != targets_.end()) return found->second;
  Term forced = with_outcomes_as_parities(quantifier[0]);
  const Terms calls = subterms(forced, is_open_call);
  for (const Term user_call : calls.size() <= most_calls ? calls : Terms{}) {
    const Term known = grounding_.known_about(user_call);
    if (is_true(known)) continue;
    const auto at_value = [&](Term value) { return replace(implies(known, forced), user_call, value); };
    forced = theory_.store().all(mapped(possible_values(user_call, known), at_value));
  }
  if (asks_about_last_moves(problem_.goal)) forced = forced || as_last_move(quantifier[0]);
  Terms guards = filtered(conjuncts(quantifier[0]), [](Term guard) { return !has_subterm(guard, is_open_call); });
  guards.push_back(quantifier[0] || forced);
  return targets_.emplace(quantifier, theory_.store().all(guards)).first->second;
}

/// Terms to try for the variable, likeliest first: its namesake, the solutions of the target's equations and
/// inequalities, the quantities at hand, and the values at which two calls meet.
Terms InstanceFinder::candidates(Term target, Term variable) const {
  const Terms differences = differences_between_calls(target, variable, grounding_.atoms());
  Terms comparisons = subterms(target, [&](Term term) { return is_comparison(term) && mentions(term, variable); });
  std::stable_partition(comparisons.begin(), comparisons.end(), [](Term term) { return term->kind == Kind::Zero; });
  Terms found = filtered(problem_.constants, [&](Term constant) { return constant->name == variable->name; });
  for (const Term comparison : comparisons) add_roots(comparison[0], variable, found);
  for (const Term comparison : comparisons) add_residues(comparison, variable, comparisons, found);
  found.insert(found.end(), problem_.constants.begin(), problem_.constants.end());
  for (const Term source : {problem_.goal, target}) {
    for (const Term term : subterms(source, is_quantity)) found.push_back(term);
  }
  for (const Term difference : differences) add_roots(difference, variable, found);
  found.push_back(theory_.store().number(0));
  // The numbers that a lemma lists would crowd out the terms that a hinted witness leads to.
  if (problem_.hints != nullptr && !problem_.hints->witnesses.empty())
    std::stable_partition(found.begin(), found.end(), std::not_fn(is_number));
  TermSet seen;
  std::erase_if(found, [&](Term term) { return mentions(term, variable) || !seen.insert(term).second; });
  return first_few(found, most_candidates);
}

std::optional<Values> InstanceFinder::ask_for_point(const Terms& variables, Term target) {
  const Terms unknowns = fresh_constants(variables);
  const Term formula = substitute(without_open_calls(target, false), variables, unknowns);
  // What is known of a call may mention the variable of an inner quantifier, outside that quantifier.
  if (is_false(formula) || !is_ground(formula)) return std::nullopt;
  const Script script = write_integer_script(theory_.module(), {{formula}}, false);
  const Reply reply =
      solver_.check(script, {}, Tactic::Lemmas, effort_per_point, theory_.budget(), "values for a quantifier");
  return reply.status == Status::Satisfiable ? std::optional(reply.model.numbers(unknowns)) : std::nullopt;
}

std::optional<Values> InstanceFinder::find_point(const Terms& variables, Term target, const Model& model) {
  Bounds bounds;
  narrow(variables, target, bounds);
  std::vector<Interval> box;
  Values point;
  Integer size = 1;
  for (const Term variable : variables) {
    box.push_back(bounds[variable]);
    point.push_back(box.back().low.value_or(0));
    size *= box.back().size().value_or(largest_scanned_box + 1);
  }
  if (size == 0) return std::nullopt;
  if (size > largest_scanned_box) return ask_for_point(variables, target);
  do {
    if (is_true(value_at(target, variables, point, model))) return point;
  } while (next_point(point, box));
  return std::nullopt;
}

/// Terms for one variable that keep the target true while the others stay at `point`. Moves the point to the first.
Terms InstanceFinder::best_terms(Term target, const Terms& variables, std::size_t index, Values& point,
                                 const Model& model) const {
  const Term variable = variables[index];
  const Term valued = model.evaluate(target);
  std::vector<Candidate> all;
  for (const Term term : candidates(target, variable)) {
    if (const Term value = value_at(term, variables, point, model); is_number(value))
      all.push_back({term, value->value});
  }
  std::vector<Candidate> best;
  // A model may be wrong about products and built-ins, and then numbers miss what cancels symbolically.
  if (has_subterm(target, [&](Term term) { return is_opaque_arithmetic(term) && mentions(term, variable); })) {
    for (std::size_t i = 0; i < std::min(all.size(), most_symbolic_tries) && best.size() < most_instances; ++i) {
      const Term instance = substitute(target, {variable}, {all[i].term});
      if (is_true(value_at(instance, variables, point, model))) best.push_back(all[i]);
    }
  }
  const auto fits = [&](const Integer& value) {
    Values moved = point;
    moved[index] = value;
    return is_true(value_at(valued, variables, moved, model));
  };
  if (best.empty()) best = shifted_to_fit(all, fits);
  if (!best.empty()) point[index] = best[0].value;
  return mapped(best, &Candidate::term);
}

Terms InstanceFinder::find_single(Term target, Term valued, Term variable, const Model& model) {
  Values start = {0};
  if (Terms best = best_terms(target, {variable}, 0, start, model); !best.empty()) return best;
  // An inner quantifier hides the truth, so the likeliest terms are simply tried.
  if (has_subterm(valued, is_exists)) {
    return first_few(filtered(candidates(target, variable), is_ground), 2 * most_instances);
  }
  return theory_.store().numbers(find_point({variable}, valued, model).value_or(Values{}));
}

std::vector<Terms> InstanceFinder::find(Term quantifier, const Model& model) {
  const auto is_grundy = [](Term term) { return is_call(term, Symbol::Grundy); };
  const auto is_it = [&](Term term) { return term == quantifier; };
  if (has_subterm(quantifier[0], is_grundy) && has_subterm(problem_.goal, is_it)) {
    std::vector<Terms> at_hand = values_at_hand(quantifier, grounding_, model);
    if (!at_hand.empty()) return at_hand;
  }
  const Terms& variables = quantifier->bound;
  Term target = target_of(quantifier);
  const Term valued = model.evaluate(target);
  const auto is_product = [](Term term) { return term->kind == Kind::Product && !is_ground(term); };
  if (is_false(valued) && !has_subterm(target, is_product)) return {};
  if (variables.size() == 1) {
    return mapped(find_single(target, valued, variables[0], model), [](Term term) { return Terms{term}; });
  }
  std::optional<Values> point = find_point(variables, valued, model);
  if (!point) return {};
  std::vector<Terms> instances;
  Terms values = variables;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    Terms terms = best_terms(target, variables, i, *point, model);
    if (terms.empty()) terms = {theory_.store().number((*point)[i])};
    if (i + 1 == variables.size()) {
      for (const Term term : terms) instances.push_back(substitute(values, {variables[i]}, {term}));
    }
    values = substitute(values, {variables[i]}, {terms[0]});
    target = substitute(target, {variables[i]}, {terms[0]});
  }
  return instances;
}

}  // namespace gameproof::smt
