#include "smt/instantiation/hints.hpp"
#include "core/tuples.hpp"

#include <algorithm>
#include <array>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_guesses_at_goal = 6;
constexpr std::size_t most_guesses_at_hypothesis = 2;
constexpr std::size_t most_tuples = 32;
constexpr std::size_t most_branches = 4;

bool names(const LemmaHint& hint, const Universal& universal) {
  return universal.fact ? hint.claim == *universal.fact : hint.claim == own_claim && !hint.arguments.empty();
}

Instance instance_at(const Universal& universal, const Terms& values) {
  const Term formula = substitute(universal.statement, universal.variables, values);
  return {formula, universal.fact ? Lemma::Claim : Lemma::Hypothesis, {}, values, universal.fact.value_or(0)};
}

/// The values, with each branch in place of an `if`, `abs`, `min` or `max`: their products then multiply out.
std::vector<Terms> branches_of(const Terms& values) {
  std::vector<Terms> tuples = {values};
  for (std::size_t next = 0; next < tuples.size() && tuples.size() < most_branches;) {
    const auto choice = std::ranges::find(tuples[next], Kind::Choice, [](Term term) { return term->kind; });
    if (choice == tuples[next].end()) {
      ++next;
      continue;
    }
    const Term whole = std::exchange(*choice, (*choice)[1]);
    const std::ptrdiff_t place = choice - tuples[next].begin();
    Terms other = tuples[next];
    other[place] = whole[2];
    tuples.push_back(std::move(other));
  }
  return tuples;
}

void add_introductions(Term quantifier, const Terms& values, Instances& instances) {
  const bool multiplies = has_subterm(quantifier, [](Term term) { return term->kind == Kind::Product; });
  for (const Terms& branch : multiplies ? branches_of(values) : std::vector<Terms>{values}) {
    const Term body = substitute(quantifier[0], quantifier->bound, branch);
    instances.push_back({implies(body, quantifier), Lemma::Introduction, quantifier, branch});
  }
}

/// The quotients, roots and calls that a formula has besides `values` and their parts. Those of games come last.
Terms quantities_of(Term formula, const Terms& values) {
  Terms found = subterms(formula, [&](Term term) {
    if (term->is_truth || !is_ground(term) || (term->kind != Kind::Apply && term->kind != Kind::Divide)) return false;
    const auto is_term = [&](Term part) { return part == term; };
    return std::ranges::none_of(values, [&](Term value) { return has_subterm(value, is_term); });
  });
  const Terms plain = filtered(found, std::not_fn(is_game_call));
  return plain.empty() ? found : plain;
}

/// Where a fact may bear on `formula`, which is the claim at `values`. A variable takes the value of its namesake. The
/// others take the values that are left, in order, and then the quantities.
std::vector<Terms> likely_arguments(const Universal& fact, const Terms& constants, const Terms& values, Term formula,
                                    std::size_t most) {
  Terms arguments = fact.variables;
  Terms spare;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    const auto namesake = std::ranges::find(fact.variables, constants[i]->name, [](Term term) { return term->name; });
    if (namesake == fact.variables.end()) spare.push_back(values[i]);
    if (namesake != fact.variables.end()) arguments[namesake - fact.variables.begin()] = values[i];
  }
  spare = concatenated(std::move(spare), quantities_of(formula, values));
  if (spare.empty()) spare = values;

  std::vector<Terms> tuples = {arguments};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (is_ground(arguments[i])) continue;
    std::vector<Terms> longer;
    for (const Terms& tuple : tuples) {
      const Terms unused = filtered(spare, [&](Term choice) { return !is_among(choice, tuple); });
      for (const Term choice : unused.empty() ? spare : unused) longer.emplace_back(tuple)[i] = choice;
    }
    tuples = first_few(std::move(longer), most);
  }
  return tuples;
}

/// The value that a `strategy to` must reach for the call. A Grundy value that is too small is itself one of those.
std::optional<Term> value_to_reach(const Problem& problem, Term game_call) {
  if (is_call(game_call, Symbol::Grundy)) return game_call;
  const bool is_asked = has_subterm(problem.goal, [&](Term term) { return term == game_call; });
  return is_asked && is_outcome_call(game_call) ? std::optional(game_call->store->number(0)) : std::nullopt;
}

/// The quantifiers of an equation bind those parameters of a move that were not written out.
void add_move(const Step& step, const Terms& parameters, const Terms& quantifiers, Instances& instances) {
  const auto is_parameter = [&](Term variable) { return is_among(variable, step.parameters); };
  const auto value_of = [&](Term variable) {
    return parameters[std::ranges::find(step.parameters, variable) - step.parameters.begin()];
  };
  for (const Term quantifier : quantifiers) {
    if (!std::ranges::all_of(quantifier->bound, is_parameter)) continue;
    add_introductions(quantifier, mapped(quantifier->bound, value_of), instances);
  }
}

/// The variables of the quantifiers that a formula says to have no witness, and of those that it says to have one.
class Polarities {
 public:
  explicit Polarities(Term formula) { visit(formula, true); }

  bool is_only_asserted(Term variable) const { return bound_[1].contains(variable) && !bound_[0].contains(variable); }

