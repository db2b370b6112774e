// Options are counted without knowing their range. A move's options are told apart by some keys, its parameters or the
// coordinates of its target, and are finitely many. So there are no more of them than fit between the least and the
// greatest value of each key. The lemma says only that such legal moves exist; the solver bounds them by their guards.
#include "smt/theory/grundy_values.hpp"

#include <algorithm>

#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_counted_moves = 6;
constexpr std::size_t most_keys = 2;
constexpr int greatest_small_value = 6;

bool contains_call(Term term, Term call) {
  return has_subterm(term, [&](Term part) { return part == call; });
}

/// The value that the call must exceed for the comparison to hold or to fail, if it is linear in the call.
std::optional<Term> compared_value(Term comparison, Term call) {
  for (const auto& [atom, factor] : linear(comparison[0]).parts) {
    if (atom != call) continue;
    const Term rest = comparison[0] - atom * factor;
    if (has_subterm(rest, [&](Term part) { return part->kind == Kind::Product && contains_call(part, call); })) break;
    const bool is_lower_bound = comparison->kind == Kind::AtMostZero && factor < 0;
    return divide(rest * -factor.sign() - (is_lower_bound ? 1 : 0), abs(factor));
  }
  return std::nullopt;
}

bool asks_for_large(Term formula, Term call, bool holds) {
  if (formula->kind == Kind::Not) return asks_for_large(formula[0], call, !holds);
  if (formula->kind == Kind::And || formula->kind == Kind::Or) {
    return std::ranges::any_of(formula->args, [&](Term part) { return asks_for_large(part, call, holds); });
  }
  if (formula->kind != Kind::AtMostZero) return false;
  return std::ranges::any_of(linear(formula[0]).parts, [&](const auto& part) {
    return (part.second < 0) == holds && contains_call(part.first, call);
  });
}

Terms moving_coordinates(const Step& step) {
  const auto moves = [&](Term coordinate) {
    return std::ranges::any_of(step.variables, [&](Term variable) { return mentions(coordinate, variable); });
  };
  return filtered(flattened(step.parts), moves);
}

/// Whether several parameters, or several values of one, may lead to the same place. Targets then say more.
bool may_merge(const Step& step) {
  const auto is_division = [](Term term) { return term->kind == Kind::Divide || is_builtin_call(term); };
  const Terms targets = moving_coordinates(step);
  return targets.size() < step.variables.size() ||
         std::ranges::any_of(targets, [&](Term target) { return has_subterm(target, is_division); });
}

/// Says of new variables that a step has at most `count` options.
struct Spread {
  Terms variables;
  Term count;
  Term condition;
};

/// The keys must fix the target.
Spread spread_of(const Step& step, const Terms& keys, TermStore& store) {
  const Term count = store.variable("options");
  Terms variables = {count};
  Terms conditions;
  const auto key_of_some_move = [&](Term key, const char* prefix) {
    const Terms own = mapped(step.variables, [&](Term variable) { return store.variable(prefix + variable->name); });
    variables = concatenated(variables, own);
    conditions.push_back(substitute(step.is_legal, step.variables, own));
    return substitute(key, step.variables, own);
  };
  Term box = store.number(1);
  for (const Term key : keys) {
    const Term least = key_of_some_move(key, "least_");
    const Term greatest = key_of_some_move(key, "greatest_");
    conditions.push_back(le(least, greatest));
    box = box * (divide(greatest - least, stride_of(key, step.is_legal)) + 1);
  }
  conditions.push_back(le(count, box));
  return {variables, count, le(count, 0) || store.all(conditions)};
}

Instance count_by(Theory& theory, Term grundy_call, const std::vector<Step>& steps, KeysOf keys_of) {
  TermStore& store = theory.store();
  Terms variables;
  Terms counts;
  Terms conditions;
  for (const Step& step : steps) {
    if (step.variables.empty()) {
      counts.push_back(choose(step.is_legal, store.number(1), store.number(0)));
      continue;
    }
    const Spread spread = spread_of(step, keys_of(step), store);
    variables = concatenated(variables, spread.variables);
    counts.push_back(spread.count);
    conditions.push_back(spread.condition);
  }
  conditions.push_back(le(grundy_call, store.sum(counts)));
  const Term is_counted = exists(variables, store.all(conditions));
  return {implies(theory.domain(grundy_call), is_counted), Lemma::OptionCount, grundy_call};
}

