// Finding a point, and generalising it to terms: model-based projection, with evaluation as the judge.
#include "smt/search/examples.hpp"

#include <algorithm>

#include "smt/search/roots.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_examples = 3;
constexpr std::size_t most_calls = 3;
constexpr std::size_t most_neighbours = 12;
constexpr std::size_t most_candidates = 150;
constexpr std::size_t most_symbolic_tries = 24;
constexpr int largest_scanned_box = 150;
constexpr int greatest_offset = 12;
constexpr Work effort_per_point = 20 * work_per_millisecond;

bool is_open_call(Term term) { return is_user_call(term) && !is_ground(term); }
bool is_comparison(Term term) { return term->kind == Kind::Zero || term->kind == Kind::AtMostZero; }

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

}  // namespace

Term ExampleFinder::target_of(Term quantifier) {
  if (const auto found = targets_.find(quantifier); found != targets_.end()) return found->second;
  Term forced = quantifier[0];
  const Terms calls = subterms(forced, is_open_call);
  for (const Term user_call : calls.size() <= most_calls ? calls : Terms{}) {
    const Term known = grounding_.known_about(user_call);
    if (is_true(known)) continue;
    Terms cases;
    for (const Term value : possible_values(user_call, known)) {
      cases.push_back(replace(implies(known, forced), user_call, value));
    }
    forced = theory_.store().all(cases);
  }
  Terms guards = conjuncts(quantifier[0]);
  std::erase_if(guards, [](Term guard) { return !subterms(guard, is_open_call).empty(); });
  guards.push_back(quantifier[0] || forced);
  return targets_.emplace(quantifier, theory_.store().all(guards)).first->second;
}

Terms ExampleFinder::candidates(Term target, Term variable) const {
  Terms differences;
  const Terms calls = subterms(target, [&](Term term) { return is_user_call(term) && mentions(term, variable); });
  for (const Term user_call : calls) {
    std::size_t room = most_neighbours;
    for (const Terms* others : {&calls, &grounding_.atoms()}) {
      for (const Term other : *others) {
        if (room == 0 || other == user_call || other->kind != Kind::Apply || other->function != user_call->function)
          continue;
        --room;
        for (std::size_t i = 0; i < other->args.size(); ++i) differences.push_back(user_call[i] - other[i]);
      }
    }
  }
  Terms comparisons = subterms(target, [&](Term term) { return is_comparison(term) && mentions(term, variable); });
  std::stable_partition(comparisons.begin(), comparisons.end(), [](Term term) { return term->kind == Kind::Zero; });
  Terms found;
  for (const Term constant : problem_.constants) {
    if (constant->name == variable->name) found.push_back(constant);
  }
  for (const Term comparison : comparisons) add_roots(comparison[0], variable, found);
  for (const Term comparison : comparisons) add_residues(comparison, variable, comparisons, found);
  found.insert(found.end(), problem_.constants.begin(), problem_.constants.end());
  const auto is_quantity = [](Term term) {
    return !term->is_truth && is_ground(term) && term->kind >= Kind::Constant && term->kind != Kind::Sum &&
           term->kind != Kind::Product && !is_call(term, Symbol::Grundy);
  };
  for (const Term source : {problem_.goal, target}) {
    for (const Term term : subterms(source, is_quantity)) found.push_back(term);
  }
  for (const Term difference : differences) add_roots(difference, variable, found);
  found.push_back(theory_.store().number(0));
  TermSet seen;
  std::erase_if(found, [&](Term term) { return mentions(term, variable) || !seen.insert(term).second; });
  if (found.size() > most_candidates) found.resize(most_candidates);
  return found;
}

std::optional<Values> ExampleFinder::ask_for_point(const Terms& variables, Term target) {
  Terms unknowns;
  for (const Term variable : variables) unknowns.push_back(theory_.store().constant(variable->name));
  // What neither the model nor the rules settle cannot count in the target's favour.
  const std::function<Term(Term, bool)> settled = [&](Term term, bool otherwise) {
    if (subterms(term, is_open_call).empty()) return term;
    if (term->kind != Kind::And && term->kind != Kind::Or && term->kind != Kind::Not)
      return term->store->truth(otherwise);
    Terms args;
    for (const Term arg : term->args) args.push_back(settled(arg, otherwise != (term->kind == Kind::Not)));
    return rebuild(term, std::move(args));
  };
  const Term formula = substitute(settled(target, false), variables, unknowns);
  if (is_false(formula)) return std::nullopt;
  const Script script = write_integer_script(theory_.module(), {{formula}}, false);
  const Reply reply = solver_.check(script, {}, Tactic::Lemmas, effort_per_point, theory_.budget());
  return reply.status == Status::Satisfiable ? std::optional(reply.model.numbers(unknowns)) : std::nullopt;
}

