// Clauses over raw formulas, each with the step that derives it. lean/Gameproof/Replay/Refutation.lean checks these.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lean/development/lemmas.hpp"
#include "lean/ground/raw.hpp"

namespace gameproof::lean::ground {

/// A formula with its proof, which is an atom or in brackets.
struct Fact {
  Raw formula = nullptr;
  std::string proof;
  Imports imports;
};
using Facts = std::vector<Fact>;

struct Literal {
  Raw formula = nullptr;
  bool holds = true;

  Literal operator!() const { return {formula, !holds}; }
  friend bool operator==(const Literal&, const Literal&) = default;
};
using Literals = std::vector<Literal>;

/// So many times an inequality. An equation gives `a - b <= 0`, or else its reverse.
struct Summand {
  Literal assumed;
  bool is_reversed = false;
  Integer multiplier;
};

using StepId = std::size_t;

struct Step {
  enum class Rule : std::uint8_t {
    Given,   // `fact`
    Gate,    // Clause number `place` of the connective in its first literal.
    Sum,     // The `summands` add up to `c <= 0` for a positive number c.
    Orders,  // a = b, a < b, b < a
    Chain,   // Were the clause false, each of the `premises` would leave one `forced` literal, and the last none.
  };
  Rule rule = Rule::Given;
  Literals clause;
  Fact fact;
  std::size_t place = 0;
  std::vector<Summand> summands;
  std::vector<StepId> premises;
  Literals forced;
};

/// Only ever grows. Each step comes after its premises.
class Steps {
 public:
  const Step& operator[](StepId step) const { return steps_[step]; }
  std::size_t size() const { return steps_.size(); }

  StepId given(Fact fact);
  /// Tseitin's clauses, in the order that Lean has them.
  const std::vector<StepId>& gate(Raw connective);
  StepId sum(std::vector<Summand> summands);
  StepId orders(Raw equation);
  /// Requires that unit propagation through the premises, in this order, refutes the clause's negation.
  StepId chain(Literals clause, const std::vector<StepId>& premises);

 private:
  StepId add(Step step);

  std::deque<Step> steps_;
  std::map<Raw, std::vector<StepId>, Older> gates_;
  std::map<Raw, StepId, Older> facts_;
};

}  // namespace gameproof::lean::ground