 private:
  void visit(Term term, bool holds) {
    if (!visited_[holds ? 1 : 0].insert(term).second) return;
    bound_[holds ? 1 : 0].insert(term->bound.begin(), term->bound.end());
    const bool keeps = term->kind == Kind::And || term->kind == Kind::Or || term->kind == Kind::Exists;
    for (const Term arg : term->args) {
      if (term->kind != Kind::Not) visit(arg, holds);
      if (!keeps) visit(arg, !holds);
    }
  }

  std::array<TermSet, 2> visited_;
  std::array<TermSet, 2> bound_;
};

/// All of them if they are few. Otherwise those whose terms stand in a row.
std::vector<Terms> witness_tuples(const Terms& terms, std::size_t length) {
  if (std::optional<std::vector<Terms>> all = tuples_of(terms, length, most_tuples)) return std::move(*all);
  std::vector<Terms> tuples;
  for (auto first = terms.begin(); terms.end() - first >= static_cast<std::ptrdiff_t>(length); ++first) {
    tuples.emplace_back(first, first + static_cast<std::ptrdiff_t>(length));
  }
  return tuples;
}

}  // namespace

bool is_named(const Hints* hints, const Universal& universal) {
  const auto is_about_it = [&](const LemmaHint& hint) { return names(hint, universal); };
  return hints != nullptr && std::ranges::any_of(hints->lemmas, is_about_it);
}

Instances named_instances(Theory& theory, const Problem& problem) {
  Instances instances;
  if (problem.hints == nullptr) return instances;
  const Terms& constants = problem.constants;
  for (const LemmaHint& hint : problem.hints->lemmas) {
    for (const Universal& universal : problem.universals) {
      if (!names(hint, universal)) continue;
      if (hint.arguments.size() == universal.variables.size()) {
        instances.push_back(instance_at(universal, theory.translate(hint.arguments, constants)));
        continue;
      }
      // Matching knows better where a fact about a game or a def is of use.
      const auto is_matched = [&](Term pattern) {
        const auto is_alike = [&](Term term) { return is_user_call(term) && term->function == pattern->function; };
        return is_game_call(pattern) || has_subterm(problem.goal, is_alike);
      };
      if (std::ranges::any_of(universal.patterns, is_matched)) continue;
      for (const Terms& values :
           likely_arguments(universal, constants, constants, problem.goal, most_guesses_at_goal)) {
        instances.push_back(instance_at(universal, values));
      }
    }
  }
  return instances;
}

Instances named_instances_beside(const Problem& problem, const Match& hypothesis) {
  Instances instances;
  if (problem.hints == nullptr || hypothesis.values.size() != problem.constants.size()) return instances;
  for (const LemmaHint& hint : problem.hints->lemmas) {
    for (const Universal& fact : problem.universals) {
      if (!hint.arguments.empty() || !names(hint, fact) || !fact.patterns.empty()) continue;
      const Term claimed = substitute(problem.goal, problem.constants, hypothesis.values);
      for (const Terms& values :
           likely_arguments(fact, problem.constants, hypothesis.values, claimed, most_guesses_at_hypothesis)) {
        instances.push_back(instance_at(fact, values));
      }
    }
  }
  return instances;
}

Instances strategy_instances(Theory& theory, const Problem& problem, Term game_call, Term equation) {
  Instances instances;
  if (problem.hints == nullptr || problem.hints->strategies.empty()) return instances;
  const Terms quantifiers = filtered(subterms(equation, is_exists), is_ground);
  const std::vector<Step> steps = theory.steps(game_call);
  for (const Strategy& strategy : problem.hints->strategies) {
    Terms scope = problem.constants;
    if (strategy.value) {
      const std::optional<Term> value = value_to_reach(problem, game_call);
      if (!value) continue;
      scope.push_back(*value);
    }
    for (const MoveHint& move : strategy.moves) {
      if (move.game != game_call->function.index) continue;
      const Terms parameters = theory.translate(move.parameters, scope);
      for (const Step& step : steps) {
        if (step.move == move.move && !step.variables.empty()) add_move(step, parameters, quantifiers, instances);
      }
    }
  }
  return instances;
}

Instances witness_instances(Theory& theory, const Problem& problem, Term quantifier, const Terms& values) {
  if (problem.hints == nullptr || problem.hints->witnesses.empty()) return {};
  if (Polarities(problem.goal).is_only_asserted(quantifier->bound[0])) return {};
  Terms terms;
  for (const Term term : theory.translate(problem.hints->witnesses, values)) {
    // A witness with a quantifier of its own would be put into that one for ever.
    if (has_subterm(term, [&](Term part) { return !part->bound.empty() && part->bound == quantifier->bound; }))
      return {};
    terms.push_back(term);
  }
  Instances instances;
  for (const Terms& tuple : witness_tuples(terms, quantifier->bound.size()))
    add_introductions(quantifier, tuple, instances);
  return instances;
}

Instances witness_instances_beside(Theory& theory, const Problem& problem, const Match& hypothesis) {
  if (problem.hints == nullptr || hypothesis.values.size() != problem.constants.size()) return {};
  const auto is_arithmetic = [](Term term) {
    return is_exists(term) && is_ground(term) && !has_subterm(term, is_game_call);
  };
  const auto instances_for = [&](Term quantifier) {
    return witness_instances(theory, problem, quantifier, hypothesis.values);
  };
  return flattened(mapped(subterms(hypothesis.formula, is_arithmetic), instances_for));
}

}  // namespace gameproof::smt
