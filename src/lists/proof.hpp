// The list prover's kind of Proof: an outline whose leaves are claims about integers, with the provers' own proofs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.hpp"

namespace gameproof::lists {

/// The rules by which a statement follows from its steps. docs/lists.md states each, and docs/endless-play.md the last
/// two.
enum class Inference : std::uint8_t {
  Summaries,      // Each fold is written as a term in the folds of the list's parts.
  Separation,     // A nonlinear operand of `xor` is generalised, or solved for.
  ListInduction,  // What holds of [], and is kept by one more member, holds of every list.
  Witness,        // A count that is not 0 counts some member, which the other folds see too.
  EmptyOrNot,
  OrderFree,
  Cases,
  Definedness,
  GameInduction,
  Moves,      // No move joins two losers.
  Selection,  // A list that has a member of some kind can be cut there.
  Measure,
  BoundedTargets,
  Forcing,
  Avoidance,
};

struct ProofStep {
  std::size_t depth = 0;
  Inference inference = Inference::Summaries;
  std::string text;              // With `{}` where the formula goes, if there is one.
  ExprPtr formula;               // May be null.
  std::optional<ClaimId> claim;  // The claim about integers that it rests on,
  ProofPtr proof = no_proof();   // and the proof of that.
  std::vector<ClaimId> lemmas;   // The facts that it uses.
  bool is_evident = false;       // Simplification alone settled that claim, so there is nothing to certify.
  ExprPtr legend;                // Equations for the summaries among its variables; may be null.
};

using Argument = std::vector<ProofStep>;

void append(Argument& whole, const Argument& part);
/// `heading`, with `parts` one level below it.
Argument under(ProofStep heading, Argument parts);
std::vector<ClaimId> lemmas_of(const Argument& argument);

class ListProof final : public Proof {
 public:
  explicit ListProof(Argument argument, Exprs measure = {}, Method method = Method::Summaries)
      : argument_(std::move(argument)), measure_(std::move(measure)), method_(method) {}

  std::vector<OutlineStep> outline(const Module& module) const override;
  /// Only if Z3 proved every step. The reduction to those steps is no part of it.
  bool has_certificate() const override;
  std::vector<Obligation> obligations(const Module& module) const override;
  std::string measure(const Module& module) const override;

 private:
  Argument argument_;
  Exprs measure_;
  Method method_;
};

}  // namespace gameproof::lists
