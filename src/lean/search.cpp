#include "lean/search.hpp"

#include <fmt/core.h>

#include <optional>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/arithmetic/linear.hpp"
#include "lean/automata/writer.hpp"
#include "lean/evaluation/evaluation.hpp"
#include "lean/lists/claims.hpp"
#include "lean/reductions/fixed_lengths.hpp"
#include "lean/reductions/periods.hpp"
#include "lean/reductions/ranks.hpp"
#include "lean/replay/replay.hpp"

namespace gameproof::lean {
namespace {

/// Empty if the finding is not of its kind. Throws NoProof if it is, and cannot be put into Lean.
using ProofWriter = std::optional<std::string> (*)(Development&, ClaimId, const Finding&);

/// Each gets every finding, in this order.
const std::vector<ProofWriter> writers = {
    evaluation::write_exhaustion, replay_derivation, write_by_automata,
    write_fixed_lengths,          write_rank,        write_periodicity,
};

class Attempts {
 public:
  Attempts(Development& development, ClaimId claim) : development_(development), claim_(claim) {}

  std::optional<std::string> write(const Finding& finding) {
    if (finding.verdict != Verdict::Proved) return std::nullopt;
    bool is_tried = false;
    for (const ProofWriter writer : writers) {
      try {
        if (std::optional<std::string> theorem = writer(development_, claim_, finding)) return theorem;
      } catch (const NoProof& failure) {
        is_tried = true;
        add_once(reasons_, std::string(failure.what()));
      }
    }
    if (!is_tried && finding.method != Method::Summaries)
      add_once(reasons_, fmt::format("this proof by {} has no Lean form", to_string(finding.method)));
    return std::nullopt;
  }

  /// It needs no finding, since the engines are not asked about a step with lists of any length.
  std::optional<std::string> by_summaries() {
    try {
      return prove_by_summaries(development_, claim_);
    } catch (const NoProof& failure) {
      add_once(reasons_, std::string(failure.what()));
      return std::nullopt;
    }
  }

  std::string reason() const { return reasons_.empty() ? "no prover settles one of its steps" : reasons_[0]; }

 private:
  Development& development_;
  ClaimId claim_;
  std::vector<std::string> reasons_;
};

}  // namespace

std::string find_proof(Development& development, ClaimId claim) {
  if (std::optional<std::string> theorem = prove_linear(development, claim)) return *theorem;
  if (std::optional<std::string> theorem = evaluation::prove_briefly(development, claim)) return *theorem;
  Attempts attempts(development, claim);
  if (const Finding* found = development.finding_of(claim)) {
    if (std::optional<std::string> theorem = attempts.write(*found)) return *theorem;
  }
  if (std::optional<std::string> theorem = attempts.by_summaries()) return *theorem;
  for (const checker::Engine prover : {checker::Engine::Smt, checker::Engine::Automata}) {
    const Finding finding = development.ask(prover, claim);
    if (has_counterexample(finding.verdict)) break;
    if (std::optional<std::string> theorem = attempts.write(finding)) return *theorem;
  }
  if (std::optional<std::string> theorem = evaluation::prove_at_length(development, claim)) return *theorem;
  throw NoProof(attempts.reason());
}

std::string find_refutation(Development& development, ClaimId claim, const Values& counterexample) {
  return evaluation::refute(development, claim, counterexample);
}

}  // namespace gameproof::lean
