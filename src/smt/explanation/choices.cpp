#include "smt/explanation/choices.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_rewritings = 4;
constexpr std::size_t most_axioms = 16;
constexpr int greatest_tried_modulus = 4;

Step changed(const Step& step, const std::function<Term(Term)>& change) {
  const auto change_all = [&](const Terms& terms) { return mapped(terms, change); };
  return {step.move,         change_all(step.parameters), {}, change(step.is_legal), mapped(step.parts, change_all),
          change(step.score)};
}

/// What the equation says that the atom is, if it is linear in that.
std::optional<Term> solved_for(Term atom, Term equation) {
  if (equation->kind != Kind::Zero || !is_ground(equation)) return std::nullopt;
  for (const auto& [part, factor] : linear(equation[0]).parts) {
    if (part != atom || abs(factor) != 1) continue;
    const Term value = atom - equation[0] * factor;
    if (!occurs_in(atom, value)) return value;
  }
  return std::nullopt;
}

/// By an equation in one of the axioms, which brings nothing as deep that the context lacks.
std::optional<Term> simpler_builtin(Inquiry& inquiry, Term context, Term atom, const Instances& instances) {
  const Instances axioms = filtered(instances, [](const Instance& instance) { return instance.lemma == Lemma::Axiom; });
  const auto is_as_deep = [&](Term term) {
    return is_atom(term) && term->height >= atom->height && !occurs_in(term, context);
  };
  for (const Instance& axiom : first_few(axioms, most_axioms)) {
    for (const Term equation : subterms(axiom.formula, is_comparison)) {
      const std::optional<Term> value = solved_for(atom, equation);
      if (value && !has_subterm(*value, is_as_deep) && inquiry.refutes(context && !equation, axioms)) return value;
    }
  }
  return std::nullopt;
}

std::optional<Term> simpler(Inquiry& inquiry, Term context, Term atom, const ChosenMove& chosen) {
  if (atom->kind == Kind::Choice) {
    const Term branch = inquiry.simplified(context, atom);
    if (branch != atom) return branch;
  } else if (atom->kind == Kind::Modulo && atom->value <= greatest_tried_modulus) {
    for (Integer value = 0; value < atom->value; value += 1) {
      if (inquiry.follows(context, eq(atom, value))) return atom->store->number(value);
    }
  } else if (is_builtin_call(atom) && !atom->is_truth && !occurs_in(atom, context)) {
    return simpler_builtin(inquiry, context, atom, chosen.instances);
  } else if (is_constant(atom) && inquiry.is_of_claim(atom)) {
    for (const Term condition : conjuncts(context)) {
      if (const std::optional<Term> value = solved_for(atom, condition); value && is_number(*value)) return value;
    }
  } else if (is_constant(atom)) {
    for (const Term guard : subterms(chosen.move.is_legal, is_comparison)) {
      const std::optional<Term> value = solved_for(atom, guard);
      if (value && inquiry.follows(context, guard)) return value;
    }
  }
  return std::nullopt;
}

void rewrite_all(ChosenMove& chosen, Term atom, Term value) {
  const auto change = [&](Term term) { return replace(term, atom, value); };
  chosen.move = changed(chosen.move, change);
  for (Instance& instance : chosen.instances) {
    instance.formula = change(instance.formula);
    if (instance.lemma != Lemma::Witness) instance.arguments = mapped(instance.arguments, change);
    if (instance.subject == Term()) continue;
    const Term subject = change(instance.subject);
    if (subject->kind == instance.subject->kind && subject->function == instance.subject->function)
      instance.subject = subject;
  }
}

}  // namespace

Step at_values(const Step& step, const Terms& values) {
  return changed(step, [&](Term term) { return substitute(term, step.variables, values); });
}

ChosenMove simplified(Inquiry& inquiry, Term context, ChosenMove chosen) {
  Terms atoms;
  for (const Term term : concatenated(chosen.move.parameters, flattened(chosen.move.parts))) {
    for (const Term atom : subterms(term, is_ground)) add_once(atoms, atom);
  }
  std::size_t rewritings = 0;
  for (const Term atom : atoms) {
    const std::optional<Term> value = simpler(inquiry, context, atom, chosen);
    if (value) rewrite_all(chosen, atom, *value);
    if (value && ++rewritings == most_rewritings) break;
  }
  return chosen;
}

}  // namespace gameproof::smt
