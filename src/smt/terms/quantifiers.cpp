// Quantifier elimination by the one-point rule, where an equation fixes a variable, and by finite expansion.
#include "smt/terms/quantifiers.hpp"

#include "smt/terms/intervals.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_symbolic_cases = 40;
/// Without other symbols, each case folds to almost nothing.
constexpr std::size_t most_numeric_cases = 1200;
/// A range this short is written out even if other variables remain.
constexpr int short_range = 4;

struct Split {
  Term variable;
  Terms values;
};

/// The only value of `variable` at which the equation can hold.
std::optional<Term> solution(Term equation, Term variable) {
  if (equation->kind != Kind::Zero) return std::nullopt;
  for (const auto& [atom, coefficient] : linear(equation[0]).parts) {
    if (atom != variable) continue;
    const Term rest = equation[0] - atom * coefficient;
    if (!mentions(rest, variable)) return divide(rest * -coefficient.sign(), abs(coefficient));
  }
  return std::nullopt;
}

/// By a conjunct x == a, or x == a or x == b or ...
std::optional<Split> split_by_equations(const Case& at, std::size_t limit) {
  for (const Term part : conjuncts(at.condition)) {
    const Terms equations = disjuncts(part);
    if (equations.size() > limit) continue;
    for (const Term variable : at.variables) {
      Split split = {variable, {}};
      for (const Term equation : equations) {
        const std::optional<Term> value = solution(equation, variable);
        if (!value) break;
        split.values.push_back(*value);
      }
      if (split.values.size() == equations.size()) return split;
    }
  }
  return std::nullopt;
}

std::optional<Split> split_by_range(const Case& at, std::size_t limit) {
  Bounds bounds;
  narrow(at.variables, at.condition, bounds);
  std::optional<Integer> box = 1;
  std::optional<Term> shortest;
  Integer fewest;
  for (const Term variable : at.variables) {
    const std::optional<Integer> size = bounds[variable].size();
    box = box && size ? std::optional(*box * *size) : std::nullopt;
    if (!size || (shortest && *size >= fewest)) continue;
    shortest = variable;
    fewest = *size;
  }
  if (!shortest || fewest > limit || (fewest > short_range && (!box || *box > limit))) return std::nullopt;
  Split split = {*shortest, {}};
  const Integer first = bounds[*shortest].low.value_or(0);
  for (Integer i = 0; i < fewest; i += 1) split.values.push_back(at.condition->store->number(first + i));
  return split;
}

/// Cases from equations may overlap; those from ranges never do.
void expand(const Case& at, std::size_t limit, bool may_overlap, std::vector<Case>& cases) {
  if (is_false(at.condition)) return;
  std::optional<Split> split;
  if (!at.variables.empty() && may_overlap) split = split_by_equations(at, limit);
  if (!at.variables.empty() && !split) split = split_by_range(at, limit);
  if (!split) {
    cases.push_back(at);
    return;
  }
  Terms others = at.variables;
  std::erase(others, split->variable);
  for (const Term value : split->values) {
    const Term condition = substitute(at.condition, {split->variable}, {value});
    if (is_false(condition)) continue;
    expand({substitute(at.values, {split->variable}, {value}), others, condition}, limit / split->values.size(),
           may_overlap, cases);
  }
}

std::vector<Case> cases_of(const Terms& variables, Term condition, bool may_overlap) {
  const bool is_numeric = !condition->has_constants && mentions_only(condition, variables);
  std::vector<Case> cases;
  expand({variables, variables, condition}, is_numeric ? most_numeric_cases : most_symbolic_cases, may_overlap, cases);
  return cases;
}

Terms occurring(const Terms& variables, Term term) {
  return filtered(variables, [&](Term variable) { return mentions(term, variable); });
}

/// Conjuncts without the variables stay outside.
Term bind(const Case& at) {
  TermStore& store = *at.condition->store;
  const Terms variables = occurring(at.variables, at.condition);
  if (variables.empty()) return at.condition;
  Terms inside;
  Terms outside;
  for (const Term part : conjuncts(at.condition))
    (occurring(variables, part).empty() ? outside : inside).push_back(part);
  outside.push_back(
      store.intern({.kind = Kind::Exists, .is_truth = true, .args = {store.all(inside)}, .bound = variables}));
  return store.all(outside);
}

}  // namespace

std::vector<Case> split_cases(const Terms& variables, Term condition) { return cases_of(variables, condition, true); }

Term exists(const Terms& variables, Term body) {
  Terms alternatives;
  for (const Term part : disjuncts(body)) {
    for (const Case& at : split_cases(occurring(variables, part), part)) alternatives.push_back(bind(at));
  }
  return body->store->any(alternatives);
}

Term total(const Terms& variables, Term where, Term value) {
  TermStore& store = *where->store;
  Terms parts;
  for (const Case& at : cases_of(variables, where, false)) {
    if (!at.variables.empty()) return store.intern({.kind = Kind::Total, .args = {where, value}, .bound = variables});
    parts.push_back(choose(at.condition, substitute(value, variables, at.values), store.number(0)));
  }
  return store.sum(parts);
}

}  // namespace gameproof::smt
