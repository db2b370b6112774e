// What is known at some point of a proof, conjunct by conjunct, and what follows from it with little work.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// From a proof of a conjunction to that of one part, and from a proof of one part to that of a disjunction.
std::string part_proof(const std::string& proof, std::size_t part, std::size_t parts);
std::string choice_proof(const std::string& proof, std::size_t choice, std::size_t choices);
/// `⟨a, b⟩`, or the only one.
std::string in_angles(const std::vector<std::string>& parts);

/// The value of a linear term or formula that has no variable and no `if`, so that Lean can `decide` it.
std::optional<Integer> constant_value(Development& development, const ExprPtr& expr);

struct Hypothesis {
  ExprPtr formula;
  std::string proof;
};

class Hypotheses {
 public:
  /// The names stand for the slots.
  Hypotheses(Development& development, std::vector<std::string> names)
      : development_(&development), names_(std::move(names)) {}
  Hypotheses(Development& development, std::vector<std::string> names, const ExprPtr& formula, const std::string& proof)
      : Hypotheses(development, std::move(names)) {
    add(formula, proof);
  }

  void add(const ExprPtr& formula, const std::string& proof);
  /// Follows a substitution in Lean, after which the variable in this slot is gone.
  void replace(std::size_t slot, const ExprPtr& value);
  const std::vector<Hypothesis>& all() const { return all_; }
  bool has(const Expr& formula) const;

  /// Each conjunct of the goal must be among them, or follow from the linear ones.
  std::string prove(const ExprPtr& goal) const;
  /// A claim's theorem, applied to the slots and to the proofs of its ranges and its `where`.
  std::string instance(const std::string& theorem, const Claim& claim) const;

 private:
  std::string by_arithmetic(const ExprPtr& goal) const;

  Development* development_;
  std::vector<std::string> names_;
  std::vector<Hypothesis> all_;
};

Claim step_claim(std::string name, std::vector<Variable> variables, ExprPtr where, ExprPtr body);

}  // namespace gameproof::lean
