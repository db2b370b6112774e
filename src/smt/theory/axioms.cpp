// Each axiom is guarded by the domain of its built-in. tests/smt checks them all on a grid of numbers.
#include "smt/theory/axioms.hpp"

#include <algorithm>

#include "smt/terms/builtins.hpp"
#include "smt/terms/intervals.hpp"
#include "smt/terms/quantifiers.hpp"

namespace gameproof::smt {
namespace {

Term when(Term guard, const Terms& laws) { return implies(guard, guard->store->all(laws)); }
Term is_odd(Term n) { return !is_zero(modulo(n, 2)); }

/// The product without its factor at `index`.
Term cofactor(Term product, std::size_t index) {
  Term rest = product->store->number(1);
  for (std::size_t i = 0; i < product->args.size(); ++i) {
    if (i != index) rest = rest * product[i];
  }
  return rest;
}

/// (x - a) * (y - b) has the sign that its factors give it. `product` is x * y.
Term tangent(Term product, Term x, Term y, const Integer& a, const Integer& b) {
  const Term shifted = product - x * b - y * a + a * b;
  return x->store->all({when(ge(x, a) && ge(y, b), {ge(shifted, 0)}), when(le(x, a) && le(y, b), {ge(shifted, 0)}),
                        when(ge(x, a) && le(y, b), {le(shifted, 0)}), when(le(x, a) && ge(y, b), {le(shifted, 0)})});
}

Term product_range(Term product) {
  const Term x = product[0];
  const Term y = cofactor(product, 0);
  return x->store->all({tangent(product, x, y, 0, 0), tangent(product, x, y, 1, 1)});
}

Term division_law(Term n, Term m) {
  const Term quotient = builtin(Symbol::Quotient, {n, m});
  const Term remainder = builtin(Symbol::Remainder, {n, m});
  return when(ge(m, 1), {eq(n, m * quotient + remainder), ge(remainder, 0), lt(remainder, m),
                         iff(ge(n, 0), ge(quotient, 0)), iff(le(m, n), ge(quotient, 1)),
                         when(is_zero(quotient), {eq(remainder, n)}), when(ge(n, 0), {le(quotient, n)})});
}

Term power_range(Term power, Term base, Term exponent) {
  return when(ge(exponent, 0), {when(is_zero(exponent), {eq(power, 1)}), when(ge(base, 1), {ge(power, 1)}),
                                when(ge(base, 2), {lt(exponent, power)}), when(eq(exponent, 1), {eq(power, base)})});
}

Term gcd_range(Term gcd, Term a, Term b) {
  const auto divides = [&](Term n, Term other) {
    return choose(is_zero(n), eq(gcd, absolute(other)),
                  gcd->store->all({ge(gcd, 1), le(gcd, absolute(n)), is_zero(builtin(Symbol::Remainder, {n, gcd}))}));
  };
  return gcd->store->all({divides(a, b), divides(b, a)});
}

/// x <= phi * e exactly when x * x - x * e - e * e <= 0, for x and e that are not negative.
Term golden_range(Term floor, Term e) {
  const auto excess = [&](Term x) { return x * x - x * e - e * e; };
  return when(ge(e, 0), {le(floor * 55, e * 89), lt(e * 55, (floor + 1) * 34), le(e, floor), le(excess(floor), 0),
                         ge(excess(floor + 1), 1), when(ge(e, 1), {le(excess(floor), -1)})});
}

Term call_range(Term f) {
  const Term a = f[0];
  const Term b = f->args.back();
  const Term natural = ge(a, 0) && ge(b, 0);
  switch (f->function.symbol) {
    case Symbol::Quotient:
    case Symbol::Remainder: return division_law(a, b);
    case Symbol::Power: return power_range(f, a, b);
    case Symbol::Isqrt: return when(natural, {ge(f, 0), le(f, a), le(f * f, a), lt(a, (f + 1) * (f + 1))});
    case Symbol::Gcd: return gcd_range(f, a, b);
    case Symbol::Xor: return when(natural, {le(f, a + b), le(a - b, f), le(b - a, f), when(eq(a, b), {le(f, 0)})});
    case Symbol::BitAnd: return when(natural, {ge(f, 0), le(f, a), le(f, b), when(eq(a, b), {eq(f, a)})});
    case Symbol::BitOr: return when(natural, {le(a, f), le(b, f), le(f, a + b), when(eq(a, b), {eq(f, a)})});
    case Symbol::Ctz: return when(ge(a, 1), {ge(f, 0), lt(f, a), iff(ge(f, 1), is_zero(modulo(a, b->value)))});
    case Symbol::DigitSum:
    case Symbol::DigitCount: return when(natural, {ge(f, 0), le(f, a), iff(ge(a, 1), ge(f, 1))});
    case Symbol::IsPower: return when(le(a, 1), {iff(f, eq(a, 1))});
    case Symbol::FloorPhi: return golden_range(f, a);
    case Symbol::Fib:
      return when(natural, {le(a - 1, f), iff(ge(a, 1), ge(f, 1)), when(le(a, 5), {ge(f, 0), le(f, a)})});
    case Symbol::LeastFib: return when(ge(a, 1), {ge(f, 1), le(f, a)});
    case Symbol::IsPrime: return when(f, {ge(a, 2), eq(a, 2) || is_odd(a)});
    default: return f->store->truth(true);
  }
}

Term call_recurrence(Term f) {
  const Symbol symbol = f->function.symbol;
  const Term a = f[0];
  const Term b = f->args.back();
  const auto on_halves = [&] { return builtin(symbol, {divide(a, 2), divide(b, 2)}) * 2; };
  const auto on_prefix = [&] { return builtin(symbol, {divide(a, b->value), b}); };
  const auto ends_in_zero = [&] { return is_zero(modulo(a, b->value)); };
  const Term natural = ge(a, 0) && ge(b, 0);
  switch (symbol) {
    case Symbol::Power: return when(ge(b, 1), {eq(f, a * builtin(symbol, {a, b - 1}))});
    case Symbol::Gcd: return when(ge(b, 1), {eq(f, builtin(symbol, {b, builtin(Symbol::Remainder, {a, b})}))});
    case Symbol::Xor: return when(natural, {eq(f, on_halves() + modulo(a + b, 2))});
    case Symbol::BitAnd: return when(natural, {eq(f, on_halves() + minimum(modulo(a, 2), modulo(b, 2)))});
    case Symbol::BitOr: return when(natural, {eq(f, on_halves() + maximum(modulo(a, 2), modulo(b, 2)))});
    case Symbol::Ctz: return when(ge(a, 1) && ends_in_zero(), {eq(f, on_prefix() + 1)});
    case Symbol::DigitSum: return when(natural, {eq(f, on_prefix() + modulo(a, b->value))});
    case Symbol::DigitCount: return when(ge(a, 1), {eq(f, on_prefix() + 1)});
    case Symbol::IsPower: return when(ge(a, 2), {iff(f, ends_in_zero() && on_prefix())});
    case Symbol::Fib: return when(ge(a, 2), {eq(f, builtin(symbol, {a - 1}) + builtin(symbol, {a - 2}))});
    default: return f->store->truth(true);
  }
}

/// A sum over x <= u is the sum over x <= u - 1, and one more term.
Term total_recurrence(Term sum) {
  TermStore& store = *sum->store;
  if (sum->bound.size() != 1 || !is_finite(sum->bound, sum[0])) return store.truth(true);
  const Term x = sum->bound[0];
  for (const Term part : conjuncts(sum[0])) {
    const std::optional<Term> side = inequality(part);
    if (!side || mentions(x - *side, x) || !mentions(*side, x)) continue;
    const Term top = x - *side;
    Terms below = conjuncts(sum[0]);
    std::ranges::replace(below, part, lt(x, top));
    const Term last = substitute(choose(sum[0], sum[1], store.number(0)), {x}, {top});
    return eq(sum, total({x}, store.all(below), sum[1]) + last);
  }
  return store.truth(true);
}

/// ctz is known on a whole residue class, and each of its values has one.
Term ctz_lemma(Term ctz, const Integer& zeros) {
  if (zeros < 0 || zeros > 512) return ctz->store->truth(true);
  const Integer unit = power(ctz[1]->value, zeros);
  const Term is_exact = is_zero(modulo(ctz[0], unit)) && !is_zero(modulo(ctz[0], unit * ctz[1]->value));
  return when(ge(ctz[0], 1), {iff(eq(ctz, zeros), is_exact)});
}

/// m * x and m * y, for a factor m that they share.
void add_product_order(Term mx, Term my, Term m, Term x, Term y, Terms& lemmas) {
  lemmas.push_back(when(ge(m, 0) && lt(x, y), {le(mx + m, my)}));
  lemmas.push_back(when(ge(m, 0) && lt(x + 1, y), {le(mx + m * 2, my)}));
  lemmas.push_back(when(eq(x + 1, y), {eq(mx + m, my)}));
  lemmas.push_back(when(eq(x, y), {eq(mx, my)}));
}

}  // namespace

Term range_axiom(Term term) {
  if (term->kind == Kind::Product) return product_range(term);
  if (term->kind != Kind::Total) return call_range(term);
  const Term is_empty = !exists(term->bound, term[0]);
  const bool counts = is_number(term[1]) && term[1]->value >= 0;
  return when(is_empty, {is_zero(term)}) && when(term->store->truth(counts), {ge(term, 0)});
}

Term recurrence(Term term) {
  if (term->kind == Kind::Product) return iff(is_odd(term), is_odd(term[0]) && is_odd(cofactor(term, 0)));
  return term->kind == Kind::Total ? total_recurrence(term) : call_recurrence(term);
}

Term counting_axiom(Term term) {
  TermStore& store = *term->store;
  const bool is_count = term->kind == Kind::Total && term[1] == store.number(1) && term->bound.size() == 1;
  if (!is_count || !is_finite(term->bound, term[0])) return store.truth(true);
  const Term x = term->bound[0];
  const Term y = store.variable(x->name);
  const Term are_two = exists({x, y}, store.all({term[0], substitute(term[0], {x}, {y}), lt(x, y)}));
  return iff(ge(term, 1), exists({x}, term[0])) && iff(ge(term, 2), are_two);
}

Term has_value(Term term, Term value) {
  return is_call(term, Symbol::Xor) ? le(term, value) && le(value, term) : eq(term, value);
}

Term point_lemma(Term term, const Model& model) {
  TermStore& store = *term->store;
  if (term->kind == Kind::Total) return store.truth(true);
  if (term->kind == Kind::Product) {
    const Term rest = cofactor(term, 0);
    const Values at = model.numbers({term[0], rest});
    return tangent(term, term[0], rest, at[0], at[1]);
  }
  const Terms args = store.numbers(model.numbers(term->args));
  const Term truth = rebuild(term, args);
  if (!is_value(truth)) return store.truth(true);
  if (!is_call(term, Symbol::Ctz)) return when(store.equal(term->args, args), {has_value(term, truth)});
  return store.all({ctz_lemma(term, truth->value), ctz_lemma(term, model.numbers({term})[0])});
}

Terms order_lemmas(Term a, Term b) {
  Terms lemmas;
  if (a->kind == Kind::Product && b->kind == Kind::Product) {
    for (std::size_t i = 0; i < a->args.size(); ++i) {
      const auto shared = std::ranges::find(b->args, a[i]);
      if (shared == b->args.end()) continue;
      add_product_order(a, b, a[i], cofactor(a, i), cofactor(b, shared - b->args.begin()), lemmas);
    }
    if (a->args == Terms{a[0], a[0]} && b->args == Terms{b[0], b[0]}) {
      lemmas.push_back(when(ge(a[0], 0) && lt(a[0], b[0]), {le(a + a[0] + b[0], b)}));
      lemmas.push_back(when(eq(a[0] + 1, b[0]), {eq(a + a[0] + b[0], b)}));
    }
  } else if (is_call(a, Symbol::Power) && is_call(b, Symbol::Power) && a[0] == b[0] && is_number(a[0])) {
    lemmas.push_back(when(a->store->all({ge(a[0], 1), ge(a[1], 0), lt(a[1], b[1])}), {le(a * a[0], b)}));
    lemmas.push_back(when(ge(a[1], 0) && eq(a[1] + 1, b[1]), {eq(a * a[0], b)}));
  } else if (a->kind == Kind::Apply && b->kind == Kind::Apply && a->function == b->function) {
    const Symbol symbol = a->function.symbol;
    const bool rises = symbol == Symbol::Isqrt || symbol == Symbol::FloorPhi || symbol == Symbol::Fib ||
                       (symbol == Symbol::DigitCount && a[1] == b[1]);
    if (rises) lemmas.push_back(when(ge(a[0], 0) && le(a[0], b[0]), {le(a, b)}));
    const bool commutes = symbol == Symbol::Gcd || is_bitwise(symbol);
    if (commutes) lemmas.push_back(when(a->store->equal(a->args, {b[1], b[0]}), {eq(a, b)}));
  }
  return lemmas;
}

}  // namespace gameproof::smt
