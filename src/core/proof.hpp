// What a prover hands over. Each prover keeps its proofs as data of its own, and all text is printed from that data.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof {

/// A query that Z3 found unsatisfiable, exactly as it was asked.
struct Obligation {
  std::string name;     // Letters, digits and underscores.
  std::string meaning;  // What its being unsatisfiable shows, as a sentence.
  std::string smtlib;   // A whole, standard SMT-LIB 2 script.
};

struct ShownAutomaton;

/// A line of a proof for people to read. Plain text, with the language's expressions between backticks.
struct OutlineStep {
  std::size_t depth = 0;
  std::string text;
  std::shared_ptr<const ShownAutomaton> automaton;  // One that the line speaks of; null for most.
};

/// Immutable, and independent of the prover that made it. `module` is the one that it was made for.
class Proof {
 public:
  virtual ~Proof() = default;

  virtual std::vector<OutlineStep> outline(const Module& module) const = 0;
  /// Whether there are obligations.
  virtual bool has_certificate() const { return false; }
  virtual std::vector<Obligation> obligations(const Module& /*module*/) const { return {}; }
  /// What each step of an induction, or each move or call, lowers, in the language's syntax. Empty if none.
  virtual std::string measure(const Module& /*module*/) const { return {}; }
};
using ProofPtr = std::shared_ptr<const Proof>;

/// For what needs no argument, or has none.
ProofPtr no_proof();

}  // namespace gameproof
