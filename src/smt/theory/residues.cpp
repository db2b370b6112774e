// Each unknown x is replaced by a variable, which is then split as p * y + r for each r, until no division is left.
// Putting floor(x / p) back for y gives the formula of the case x % p == r.
#include "smt/theory/residues.hpp"

#include <algorithm>
#include <array>

#include "smt/terms/intervals.hpp"

namespace gameproof::smt {
namespace {

constexpr std::array small_primes = {2, 3, 5, 7, 11, 13};
/// A comparison that would need more cases keeps some of its divisions.
constexpr int most_cases = 72;
constexpr std::size_t most_tabulated_options = 8;
constexpr int longest_run = 400;
constexpr int start_of_endless_run = 32;

bool is_division(Term term) { return term->kind == Kind::Divide || term->kind == Kind::Modulo; }
bool is_connective(Term term) { return term->is_truth && term->kind != Kind::Apply && !is_comparison(term); }
bool is_unknown(Term term) { return is_constant(term) || (term->kind == Kind::Divide && is_constant(term[0])); }

/// The cases of `variable` modulo `prime`.
struct Split {
  Term variable;
  int prime = 0;
  friend bool operator==(const Split&, const Split&) = default;
};

class Splitter {
 public:
  /// A variable that stands for the term.
  Term variable_for(Term value) {
    values_.push_back(value);
    return variables_.emplace_back(value->store->variable("x"));
  }

  Term with_variables(Term term) {
    return rewrite(term, [&](Term at) { return is_unknown(at) ? std::optional(variable_for(at)) : std::nullopt; });
  }

  /// With a variable for each summand.
  Term with_variable_arguments(Term user_call) {
    TermMap<Term> chosen;
    return rebuild(user_call, mapped(user_call->args, [&](Term arg) {
                     Linear form = linear(arg);
                     for (auto& [atom, factor] : form.parts) {
                       if (!chosen.contains(atom)) chosen[atom] = variable_for(atom);
                       atom = chosen[atom];
                     }
                     return from_linear(*arg->store, std::move(form));
                   }));
  }

  /// Those that the formula's divisions call for, innermost first.
  std::vector<Split> splits_of(Term formula) const {
    std::vector<Split> splits;
    for (const Term division : subterms(formula, is_division)) {
      if (const std::optional<Split> split = split_for(division)) add_once(splits, *split);
    }
    return splits;
  }

  Term in_cases(Term formula) {
    const Term cases = split(formula, most_cases);
    return substitute(cases, variables_, values_);
  }

 private:
  std::optional<Split> split_for(Term division) const {
    for (const auto& [atom, factor] : linear(division[0]).parts) {
      if (!is_among(atom, variables_)) continue;
      const Integer period = floor_divide(division->value, gcd(factor, division->value));
      for (const int prime : small_primes) {
        if (floor_remainder(period, prime) == 0) return Split{atom, prime};
      }
    }
    return std::nullopt;
  }

  Term value_of(Term variable) const { return values_[std::ranges::find(variables_, variable) - variables_.begin()]; }

  /// A guard and what it guards are split together if they can be, so that the guard drops the other cases.
  Term split(Term formula, int room) {
    const std::vector<Split> splits = splits_of(formula);
    if (splits.empty() || is_exists(formula)) return formula;
    const auto is_like_first = [&](const Split& other) { return other == splits[0]; };
    const bool is_guarded = formula->kind == Kind::And && std::ranges::all_of(splits, is_like_first);
    if (is_connective(formula) && !is_guarded) {
      return rebuild(formula, mapped(formula->args, [&](Term arg) { return split(arg, room); }));
    }
    const Split first = splits[0];
    if (first.prime > room) return formula;
    const Term value = value_of(first.variable);
    const Term quotient = variable_for(divide(value, first.prime));
    Terms cases;
    for (int digit = 0; digit < first.prime; ++digit) {
      const Term in_case = rewrite(formula, [&](Term at) -> std::optional<Term> {
        if (!is_division(at) || split_for(at) != first) return std::nullopt;
        return substitute(at, {first.variable}, {quotient * first.prime + digit});
      });
      cases.push_back(eq(modulo(value, first.prime), digit) && split(in_case, room / first.prime));
    }
    return formula->store->any(cases);
  }

