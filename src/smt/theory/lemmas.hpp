// The named lemmas that a proof is made of. Every assertion but the goal of a query is an instance of one of them.
#pragma once

#include <span>
#include <variant>

#include "core/module.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::smt {

/// Which terms of a query an axiom is instantiated for, and at which arguments.
enum class Trigger : std::uint8_t {
  Range,         // Each f(a, b), as soon as it appears: at a, b.
  Period,        // The same, in place of those, for a remainder whose quotient is to be left out.
  Recurrence,    // The same, a level later.
  Point,         // One that a model gets wrong: at a, b and numbers from the model.
  Pair,          // f(a, b) and f(c, d), where a model has them out of order: at a, b, c, d.
  SameBase,      // Likewise, for two with the same number as their base: at the base and the two other arguments.
  SharedFactor,  // Likewise for m * x and m * y: at m, x, y.
  Squares,       // Likewise for x * x and y * y: at x, y.
  Divisors,      // Where a query speaks of divisibility: at the numbers and divisors that it names.
  Digits,        // x % p and x % q, in cases of remainders: at x, p, q and each residue modulo p * q.
  Polynomials,   // Chosen by the loops of nonlinear arithmetic.
};

/// The built-in that an axiom is about.
struct Builtin {
  Symbol symbol;
  Term operator()(Term a) const { return builtin(symbol, {a}); }
  Term operator()(Term a, Term b) const { return builtin(symbol, {a, b}); }
};

/// A lemma of arithmetic, which holds for all integers.
struct Axiom {
  template <typename... Parameters>
  using Over = Term (*)(Builtin, Parameters...);

  std::string_view name;
  std::optional<Symbol> symbol;  // None for products.
  Trigger trigger;
  std::variant<Over<Term>, Over<Term, Term>, Over<Term, Term, Term>, Over<Term, Term, Term, Term>> statement;

  std::size_t arity() const { return statement.index() + 1; }
  /// Requires arity() arguments.
  Term at(const Terms& arguments) const;
};

/// All of them.
std::span<const Axiom> axioms();

enum class Lemma : std::uint8_t {
  // `subject` is a call of a game or def, or says that a call of a def is defined.
  Equation,          // Its equation; `arguments` are its own.
  SmallerValue,      // If `arguments[0]` is below this Grundy value and not negative, some option has it.
  OptionCount,       // This Grundy value is at most the number of options.
  GrundyAndWin,      // This Grundy value is not negative, and is 0 just where the position loses.
  Exclusion,         // Its position does not both win and lose.
  RemotenessParity,  // It is odd for a winner and even for a loser; in misère play, the other way round.
  ZeroLength,        // This length of play is 0 just where there is no move, unless the position is a draw.
  LengthOrder,       // This remoteness lies between the shortest and the longest play, unless the position is a draw.
  NotNegative,       // As it is a length of play, or as a step of the def's well-formedness shows.
  WithinArgument,    // It lies between 0 and an argument, as a step of the def's well-formedness shows.
  Symmetry,          // It is the same at `arguments`, a permutation of its own.
  // If `subject` is set, it is a call that E-matching put in place of a pattern, under the condition that they agree.
  Claim,       // The proved claim `claim`, at `arguments`.
  Hypothesis,  // What the step shows, at `arguments`, if the measure is smaller there.
  // `subject` is an Exists.
  Witness,       // If it holds, its body holds at `arguments`, which are new constants.
  Introduction,  // It holds if its body does at `arguments`.
  // `subject` is the product, built-in or Total that called for the lemma.
  Axiom,       // `axiom`, at `arguments`.
  Value,       // Where its arguments equal the numbers `arguments`, it has the value that computing gives.
  SumRange,    // An empty sum is 0, and a count is not negative.
  SumStep,     // A sum over x <= u is the sum over x <= u - 1, and one more term.
  SmallCount,  // A count is at least 1 just if some value is counted, and at least 2 just if two are.
  // `subject` is one of its products.
  RealArithmetic,  // These polynomial inequalities have no common real solution. A query of its own shows that.
  // No `subject`.
  BaseCase,  // The constants are not the numbers `arguments`, where the goal is refuted apart.
};

struct Instance {
  Term formula;
  Lemma lemma = Lemma::Equation;
  Term subject;
  Terms arguments;
  ClaimId claim = 0;
  const Axiom* axiom = nullptr;
};
using Instances = std::vector<Instance>;

}  // namespace gameproof::smt
