// What a model believes to divide what, and the means to answer it with instances of the axioms of number theory.
#pragma once

#include "smt/instantiation/beliefs.hpp"
#include "smt/instantiation/grounding.hpp"
#include "smt/terms/factoring.hpp"

namespace gameproof::smt {

/// It sees only the terms that are relevant in the model. Older ones are nearer to the goal, so each list keeps those.
class Divisions {
 public:
  static constexpr std::size_t few = 6;
  static constexpr std::size_t many = 24;

  Divisions(Term goal, Grounding& grounding, const Model& model);

  Terms terms(const std::function<bool(Term)>& test, std::size_t most = many) const;
  Terms calls(Symbol symbol, std::size_t most = many) const;
  /// By terms that are positive in the model.
  const Terms& remainders() const { return remainders_; }
  /// Those that are 0 there.
  const Terms& exact() const { return exact_; }
  const Terms& divisors() const { return divisors_; }
  /// The numbers that the goal, the rules and the facts divide by, and their prime factors.
  const Terms& moduli() const { return moduli_; }
  const Terms& products() const { return products_; }

  Beliefs& beliefs() { return beliefs_; }
  Integer value(Term term) { return beliefs_.number(term); }
  /// The terms that are believed to divide a number of n's value, and the moduli that do.
  Terms divisors_of(Term n);
  /// Whether the value is tiny, or one of the moduli.
  bool is_small(const Integer& value) const;
  /// The small c with n == c * part in the model.
  std::optional<Integer> ratio(Term n, Term part);
  /// The k with n == k * factor in the model, where k is a small number, or that times the rest of a product.
  Terms cofactors(Term n, Term factor);
  /// The factors of the other products that equal n in the model.
  std::vector<Factors> equal_products(Term n);

  /// Whether it is new.
  bool add(Instance instance);
  void add_if_broken(Instance instance);
  /// An instance of the axiom, whatever the model says.
  void need(std::string_view axiom, Term subject, const Terms& arguments);
  /// The same if the model breaks it.
  void check(std::string_view axiom, Term subject, const Terms& arguments);
  /// The broken lemmas on a call of a built-in and its other calls: that they are in order, or commute.
  void compare_with_others(Term call);
  bool has_added() const { return has_added_; }

 private:
  void gather_moduli(Term goal);

  TermStore& store_;
  Grounding& grounding_;
  Terms relevant_;
  Beliefs beliefs_;
  Terms remainders_;
  Terms exact_;
  Terms divisors_;
  Terms moduli_;
  Terms products_;
  bool has_added_ = false;
};

// The rules. Most add an instance only if the model breaks it. Those that take a term apart add theirs anyway, since
// its new atoms are the links of longer chains.

/// In divisor_rules.cpp: remainders, quotients, primes, gcd and lcm.
void apply_divisor_rules(Divisions& divisions);
/// If the model has a wrong remainder of a polynomial by a number, puts the residues of one unknown into it.
void try_residues(Divisions& divisions, Term subject, Term remainder);
/// In power_rules.cpp: powers, trailing zeros and odd parts.
void apply_power_rules(Divisions& divisions);

}  // namespace gameproof::smt
