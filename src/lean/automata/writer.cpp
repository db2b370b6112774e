#include "lean/automata/writer.hpp"

#include "lean/automata/solutions.hpp"

namespace gameproof::lean {

std::optional<std::string> write_by_automata(Development& development, ClaimId claim, const Finding& finding) {
  const auto* proof = dynamic_cast<const automata::AutomataProof*>(finding.proof.get());
  if (proof == nullptr || proof->claim != claim) return std::nullopt;
  if (!proof->cases.empty()) throw NoProof("automata in Lean cannot try each value of a given by itself");
  const Claim& stated = development.module().claims[claim];
  try {
    return development.add_proof(
        claim, machines::Solutions(development, *proof).decide(stated.variables, stated.where, stated.body));
  } catch (const automata::Unsupported& refusal) {
    throw NoProof(refusal.what());
  }
}

}  // namespace gameproof::lean
