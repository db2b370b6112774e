#include "smt/instantiation/spelling.hpp"

#include <algorithm>

#include "smt/instantiation/roots.hpp"

namespace gameproof::smt {
namespace {

/// Where the guards hold a multiple of their one variable between two bounds, the greatest value that it can have.
std::optional<Term> quotient_within(const Terms& guards, Term variable) {
  Terms sides;
  for (const Term guard : guards) {
    const std::optional<Term> side = inequality(guard);
    if (side && (*side)->variables == Terms{variable}) sides.push_back(*side);
  }
  for (const Term side : sides) {
    const Term slope = substitute(side, {variable}, {variable + 1}) - side;
    const Linear form = linear(slope);
    const bool is_steep = form.parts.empty() ? form.constant >= 2 : form.parts[0].second > 0;
    const auto is_opposite = [&](Term other) { return is_ground(side + other); };
    if (!is_ground(slope) || !is_steep || std::ranges::none_of(sides, is_opposite)) continue;
    Terms roots;
    add_roots(side, variable, roots);
    if (!roots.empty()) return roots[0];
  }
  return std::nullopt;
}

}  // namespace

Terms guards_of(Term statement) {
  return flattened(mapped(disjuncts(statement), [](Term escape) { return conjuncts(!escape); }));
}

Terms fixed_by_guards(const Universal& universal, const Terms& values) {
  if (std::ranges::all_of(values, is_ground)) return values;
  const Terms& variables = universal.variables;
  const auto is_plain = [](Term guard) { return !has_subterm(guard, is_user_call); };
  const Terms guards = substitute(filtered(guards_of(universal.statement), is_plain), variables, values);
  Terms sides;
  for (const Term guard : guards) {
    if (guard->kind == Kind::Zero && !is_ground(guard)) sides.push_back(guard[0]);
  }
  Terms fixed = solve_for(variables, std::move(sides));
  for (const Term variable : variables) {
    const std::optional<Term> quotient = quotient_within(guards, variable);
    if (quotient) fixed = substitute(fixed, {variable}, {*quotient});
  }
  return substitute(values, variables, fixed);
}

Universal without_equations(Universal universal) {
  const auto is_equation = [](Term escape) {
    const auto is_plain = [](Term guard) { return guard->kind == Kind::Zero && !has_subterm(guard, is_user_call); };
    return escape->kind == Kind::Not && std::ranges::any_of(conjuncts(escape[0]), is_plain);
  };
  if (std::ranges::none_of(disjuncts(universal.statement), is_equation)) return universal;
  const Terms values = fixed_by_guards(universal, universal.variables);
  universal.statement = substitute(universal.statement, universal.variables, values);
  universal.patterns = substitute(universal.patterns, universal.variables, values);
  return universal;
}

Term with_outcomes(Theory& theory, Term formula) {
  return rewrite(formula, [&](Term term) -> std::optional<Term> {
    if (!is_comparison(term) || !is_call(term[0], Symbol::Grundy)) return std::nullopt;
    return !theory.wins(term[0]->function.index, {term[0]->args});  // No Grundy value is negative.
  });
}

Universal with_outcomes(Theory& theory, Universal universal) {
  if (!has_grundy_value(universal.statement)) return universal;
  const Term statement = with_outcomes(theory, universal.statement);
  if (has_grundy_value(statement)) return universal;
  universal.statement = statement;
  for (const Term pattern : std::exchange(universal.patterns, {})) {
    const bool is_valued = is_call(pattern, Symbol::Grundy);
    add_once(universal.patterns, is_valued ? theory.wins(pattern->function.index, {pattern->args}) : pattern);
  }
  return universal;
}

bool has_grundy_value(Term formula) {
  return has_subterm(formula, [](Term term) { return is_call(term, Symbol::Grundy); });
}

}  // namespace gameproof::smt