std::optional<Values> ExampleFinder::find_point(const Terms& variables, Term target, const Model& model) {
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
Terms ExampleFinder::best_terms(Term target, const Terms& variables, std::size_t index, Values& point,
                                const Model& model) const {
  const Term valued = model.evaluate(target);
  const Terms terms = candidates(target, variables[index]);
  Terms values;
  for (const Term term : terms) values.push_back(value_at(term, variables, point, model));
  std::map<Integer, bool> tried;
  Values trial = point;
  Terms best;
  // A model may be wrong about products and built-ins, and then numbers miss what cancels symbolically.
  const auto is_opaque = [&](Term term) {
    const bool is_arithmetic = term->kind == Kind::Product || (term->kind == Kind::Apply && !is_user_call(term));
    return is_arithmetic && mentions(term, variables[index]);
  };
  for (std::size_t i = 0; i < std::min(terms.size(), most_symbolic_tries) && !subterms(target, is_opaque).empty();
       ++i) {
    if (best.size() == most_examples || !is_number(values[i])) continue;
    if (!is_true(value_at(substitute(target, {variables[index]}, {terms[i]}), variables, point, model))) continue;
    if (best.empty()) point[index] = values[i]->value;
    best.push_back(terms[i]);
  }
  for (int step = 0; step <= 2 * greatest_offset && best.empty(); ++step) {
    const int offset = step % 2 == 0 ? step / 2 : -(step + 1) / 2;
    if (step > 2 && tried.size() > 200) break;
    for (std::size_t i = 0; i < terms.size() && best.size() < most_examples; ++i) {
      if (!is_number(values[i])) continue;
      trial[index] = values[i]->value + offset;
      const auto [entry, is_new] = tried.try_emplace(trial[index]);
      if (is_new) entry->second = is_true(value_at(valued, variables, trial, model));
      if (!entry->second) continue;
      if (best.empty()) point[index] = trial[index];
      best.push_back(terms[i] + offset);
    }
  }
  return best;
}

std::vector<Terms> ExampleFinder::find_single(Term target, Term valued, const Terms& variables, const Model& model) {
  std::vector<Terms> examples;
  Values start = {0};
  for (const Term term : best_terms(target, variables, 0, start, model)) examples.push_back({term});
  if (!examples.empty()) return examples;
  if (subterms(valued, [](Term term) { return term->kind == Kind::Exists; }).empty()) {
    const std::optional<Values> point = find_point(variables, valued, model);
    if (point) examples.push_back(theory_.store().numbers(*point));
    return examples;
  }
  // An inner quantifier hides the truth, so the likeliest terms are simply tried.
  for (const Term term : candidates(target, variables[0])) {
    if (is_ground(term) && examples.size() < 2 * most_examples) examples.push_back({term});
  }
  return examples;
}

std::vector<Terms> ExampleFinder::find(Term quantifier, const Model& model) {
  const Terms& variables = quantifier->bound;
  Term target = target_of(quantifier);
  const Term valued = model.evaluate(target);
  const auto is_product = [](Term term) { return term->kind == Kind::Product && !is_ground(term); };
  if (is_false(valued) && subterms(target, is_product).empty()) return {};
  if (variables.size() == 1) return find_single(target, valued, variables, model);
  std::optional<Values> point = find_point(variables, valued, model);
  if (!point) return {};
  std::vector<Terms> examples;
  Terms values = variables;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    Terms terms = best_terms(target, variables, i, *point, model);
    if (terms.empty()) terms = {theory_.store().number((*point)[i])};
    if (i + 1 == variables.size()) {
      for (const Term term : terms) examples.push_back(substitute(values, {variables[i]}, {term}));
    }
    values = substitute(values, {variables[i]}, {terms[0]});
    target = substitute(target, {variables[i]}, {terms[0]});
  }
  return examples;
}

}  // namespace gameproof::smt
