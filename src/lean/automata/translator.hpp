// Builds the automaton of a formula, and with it a Lean proof that follows the formula node by node.
//
// Each variable in scope is a natural number on a track, so a scope is a count. A quantifier's variable is replaced by
// a term in a new track. A term that is not linear gets a track too, or is split into cases. What lies outside the
// logic is not refused: nothing is told of it, which does no harm where it does not matter.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lean/automata/inference.hpp"
#include "lean/automata/meanings.hpp"
#include "lean/automata/numerals.hpp"
#include "lean/automata/terms.hpp"

namespace gameproof::lean::machines {

class Translator {
 public:
  Translator(Development& development, LeanCost& cost, Numeration numeration, Meanings& meanings);

  /// A theorem that states the formula, which has no free variable. Throws NoProof unless its automaton is `true`.
  std::string prove(const ExprPtr& formula);

  Steps& steps() { return steps_; }
  /// In brackets unless it is an atom.
  std::string text(const ExprPtr& expr, const std::vector<std::string>& scope) const;

 private:
  std::string text(const ExprPtr& expr, std::size_t scope) const { return text(expr, tracks_as_integers(scope)); }
  ExprPtr prepared(const ExprPtr& expr, std::size_t scope) const;

  // translator.cpp

  /// Of a formula, or of a term that has_few_values().
  Told tell(const ExprPtr& expr, std::size_t scope);
  Told tell_formula(const ExprPtr& formula, std::size_t scope);
  Told tell_connective(const Expr& formula, std::size_t scope);
  Told tell_quantifier(const Expr& formula, std::size_t scope);
  /// Requires that glance() settles it.
  Told tell_evident(const ExprPtr& formula, std::size_t scope);
  Meaning meaning_of(const ExprPtr& expr, std::size_t scope);
  std::optional<Told> by_meaning(const ExprPtr& expr, std::size_t scope);
  Told unknown(const Expr& expr);
  /// Throws NoProof if the formula has grown too deep.
  void require_room();

  // linear_atoms.cpp

  /// What the signs of its coefficients tell. Slots beyond the scope may hold anything.
  static Output glance(const Expr& formula, std::size_t scope);
  std::optional<Told> tell_linear_comparison(const ExprPtr& comparison, std::size_t scope);
  /// Gives a long constant a track of its own. Empty if the numeration cannot.
  std::optional<Told> by_naming_constant(const Expr& comparison, const Integer& constant, std::size_t scope);
  /// The values that the guards around leave to a track, if they are few.
  std::optional<Values> values_left_to(std::size_t track) const;
  Told tell_linear_remainder(const ExprPtr& remainder, const Linear& dividend, std::size_t scope);
  /// A proof that two linear terms are equal.
  std::string linear_equation(const ExprPtr& term, const ExprPtr& other, std::size_t scope);

  // elimination.cpp. A context has one more slot than its scope, which is the hole for a term.
  // It is null where the term is the whole formula.

  Told tell_comparison(const ExprPtr& comparison, std::size_t scope);
  Told tell_match(const Match& match, std::size_t scope);
  /// Removes one subterm that is not linear.
  Told eliminate(const ExprPtr& expr, std::size_t scope);
  Told eliminate(const ExprPtr& context, const ExprPtr& term, std::size_t scope);
  ExprPtr obstacle_in(const ExprPtr& term, std::size_t scope);
  ExprPtr obstacle_among(const Exprs& terms, std::size_t scope);
  Told by_rewriting(const ExprPtr& context, const ExprPtr& term, const Rewriting& rewriting, std::size_t scope);
  Told by_cases(const ExprPtr& context, const ExprPtr& conditional, std::size_t scope);
  Told by_values(const ExprPtr& context, const ExprPtr& term, const Values& values, std::size_t scope);
  /// Goes through the values of a track in the term, if the guards leave it few.
  Told by_bounded_track(const ExprPtr& context, const ExprPtr& term, std::size_t scope);
  Told by_naming(const ExprPtr& context, const ExprPtr& term, const ExprPtr& name, std::size_t scope);
  /// The context with the value in its hole, as told of it with the term there. `equation` proves them equal.
  Told replacing(const ExprPtr& context, const ExprPtr& term, const ExprPtr& value, const std::string& equation,
                 std::size_t scope);
  /// What `replacing` puts before its proof. The context's hole is this slot.
  std::string rewrite_rule(const ExprPtr& context, const ExprPtr& term, const ExprPtr& value,
                           const std::string& equation, std::size_t hole, std::size_t scope) const;
  /// What `body` gives, where the guard has this truth value. Its proof may use that as `h`.
  template <typename Body>
  Told provided(bool truth, const ExprPtr& guard, std::size_t scope, const Body& body) {
    const Told told = tell(guard, scope);
    if (!told.reading && !told.is(verdict_output(truth))) return {};
    return inference_.provided(truth, text(guard, scope), told, body());
  }

  // few_values.cpp

  bool has_few_values(const ExprPtr& term, std::size_t scope);
  Told tell_term(const ExprPtr& term, std::size_t scope);
  /// For a formula or term that is computed from at most two terms with few values.
  std::optional<Told> by_computing(const ExprPtr& expr, std::size_t scope);
  void gather_operands(const ExprPtr& expr, bool is_root, std::size_t scope, Exprs& operands);
  bool is_computed(const ExprPtr& expr, std::size_t scope);

  Development& development_;
  Meanings& meanings_;
  std::unique_ptr<Numerals> numerals_;
  Steps steps_;
  Inference inference_{steps_};
  Imports imports_;
  Exprs guards_;        // What is told where one of these fails does not matter.
  std::string reason_;  // Why something is not told, if a node is to blame.
  std::size_t depth_ = 0;
};

}  // namespace gameproof::lean::machines
