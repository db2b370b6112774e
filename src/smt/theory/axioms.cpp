// Choosing the arguments of the axioms in lemmas.cpp, and the lemmas on sums, which depend on what is added up.
#include "smt/theory/axioms.hpp"

#include <algorithm>

#include "smt/terms/intervals.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

/// The lemma on a larger value of ctz would hold long numbers.
constexpr int most_zeros = 512;

/// The product without its factor at `index`.
Term cofactor(Term product, std::size_t index) {
  Term rest = product->store->number(1);
  for (std::size_t i = 0; i < product->args.size(); ++i) {
    if (i != index) rest = rest * product[i];
  }
  return rest;
}

Terms operands(Term atom) { return atom->kind == Kind::Product ? Terms{atom[0], cofactor(atom, 0)} : atom->args; }

/// Adds the axioms with this trigger about the atom's function.
void instantiate(Trigger trigger, Term atom, const Terms& arguments, Instances& found) {
  for (const Axiom& axiom : axioms()) {
    const bool is_about_atom = axiom.symbol ? is_call(atom, *axiom.symbol) : atom->kind == Kind::Product;
    if (axiom.trigger != trigger || !is_about_atom) continue;
    found.push_back({axiom.at(arguments), Lemma::Axiom, atom, arguments, 0, &axiom});
  }
}

Instances axioms_at(Trigger trigger, Term atom, const Terms& arguments) {
  Instances found;
  instantiate(trigger, atom, arguments, found);
  return found;
}

/// For two quotients of one dividend, if the second divisor is a constant multiple of the first.
Instances nested_quotients(Term a, Term b) {
  if (is_number(a[1]) || is_number(b[1])) return {};
  Linear divisor = linear(a[1]);
  Linear multiple = linear(b[1]);
  const Integer factor = floor_divide(take_common_factor(multiple), take_common_factor(divisor));
  const Term k = a->store->number(factor);
  return factor >= 2 && a[1] * k == b[1] ? axioms_at(Trigger::Point, b, {a[0], a[1], k}) : Instances{};
}

}  // namespace

Instances range_lemmas(Term atom) {
  if (atom->kind != Kind::Total) return axioms_at(Trigger::Range, atom, operands(atom));
  const Term is_empty = !exists(atom->bound, atom[0]);
  const Term counts = atom->store->truth(is_number(atom[1]) && atom[1]->value >= 0);
  return {{implies(is_empty, is_zero(atom)) && implies(counts, ge(atom, 0)), Lemma::SumRange, atom}};
}

Instances period_lemmas(Term remainder) { return axioms_at(Trigger::Period, remainder, remainder->args); }

Instances recurrences(Term atom) {
  if (atom->kind != Kind::Total) return axioms_at(Trigger::Recurrence, atom, operands(atom));
  if (atom->bound.size() != 1 || !is_finite(atom->bound, atom[0])) return {};
  TermStore& store = *atom->store;
  const Term x = atom->bound[0];
  for (const Term part : conjuncts(atom[0])) {
    const std::optional<Term> side = inequality(part);
    if (!side || mentions(x - *side, x) || !mentions(*side, x)) continue;
    const Term top = x - *side;
    Terms below = conjuncts(atom[0]);
    std::ranges::replace(below, part, lt(x, top));
    const Term last = substitute(choose(atom[0], atom[1], store.number(0)), {x}, {top});
    return {{eq(atom, total({x}, store.all(below), atom[1]) + last), Lemma::SumStep, atom, {top}}};
  }
  return {};
}

Instances counting_lemmas(Term atom) {
  TermStore& store = *atom->store;
  const bool is_count = atom->kind == Kind::Total && atom[1] == store.number(1) && atom->bound.size() == 1;
  if (!is_count || !is_finite(atom->bound, atom[0])) return {};
  const Term x = atom->bound[0];
  const Term y = store.variable(x->name);
  const Term are_two = exists({x, y}, store.all({atom[0], substitute(atom[0], {x}, {y}), lt(x, y)}));
  return {{iff(ge(atom, 1), exists({x}, atom[0])) && iff(ge(atom, 2), are_two), Lemma::SmallCount, atom}};
}

Instance value_lemma(Term atom, const Terms& numbers) {
  const Term value = rebuild(atom, numbers);
  // eq() would turn `a xor b == 0` into `a == b`, and so say nothing of the xor itself.
  const Term has_value = is_call(atom, Symbol::Xor) ? le(atom, value) && le(value, atom) : eq(atom, value);
  return {implies(atom->store->equal(atom->args, numbers), has_value), Lemma::Value, atom, numbers};
}

Instances point_lemmas(Term atom, const Model& model) {
  TermStore& store = *atom->store;
  const Terms args = operands(atom);
  const Terms numbers = store.numbers(model.numbers(args));
  if (atom->kind == Kind::Product) return axioms_at(Trigger::Point, atom, concatenated(args, numbers));
  const Term value = rebuild(atom, numbers);
  if (!is_value(value)) return {};
  if (!is_call(atom, Symbol::Ctz)) return {value_lemma(atom, numbers)};
  Instances found;
  for (const Integer& zeros : {value->value, model.numbers({atom})[0]}) {
    if (zeros <= most_zeros) instantiate(Trigger::Point, atom, {args[0], args[1], store.number(zeros)}, found);
  }
  return found;
}

Instances order_lemmas(Term a, Term b) {
  Instances found;
  if (a->kind != b->kind || a->function != b->function) return found;
  if (a->kind == Kind::Product) {
    for (std::size_t i = 0; i < a->args.size(); ++i) {
      const auto shared = std::ranges::find(b->args, a[i]);
      if (shared == b->args.end()) continue;
      instantiate(Trigger::SharedFactor, a, {a[i], cofactor(a, i), cofactor(b, shared - b->args.begin())}, found);
    }
    const bool are_squares = a->args == Terms{a[0], a[0]} && b->args == Terms{b[0], b[0]};
    if (are_squares) instantiate(Trigger::Squares, a, {a[0], b[0]}, found);
    return found;
  }
  if (is_call(a, Symbol::Quotient) && a[0] == b[0] && a[1] != b[1]) return nested_quotients(a, b);
  if ((is_call(a, Symbol::Remainder) || is_call(a, Symbol::Quotient)) && a[1] != b[1]) return found;
  const std::size_t base = is_call(a, Symbol::Power) ? 0 : 1;
  if (a->args.size() == 2 && a[base] == b[base] && is_number(a[base])) {
    instantiate(Trigger::SameBase, a, {a[base], a[1 - base], b[1 - base]}, found);
  }
  instantiate(Trigger::Pair, a, concatenated(a->args, b->args), found);
  return found;
}

Instances nearby_lemmas(Term origin, Term remainder) {
  const Term modulus = origin->store->number(origin->value);
  const Terms arguments = {origin[0], modulus, remainder[0], modulus};
  Instances found;
  for (const Axiom& axiom : axioms()) {
    if (axiom.trigger != Trigger::Pair || axiom.symbol != Symbol::Remainder) continue;
    found.push_back({axiom.at(arguments), Lemma::Axiom, remainder, arguments, 0, &axiom});
  }
  return found;
}

}  // namespace gameproof::smt
