// The triggers of the axioms on remainders, quotients, primes, gcd and lcm.
#include <algorithm>

#include "smt/instantiation/divisions.hpp"

namespace gameproof::smt {
namespace {

/// Up to these moduli, all residues are tried at once: for a polynomial in one unknown, and in several.
constexpr int most_residues = 512;
constexpr int most_nested_residues = 16;
constexpr std::size_t few = Divisions::few;

void chain_divisors(Divisions& at, Term remainder) {
  const Term n = remainder[0];
  const Term d = remainder[1];
  if (is_number(n)) at.need("divisors_of_number", remainder, {n, d});
  if (at.value(remainder) != 0) {
    for (const Term modulus : at.moduli()) {
      if (at.beliefs().has_call(Symbol::Remainder, {modulus->value, at.value(d)})) {
        at.check("divides_transitive", remainder, {d, modulus, n});
      }
    }
    return;
  }
  for (const Term inner : at.divisors_of(d)) {
    if (inner != d) at.check("divides_transitive", remainder, {inner, d, n});
  }
}

void split_divisor(Divisions& at, Term remainder) {
  for (const auto& [a, b] : factorisations(remainder[1])) {
    at.need("coprime_divisors", remainder, {a, b, remainder[0]});
    for (const auto& [x, y] : in_both_orders(factorisations(remainder[0]))) {
      at.need("divides_product", remainder, {a, b, x, y});
    }
  }
}

/// Takes known multiples of the divisor out of the dividend. Together the steps make Euclid's algorithm.
void reduce_dividend(Divisions& at, Term remainder) {
  const Term n = remainder[0];
  const Term d = remainder[1];
  const Terms others = filtered(at.remainders(), [&](Term other) { return other != remainder && other[1] == d; });
  Terms multiples = {d};
  for (const Term other : others) {
    if (at.value(other) == 0) multiples.push_back(other[0]);
  }
  for (const Term inner : unknowns_of(n)) {
    if (is_call(inner, Symbol::Remainder) && inner[1] == d) multiples.push_back(inner - inner[0]);
  }
  for (const Term multiple : multiples) {
    const Term k = polynomial_quotient(n, multiple);
    if (!is_true(is_zero(k))) at.need("remainder_less_multiple", remainder, {d, n, multiple, k});
    if (at.value(remainder) == 0) continue;
    for (const Term times : at.cofactors(n, multiple)) at.check("divides_multiple", remainder, {d, n, multiple, times});
    for (const Term other : multiples) {
      const bool is_sum = at.value(n) == at.value(multiple) + at.value(other);
      if (is_sum || at.value(n) == at.value(multiple) - at.value(other)) {
        at.check("divides_sum", remainder, {d, n, multiple, other});
      }
    }
  }
}

/// The same where the model has the dividend differ from another one by a product, as in `b == d + k * a`.
void remove_products(Divisions& at, Term remainder) {
  const Term n = remainder[0];
  const Term d = remainder[1];
  for (const Term product : first_few(at.products(), few)) {
    for (const Term factor : product->args) {
      if (at.value(builtin(Symbol::Remainder, {factor, d})) != 0) continue;
      for (const int sign : {1, -1}) {
        if (!at.beliefs().has_call(Symbol::Remainder, {at.value(n - product * sign), at.value(d)})) continue;
        at.check("remainder_less_multiple", remainder, {d, n, factor, polynomial_quotient(product, factor) * sign});
      }
    }
  }
}

/// Euclid's lemma, in its three forms. `use` says whether to add an instance that the model does not break.
void try_euclid(Divisions& at, Term remainder, const Factors& factors, decltype(&Divisions::need) use) {
  const Term n = remainder[0];
  const Term d = remainder[1];
  const auto is_divisor = [&](Term test) { return at.beliefs().are_equal(test[0], d) && at.beliefs().holds(test); };
  if (std::ranges::any_of(at.calls(Symbol::IsPrime), is_divisor)) {
    (at.*use)("euclid_prime", remainder, {d, n, factors.first, factors.second});
  }
  for (const Factors& order : in_both_orders({factors})) {
    const Term a = order.first;
    const auto is_their_gcd = [&](Term gcd) { return is_among(a, gcd->args) && is_among(d, gcd->args); };
    if (is_number(a) && is_true(builtin(Symbol::IsPrime, {a}))) {
      (at.*use)("prime_cancels", remainder, {d, n, a, order.second});
    } else if (is_number(a) || std::ranges::any_of(at.calls(Symbol::Gcd), is_their_gcd)) {
      (at.*use)("euclid_coprime", remainder, {d, n, a, order.second});
    }
  }
}

void split_dividend(Divisions& at, Term remainder) {
  const Term n = remainder[0];
  if (at.value(remainder[1]) == 1) return;
  for (const Factors& factors : factorisations(n)) try_euclid(at, remainder, factors, &Divisions::need);
  for (const Factors& factors : at.equal_products(n)) try_euclid(at, remainder, factors, &Divisions::check);
  for (const Term test : concatenated(at.calls(Symbol::IsPrime, few), at.calls(Symbol::IsPower, few))) {
    const std::optional<Integer> times = at.beliefs().holds(test) ? at.ratio(n, test[0]) : std::nullopt;
    if (times && *times > 1) try_euclid(at, remainder, {n->store->number(*times), test[0]}, &Divisions::check);
  }
}

void relate_quotient(Divisions& at, Term quotient) {
  const Term n = quotient[0];
  const Term d = quotient[1];
  if (at.value(d) < 1) return;
  const Term k = polynomial_quotient(n, d);
  if (!is_true(is_zero(k))) at.need("quotient_unique", quotient, {n, d, k});
  for (const auto& [factor, rest] : in_both_orders(factorisations(n))) {
    if (at.beliefs().are_equal(factor, d)) at.check("quotient_same_divisor", quotient, {n, d, factor});
  }
  for (const Term cofactor : at.cofactors(n, d)) at.check("quotient_unique", quotient, {n, d, cofactor});
  if (at.value(builtin(Symbol::Remainder, {n, d})) == 0) at.need("cofactor_divides", quotient, {n, d});
}

void relate_prime(Divisions& at, Term test) {
  const Term p = test[0];
  if (!at.beliefs().holds(test)) return;
  for (const Term d : concatenated(at.moduli(), at.divisors())) {
    if (at.value(d) > 1 && at.value(builtin(Symbol::Remainder, {p, d})) == 0) at.check("prime_divisor", test, {p, d});
  }
  for (const auto& [a, b] : factorisations(p)) at.need("prime_irreducible", test, {p, a, b});
  for (const auto& [a, b] : at.equal_products(p)) at.check("prime_irreducible", test, {p, a, b});
}

void relate_least_factor(Divisions& at, Term least) {
  if (is_among(least * least, at.products())) at.need("least_factor_cofactor", least, least->args);
  for (const Term d : at.divisors_of(least[0])) at.check("least_factor_least", least, {least[0], d});
}

void scale_gcd(Divisions& at, Term gcd) {
  const Term a = gcd[0];
  const Term b = gcd[1];
  for (const auto& [factor, cofactor] : in_both_orders(factorisations(a))) {
    const Term other = is_number(factor) ? divide(b, factor->value) : polynomial_quotient(b, factor);
    if (other * factor == b) at.need("gcd_scaled", gcd, {cofactor, other, factor});
  }
  const bool are_cofactors = is_call(a, Symbol::Quotient) && is_call(b, Symbol::Quotient) && a[1] == b[1];
  if (are_cofactors) at.need("gcd_scaled", gcd, {a, b, a[1]});
}

void relate_gcd(Divisions& at, Term gcd) {
  const Term a = gcd[0];
  const Term b = gcd[1];
  for (const Term modulus : at.moduli()) at.check("gcd_greatest", gcd, {modulus, a, b});
  const bool is_general = !is_number(a) && !is_number(b) && is_among(gcd, at.calls(Symbol::Gcd, few));
  for (const Term d : first_few(at.divisors(), 2 * few)) {
    if (d != gcd) (at.*(is_general ? &Divisions::need : &Divisions::check))("gcd_greatest", gcd, {d, a, b});
  }
  at.compare_with_others(gcd);
}

void relate_lcm(Divisions& at, Term lcm) {
  at.compare_with_others(lcm);
  for (const Term remainder : first_few(at.remainders(), Divisions::many)) {
    const bool is_about_it = remainder[1] == lcm || is_among(remainder[1], lcm->args);
    (at.*(is_about_it ? &Divisions::need : &Divisions::check))("lcm_least", lcm, {lcm[0], lcm[1], remainder[0]});
  }
}

}  // namespace

void try_residues(Divisions& divisions, Term subject, Term remainder) {
  const Term n = remainder[0];
  const Integer& modulus = remainder->value;
  const Terms unknowns = unknowns_of(n);
  const Hook at_values = [&](Term term) {
    return is_among(term, unknowns) ? std::optional(divisions.beliefs().evaluate(term)) : std::nullopt;
  };
  if (rewrite(remainder, at_values) == divisions.beliefs().evaluate(remainder)) return;
  const Term x = filtered(operands_of(Kind::Sum, n), has_product)[0][0];
  const bool tries_all = modulus <= (unknowns.size() == 1 ? most_residues : most_nested_residues);
  for (Integer step = 0; step < (tries_all ? modulus : 1); step += 1) {
    const Term multiple = x - floor_remainder(divisions.value(x) + step, modulus);
    const Terms arguments = {n->store->number(modulus), n, multiple, polynomial_quotient(n, multiple)};
    divisions.need("remainder_less_multiple", subject, arguments);
  }
}

void apply_divisor_rules(Divisions& divisions) {
  const auto apply = [&](void (*rule)(Divisions&, Term), const Terms& subjects) {
    for (const Term subject : subjects) rule(divisions, subject);
  };
  apply(chain_divisors, divisions.remainders());
  apply(split_divisor, first_few(divisions.remainders(), 2 * few));
  apply(reduce_dividend, divisions.remainders());
  apply(remove_products, first_few(divisions.remainders(), Divisions::many));
  apply(split_dividend, first_few(divisions.exact(), Divisions::many));
  apply(relate_quotient, divisions.calls(Symbol::Quotient));
  apply(relate_prime, divisions.calls(Symbol::IsPrime));
  apply(relate_least_factor, divisions.calls(Symbol::LeastFactor));
  apply(scale_gcd, divisions.calls(Symbol::Gcd, few));
  apply(relate_gcd, divisions.calls(Symbol::Gcd));
  apply(relate_lcm, divisions.calls(Symbol::Lcm, few));
  const auto is_residue = [](Term term) { return term->kind == Kind::Modulo && has_product(term[0]); };
  for (const Term remainder : divisions.terms(is_residue)) try_residues(divisions, remainder, remainder);
}

}  // namespace gameproof::smt
