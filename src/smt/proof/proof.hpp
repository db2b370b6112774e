// The SMT prover's kind of Proof. For its data, cast a finding's proof to this class.
#pragma once

#include "core/proof.hpp"
#include "smt/proof/derivation.hpp"

namespace gameproof::smt {

/// Owns a copy of the derivation's terms, so that it outlives the workspace in which they were made.
class SmtProof final : public Proof {
 public:
  /// Requires at least one step.
  explicit SmtProof(Derivation derivation) : derivation_(std::move(derivation)) {
    GAMEPROOF_REQUIRE(!derivation_.steps.empty());
    relocate(derivation_, store_);
  }

  /// Building new terms from these adds to their store. A printer that does so works on an SmtProof of its own.
  const Derivation& derivation() const { return derivation_; }

  // The printers: the first is in outline/outline.cpp, and the others in certificate.cpp.
  std::vector<OutlineStep> outline(const Module& module) const override;
  bool has_certificate() const override;
  std::vector<Obligation> obligations(const Module& module) const override;
  std::string measure(const Module& module) const override;

 private:
  Budget budget_{unlimited_work, Budget::forever, std::numeric_limits<std::size_t>::max()};
  TermStore store_{budget_};
  Derivation derivation_;
};

/// The measure in the language's syntax, at no cost in work and with no effect on its store: for names in the trace.
std::string describe_measure(const Module& module, Declaration subject, const Terms& measure);

}  // namespace gameproof::smt