Terms compared_values(Term formula, Term call) {
  Terms values;
  for (const Term comparison : subterms(formula, is_comparison)) {
    const std::optional<Term> value = compared_value(comparison, call);
    if (value && is_ground(*value)) add_once(values, *value);
  }
  return values;
}

Instances reached(Theory& theory, Term grundy_call, const Terms& values) {
  return mapped(values, [&](Term value) {
    const Term is_below = theory.store().all({theory.domain(grundy_call), ge(value, 0), lt(value, grundy_call)});
    return Instance{implies(is_below, theory.reaches(grundy_call, value)), Lemma::SmallerValue, grundy_call, {value}};
  });
}

std::vector<Step> open_steps(const std::vector<Step>& steps) {
  return filtered(steps, [](const Step& step) { return !step.variables.empty(); });
}

}  // namespace

Instances smaller_value_lemmas(Theory& theory, Term grundy_call, Term goal) {
  Terms values = compared_values(goal, grundy_call);
  // As in `g * g <= n`. The value just below is the one of which a hypothesis says most.
  if (values.empty() && needs_upper_bound(goal, grundy_call)) values.push_back(grundy_call - 1);
  return reached(theory, grundy_call, values);
}

Instances small_value_lemmas(Theory& theory, Term grundy_call, const Terms& statements) {
  if (open_steps(theory.steps(grundy_call)).empty()) return {};
  Integer greatest = 0;
  for (const Term statement : statements) {
    const auto is_alike = [&](Term term) {
      return term->kind == Kind::Apply && term->function == grundy_call->function;
    };
    for (const Term call : subterms(statement, is_alike)) {
      for (const Term value : filtered(compared_values(statement, call), is_number)) {
        if (value->value <= greatest_small_value) greatest = std::max(greatest, value->value);
      }
    }
  }
  Terms values;
  for (Integer value = 1; value <= greatest; value += 1) values.push_back(theory.store().number(value));
  return reached(theory, grundy_call, values);
}

bool needs_upper_bound(Term goal, Term grundy_call) { return asks_for_large(goal, grundy_call, true); }

Integer stride_of(Term key, Term is_legal) {
  for (const Term guard : conjuncts(is_legal)) {
    const Term equation = guard->kind == Kind::Not ? guard[0] : guard;
    if (equation->kind != Kind::Zero) continue;
    const Linear form = linear(equation[0]);
    const Term remainder = form.parts[0].first;
    if (form.parts.size() != 1 || remainder->kind != Kind::Modulo || remainder[0] != key) continue;
    if (equation == guard || (remainder->value == 2 && equation[0] == remainder)) return remainder->value;
  }
  return 1;
}

std::vector<KeysOf> ways_to_count(const std::vector<Step>& steps) {
  const std::vector<Step> open = open_steps(steps);
  if (open.empty() || open.size() > most_counted_moves) return {};
  std::vector<KeysOf> ways = {[](const Step& step) { return step.variables; }};
  if (std::ranges::any_of(open, may_merge)) {
    ways.push_back([](const Step& step) { return may_merge(step) ? moving_coordinates(step) : step.variables; });
  }
  return filtered(ways, [&](KeysOf keys_of) {
    return std::ranges::all_of(open, [&](const Step& step) { return keys_of(step).size() <= most_keys; });
  });
}

Instances option_count_lemmas(Theory& theory, Term grundy_call) {
  const std::vector<Step> steps = theory.steps(grundy_call->function.index, grundy_call->args);
  return mapped(ways_to_count(steps), [&](KeysOf keys_of) { return count_by(theory, grundy_call, steps, keys_of); });
}

}  // namespace gameproof::smt
