// Terms are matched by their values in the model, so their spelling matters little.
#include "smt/instantiation/divisions.hpp"

#include "smt/theory/axioms.hpp"
#include "smt/theory/number_theory.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_remainders = 60;
constexpr std::size_t most_moduli = 8;
constexpr int greatest_tiny_number = 4;

Terms relevant_in(Term goal, const Grounding& grounding, const Model& model) {
  Beliefs whole(model, grounding.atoms());
  return relevant_terms(goal, grounding.instances(), whole);
}

}  // namespace

Divisions::Divisions(Term goal, Grounding& grounding, const Model& model)
    : store_(*goal->store),
      grounding_(grounding),
      relevant_(relevant_in(goal, grounding, model)),
      beliefs_(model, filtered(relevant_, is_atom)) {
  remainders_ = filtered(calls(Symbol::Remainder, most_remainders), [&](Term call) { return value(call[1]) >= 1; });
  exact_ = filtered(remainders_, [&](Term remainder) { return value(remainder) == 0; });
  for (const Term remainder : remainders_) add_once(divisors_, remainder[1]);
  products_ = terms([](Term term) { return term->kind == Kind::Product; });
  gather_moduli(goal);
}

void Divisions::gather_moduli(Term goal) {
  Terms stated = {goal};
  for (const Instance& instance : grounding_.instances()) {
    if (instance.lemma != Lemma::Axiom) stated.push_back(instance.formula);
  }
  Values moduli = {2};
  const auto add_primes_of = [&](const Integer& number) {
    for (const Integer& prime : small_prime_factors(abs(number))) add_once(moduli, prime);
  };
  for (const Term remainder : subterms(store_.all(stated), [](Term term) { return term->kind == Kind::Modulo; })) {
    add_primes_of(remainder->value);
    add_once(moduli, remainder->value);
  }
  for (const Term call : concatenated(remainders_, calls(Symbol::Power))) {
    if (is_number(call[0])) add_primes_of(call[0]->value);
  }
  moduli_ = store_.numbers(first_few(moduli, most_moduli));
}

Terms Divisions::terms(const std::function<bool(Term)>& test, std::size_t most) const {
  return first_few(filtered(relevant_, test), most);
}

Terms Divisions::calls(Symbol symbol, std::size_t most) const {
  return terms([&](Term term) { return is_call(term, symbol); }, most);
}

Terms Divisions::divisors_of(Term n) {
  Terms found = filtered(moduli_, [&](Term modulus) { return floor_remainder(value(n), modulus->value) == 0; });
  for (const Term remainder : exact_) {
    // Simplification turns `(n - d) % d` into `n % d`.
    const bool is_its_own = builtin(Symbol::Remainder, {n, remainder[1]}) == remainder;
    if (is_its_own || beliefs_.are_equal(remainder[0], n)) add_once(found, remainder[1]);
  }
  return found;
}

bool Divisions::is_small(const Integer& value) const {
  return abs(value) <= greatest_tiny_number || is_among(store_.number(value), moduli_);
}

std::optional<Integer> Divisions::ratio(Term n, Term part) {
  const Integer unit = value(part);
  if (unit == 0 || floor_remainder(value(n), abs(unit)) != 0) return std::nullopt;
  const Integer times = floor_divide(value(n) * unit.sign(), abs(unit));
  return is_small(times) ? std::optional(times) : std::nullopt;
}

Terms Divisions::cofactors(Term n, Term factor) {
  Terms found;
  if (const std::optional<Integer> times = ratio(n, factor)) found.push_back(store_.number(*times));
  for (const Term product : products_) {
    const std::optional<Integer> times = is_among(factor, product->args) ? ratio(n, product) : std::nullopt;
    if (times) add_once(found, polynomial_quotient(product, factor) * *times);
  }
  return found;
}

std::vector<Factors> Divisions::equal_products(Term n) {
  const auto is_equal = [&](Term product) { return product != n && beliefs_.are_equal(product, n); };
  return flattened(mapped(filtered(products_, is_equal), factorisations));
}

bool Divisions::add(Instance instance) {
  const bool is_new = !grounding_.is_full() && grounding_.add(std::move(instance));
  has_added_ = has_added_ || is_new;
  return is_new;
}

void Divisions::add_if_broken(Instance instance) {
  if (is_false(beliefs_.evaluate(instance.formula))) add(std::move(instance));
}

void Divisions::need(std::string_view axiom, Term subject, const Terms& arguments) {
  add(number_theory_lemma(axiom, subject, arguments));
}

void Divisions::check(std::string_view axiom, Term subject, const Terms& arguments) {
  add_if_broken(number_theory_lemma(axiom, subject, arguments));
}

void Divisions::compare_with_others(Term call) {
  for (const Term other : calls(call->function.symbol, few)) {
    for (Instance& lemma : order_lemmas(call, other)) add_if_broken(std::move(lemma));
  }
}

}  // namespace gameproof::smt
