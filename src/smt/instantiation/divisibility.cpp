// Every instance makes the later queries harder. So the rules come in tiers, from the most general to the costliest,
// and each is tried only if those before it have added nothing.
#include "smt/instantiation/divisibility.hpp"

#include <algorithm>

#include "smt/instantiation/divisions.hpp"
#include "smt/instantiation/divisor_witnesses.hpp"
#include "smt/theory/axioms.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t few = Divisions::few;
constexpr int greatest_small_argument = 12;
constexpr int greatest_small_coordinate = 4;  // Of a position that has several.
constexpr Work effort_per_position = 3 * work_per_millisecond;

Instance introduction(Term quantifier, const Terms& values) {
  const Term body = substitute(quantifier[0], quantifier->bound, values);
  return {implies(body, quantifier), Lemma::Introduction, quantifier, values};
}

class Refiner {
 public:
  Refiner(const Problem& problem, Grounding& grounding, const Model& model, InstanceFinder& finder, Playout& playout)
      : problem_(problem),
        grounding_(grounding),
        model_(model),
        finder_(finder),
        playout_(playout),
        store_(*problem.goal->store),
        at_(problem.goal, grounding, model) {}

  bool run() {
    apply_divisor_rules(at_);
    apply_power_rules(at_);
    for (const auto tier : {&Refiner::try_fitting_witnesses, &Refiner::settle_small_values, &Refiner::bring_factors,
                            &Refiner::try_any_witness, &Refiner::bring_products}) {
      if (!at_.has_added()) (this->*tier)();
    }
    return at_.has_added();
  }

 private:
  Terms false_quantifiers() {
    return at_.terms([&](Term term) { return is_exists(term) && !at_.beliefs().holds(term); }, few);
  }

  /// Whether the body may hold in the model, for all that the hypothesis and the facts say of its calls.
  bool may_hold(Term body) {
    const auto is_new_call = [&](Term term) { return is_game_call(term) && !is_among(term, grounding_.atoms()); };
    for (const Term call : filtered(subterms(body, is_new_call), is_ground)) {
      const Terms values = call->is_truth ? Terms{store_.truth(true), store_.truth(false)} : wanted_values(body, call);
      const Term known = body && grounding_.known_about(call);
      if (!values.empty()) body = store_.any(mapped(values, [&](Term value) { return replace(known, call, value); }));
    }
    return !is_false(at_.beliefs().evaluate(body));
  }

  void try_fitting_witnesses() {
    for (const Term quantifier : false_quantifiers()) {
      // A model knows too little of these to judge them.
      const auto is_added = [&](Term witness) { return at_.add(introduction(quantifier, {witness})); };
      if (std::ranges::any_of(power_witnesses(quantifier, problem_), is_added)) continue;
      const auto is_added_as_fitting = [&](Term witness) {
        const Term body = substitute(quantifier[0], quantifier->bound, {witness});
        return may_hold(body) && is_added(witness);
      };
      if (std::ranges::any_of(divisor_witnesses(quantifier, problem_), is_added_as_fitting)) continue;
      if (asks_for_divisor(quantifier)) continue;
      for (const Terms& values : finder_.find(quantifier, model_)) {
        if (!are_values(values) || at_.is_small(magnitude(model_.numbers(values))))
          at_.add(introduction(quantifier, values));
      }
    }
  }

  /// A model that is wrong about factors may make the right witness look unfit.
  void try_any_witness() {
    for (const Term quantifier : filtered(false_quantifiers(), asks_for_divisor)) {
      for (const Term witness : divisor_witnesses(quantifier, problem_)) {
        if (at_.add(introduction(quantifier, {witness}))) break;
      }
    }
  }

  void settle_small_values() {
    settle_small_divisions();
    for (const Term call : at_.terms(is_builtin_call, 2 * Divisions::many)) settle_small_call(call);
    for (const Term call : at_.terms(is_game_call)) settle_small_position(call);
  }

