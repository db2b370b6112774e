#include "smt/proof/proof.hpp"

#include <algorithm>

#include "smt/proof/certificate.hpp"
#include "smt/proof/outline.hpp"

namespace gameproof::smt {

SmtProof::SmtProof(Derivation derivation) : derivation_(std::move(derivation)) {
  GAMEPROOF_REQUIRE(!derivation_.steps.empty());
  relocate(derivation_, store_);
}

std::vector<OutlineStep> SmtProof::outline(const Module& module) const {
  const ProofStep& last = derivation_.steps.back();
  if (last.property != Property::Holds || last.range) return {};
  return print_outline(module, SmtProof(derivation_).derivation());
}

bool SmtProof::has_certificate() const { return std::ranges::any_of(derivation_.steps, has_obligations); }

std::vector<Obligation> SmtProof::obligations(const Module& module) const {
  const SmtProof own(derivation_);
  std::vector<Obligation> all;
  for (const ProofStep& step : own.derivation().steps) add_obligations(module, step, all);
  return all;
}

std::string SmtProof::measure(const Module& module) const {
  const auto has_measure = [](const ProofStep& step) {
    return !step.measure.empty() && step.property != Property::IsDefined;
  };
  const auto step = std::ranges::find_if(derivation_.steps, has_measure);
  return step == derivation_.steps.end() ? "" : describe_measure(module, step->subject, step->measure);
}

std::string describe_measure(const Module& module, Declaration subject, const Terms& measure) {
  const SmtProof own(Derivation{{{.subject = subject, .measure = measure}}});
  return print_measure(module, own.derivation().steps[0]);
}

}  // namespace gameproof::smt
