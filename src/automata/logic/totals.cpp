// A `count` or `sum` whose free variables are constant, or take a few values, is worked out as a number for each.
//
// Each is compiled in a scope of its own, where a long bound is held on a track. So its automaton does not grow with
// the bound, whose digits are met only when the paths are summed.
#include <fmt/core.h>

#include <algorithm>

#include "automata/logic/summand.hpp"
#include "automata/machine/numbering.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_cases = 600;

/// The values of each slot that the quantifier mentions, and 0 for the others. Empty unless they are few.
std::optional<std::vector<Table>> free_values(const Expr& quantifier, const Environment& environment, Scope& scope) {
  std::vector<Table> tables;
  std::size_t cases = 1;
  for (std::size_t slot = 0; slot < quantifier.index; ++slot) {
    std::optional<Table> table;
    try {
      table = scope.bounded_table(mentions_slot(quantifier, slot) ? environment.at(slot) : Linear{});
    } catch (const Unsupported&) {
      return std::nullopt;  // As for an exponent without a bound.
    }
    if (!table || (cases *= table->dfa->distinct_outputs().size()) > most_cases) return std::nullopt;
    tables.push_back(std::move(*table));
  }
  return tables;
}

/// A box of a few hundred tuples.
int radius_for(const Signature& variables) {
  if (variables.has_exponent()) return 5;
  return variables.width() == 1 ? 200 : variables.width() == 2 ? 15 : variables.width() == 3 ? 5 : 2;
}

Dfa within_radius(const Environment& variables, const Integer& radius, Scope& scope) {
  Dfas bounds;
  for (const Linear& variable : variables) {
    bounds.push_back(scope.at_most(variable, number(radius)));
    bounds.push_back(scope.at_most(number(-radius), variable));
  }
  return scope.algebra().all(std::move(bounds));
}

}  // namespace

std::optional<Term> Compiler::total(const Expr& expr, const Environment& environment) {
  if (theory_.is_guessing) return std::nullopt;  // What rests on a guess must not be kept or reported.
  const std::optional<std::vector<Table>> tables = free_values(expr, environment, scope_);
  if (!tables) return std::nullopt;
  ++game_queries_;  // So that the result is not kept without its record.
  Numbering<Values> cases(algebra_.budget());
  const Dfa indices = join_tables(
      *tables, [&](const Values& values) { return cases.number(values); }, algebra_);

  const ExprPtr quantifier = std::make_shared<const Expr>(expr);
  std::vector<std::optional<Integer>> results(cases.items.size());
  for (const Output index : indices->distinct_outputs()) {
    const Exprs numbers = mapped(cases.items[index], [](const Integer& value) { return make_number(value); });
    results[index] = closed_total(numbers.empty() ? quantifier : substitute(quantifier, numbers, 0));
  }
  const Table table = {indices, mapped(results, [](const auto& result) { return result.value_or(0); })};
  return Term{scope_.tabulated(map_table(table, std::identity(), algebra_)),
              algebra_.map(indices, [&](Output index) { return results[index] ? yes : no; })};
}

std::optional<Integer> Compiler::closed_total(const ExprPtr& term) {
  algebra_.budget().spend(100 * theory_.totals.size());
  const auto is_of_term = [&](const Total& known) { return same(*known.term, *term); };
  auto known = std::ranges::find_if(theory_.totals, is_of_term);
  if (known == theory_.totals.end()) {
    const Override open(theory_.open_totals, theory_.open_totals + 1);
    Compiler inner(theory_, holds_powers_);
    inner.probe_ = probe_;
    inner.open_quantifiers_ = 1;
    Total fresh = inner.work_out(term);
    known = theory_.totals.insert(theory_.totals.end(), std::move(fresh));
  }
  for (const ClaimId fact : known->facts) add_once(theory_.trusted_facts, fact);
  if (std::ranges::none_of(theory_.used_totals, is_of_term)) theory_.used_totals.push_back(*known);
  return known->value;
}

Total Compiler::work_out(const ExprPtr& term) {
  const std::string_view name = operator_of(term->op).name;
  scope_.allow_held_constants();
  Environment environment;
  const Signature bound = declare(term->bound, term->args, environment);
  const Dfa range = algebra_.both(bound.domain(), under(bound.domain(), yes, *term->args[0], environment));
  Dfa set = range;
  Summand each = {.numerator = {{Monomial(), 1}}};
  if (term->op == Op::Count) {
    set = algebra_.both(range, under(range, yes, *term->args[1], environment));
  } else if (range->can_give(yes)) {
    const Scope::Guard guard(scope_, range);
    each = summand(*term->args[1], environment, theory_.module, *this);
    set = algebra_.both(range, algebra_.within(each.defined, algebra_.truth(true), undefined));
  }

  TraceStep step(algebra_.budget(), fmt::format("`{}` along the paths", name));
  Total total = {.term = term, .facts = theory_.trusted_facts};
  if (const auto gap =
          bound.smallest(algebra_.where(set, undefined), scope_.held_constants(), algebra_, theory_.atoms)) {
    total.undefined_at = bound.gather(gap->track_values, algebra_.budget());
    step.set_result("undefined");
    return total;
  }
  set = algebra_.where(set, yes);
  total.states = set->size();
  total.value = size_of({.dfa = set, .free = bound.tracks(), .fixed = scope_.held_constants()}, algebra_);
  if (!total.value)
    throw Unsupported(fmt::format("a `{}` ranges over infinitely many values, so it has no value", name));
  if (term->op == Op::Sum) total.value = sum_of(each, set, bound.tracks(), scope_);
  total.radius = radius_for(bound);
  const Dfa near = algebra_.both(set, within_radius(environment, total.radius, scope_));
  total.value_within_radius = sum_of(each, near, bound.tracks(), scope_);
  return total;
}

}  // namespace gameproof::automata