  /// The solver does not know that `n % d` is `n % 2` where d is 2.
  void settle_small_divisions() {
    const auto number = [&](Term term) { return store_.number(at_.value(term)); };
    for (const Term remainder : at_.remainders()) {
      const Term d = remainder[1];
      if (at_.is_small(at_.value(d))) at_.check("remainder_same_divisor", remainder, {remainder[0], d, number(d)});
    }
    for (const Term quotient : at_.calls(Symbol::Quotient)) {
      const Term n = quotient[0];
      const Term d = quotient[1];
      if (at_.is_small(at_.value(d))) at_.check("quotient_same_divisor", quotient, {n, d, number(d)});
      if (at_.is_small(at_.value(quotient))) at_.check("quotient_unique", quotient, {n, d, number(quotient)});
    }
  }

  /// Nor that 3 is prime, or that its other multiples are not.
  void settle_small_call(Term call) {
    if (is_call(call, Symbol::IsPrime)) at_.check("prime_divisor", call, {call[0], store_.number(3)});
    const Terms open = filtered(call->args, std::not_fn(is_number));
    if (open.size() != 1 || abs(at_.value(open[0])) > greatest_small_argument) return;
    const Terms numbers = mapped(call->args, [&](Term arg) { return store_.number(at_.value(arg)); });
    if (is_value(rebuild(call, numbers))) at_.add_if_broken(value_lemma(call, numbers));
  }

  /// A division can reach the end of the game from anywhere, and a claim often leaves out the positions there.
  void settle_small_position(Term call) {
    const Values position = mapped(call->args, [&](Term arg) { return at_.value(arg); });
    if (magnitude(position) > (position.size() == 1 ? greatest_small_argument : greatest_small_coordinate)) return;
    const Term point = rebuild(call, store_.numbers(position));
    const std::optional<Term> truth = playout_.evaluate(point, effort_per_position);
    if (!truth || *truth == at_.beliefs().evaluate(call)) return;
    for (Instance& equation : playout_.equations_for(point)) at_.add(std::move(equation));
  }

  void add_range_lemmas(Term atom, Term subject) {
    for (Instance& lemma : range_lemmas(atom)) {
      lemma.subject = subject;
      at_.add(std::move(lemma));
    }
  }

  /// The prime factors of what the goal takes for a composite number, or for a common factor of products.
  void bring_factors() {
    const auto bring_least_factor = [&](Term n, Term subject) {
      if (at_.value(n) >= 2) add_range_lemmas(builtin(Symbol::LeastFactor, {n}), subject);
    };
    const Terms calls = filtered(subterms(problem_.goal, is_builtin_call), is_ground);
    for (const Term call : first_few(calls, Divisions::many)) {
      if (is_call(call, Symbol::IsPrime) && !at_.beliefs().holds(call)) bring_least_factor(call[0], call);
      if (!is_call(call, Symbol::Gcd) || std::ranges::none_of(call->args, has_product)) continue;
      bring_least_factor(call, call);
      for (const auto& [n, other] : in_both_orders({{call[0], call[1]}})) {
        for (const auto& [a, b] : in_both_orders(factorisations(n)))
          at_.need("gcd_coprime_factor", call, {a, b, other});
      }
    }
  }

  void bring_products() {
    for (const Term product : first_few(at_.products(), few)) {
      for (const Term modulus : at_.moduli()) try_residues(at_, product, modulo(product, modulus->value));
    }
    if (at_.has_added()) return;
    const auto is_plain = [](Term remainder) { return !is_builtin_call(remainder[1]); };
    for (const Term remainder : first_few(filtered(at_.remainders(), is_plain), few))
      add_range_lemmas(remainder, remainder);
    for (const Term least : at_.calls(Symbol::LeastFactor, few)) at_.check("least_factor_cofactor", least, least->args);
    for (const Term test : at_.calls(Symbol::IsPower, 1)) at_.need("is_power_exponent", test, test->args);
  }

  const Problem& problem_;
  const Grounding& grounding_;
  const Model& model_;
  InstanceFinder& finder_;
  Playout& playout_;
  TermStore& store_;
  Divisions at_;
};

}  // namespace

bool refine_divisibility(const Problem& problem, Grounding& grounding, const Model& model, InstanceFinder& finder,
                         Playout& playout) {
  return Refiner(problem, grounding, model, finder, playout).run();
}

}  // namespace gameproof::smt