  Terms variables_;
  Terms values_;
};

/// The Grundy value is the first that no option has. Said of each value in turn, this needs no arithmetic.
Term equation_by_values(Theory& theory, Term grundy_call, const std::vector<Step>& steps) {
  TermStore& store = theory.store();
  Terms laws;
  Terms values;
  for (std::size_t value = 0; value <= steps.size(); ++value) {
    const Term is_reached = store.any(mapped(steps, [&](const Step& step) {
      return step.is_legal && eq(theory.grundy(grundy_call->function.index, step.parts), value);
    }));
    laws.push_back(iff(eq(grundy_call, value), !is_reached && !store.any(values)));
    values.push_back(eq(grundy_call, value));
  }
  laws.push_back(store.any(values));
  return implies(theory.domain(grundy_call), store.all(laws));
}

Term simplest_equation(Theory& theory, Term user_call) {
  if (!is_call(user_call, Symbol::Grundy)) return theory.equation(user_call);
  const std::vector<Step> steps = theory.steps(user_call);
  const auto is_listed = [](const Step& step) { return step.variables.empty(); };
  const bool are_few = steps.size() <= most_tabulated_options && std::ranges::all_of(steps, is_listed);
  return are_few ? equation_by_values(theory, user_call, steps) : theory.equation(user_call);
}

Terms in_a_row(Term first, const Integer& count) {
  Terms row;
  for (Integer offset = 0; offset < count; offset += 1) row.push_back(first + offset);
  return row;
}

}  // namespace

bool divides_arguments(Theory& theory, Term user_call) {
  Splitter splitter;
  const Term equation = theory.equation(splitter.with_variable_arguments(user_call), 0);
  return !has_subterm(equation, is_exists) && !splitter.splits_of(equation).empty();
}

Term by_residues(Term formula) {
  Splitter splitter;
  return splitter.in_cases(splitter.with_variables(formula));
}

Term equation_by_residues(Theory& theory, Term user_call) {
  Splitter splitter;
  return splitter.in_cases(simplest_equation(theory, splitter.with_variable_arguments(user_call)));
}

Run run_of(Term quantifier) {
  if (quantifier->bound.size() != 1) return {};
  const Term x = quantifier->bound[0];
  Terms origins = {x->store->number(0)};
  for (const Term part : conjuncts(quantifier[0])) {
    const std::optional<Term> side = inequality(part);
    if (side && is_ground(x + *side) && (x + *side)->has_constants) origins.push_back(x + *side);
  }
  for (const Term origin : origins) {
    Bounds bounds;
    narrow({x}, substitute(quantifier[0], {x}, {origin + x}), bounds);
    const Integer size = bounds[x].size().value_or(longest_run + 1);
    if (size <= longest_run) return {in_a_row(origin + bounds[x].low.value_or(0), size), true};
  }
  return origins.size() == 1 ? Run{} : Run{in_a_row(origins[1], start_of_endless_run)};
}

bool is_digit(Term term) {
  return term->kind == Kind::Modulo &&
         std::ranges::any_of(small_primes, [&](int prime) { return term->value == prime; });
}

Instances digit_lemmas(Term digit, Term other) {
  Instances found;
  if (digit[0] != other[0] || digit == other) return found;
  TermStore& store = *digit->store;
  for (const Axiom& axiom : axioms()) {
    if (axiom.trigger != Trigger::Digits) continue;
    for (Integer residue = 0; residue < digit->value * other->value; residue += 1) {
      const Terms arguments = concatenated({digit[0]}, store.numbers({digit->value, other->value, residue}));
      found.push_back({axiom.at(arguments), Lemma::Axiom, digit, arguments, 0, &axiom});
    }
  }
  return found;
}

}  // namespace gameproof::smt
