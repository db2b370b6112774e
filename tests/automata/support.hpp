// A decider over the text of a file, for tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "automata/decider.hpp"
#include "support/read.hpp"

namespace gameproof::testing {

/// An oracle that knows nothing.
class NoHints : public Oracle {
 public:
  std::optional<Integer> value(GameId /*game*/, ValueKind /*kind*/, const Values& /*position*/) override {
    return std::nullopt;
  }
};

/// "proved", "unknown", or the verdict with its values: "refuted (3, 5)".
inline std::string summary(const Finding& finding) {
  std::string text(to_string(finding.verdict));
  if (has_counterexample(finding.verdict) && !finding.counterexample.empty())
    text += " " + to_string(finding.counterexample);
  return text;
}

/// Decides the claims in order, each with those proved before it as facts.
inline std::vector<Finding> decide_all(automata::Decider& decider, const Module& module) {
  std::vector<Finding> findings;
  std::vector<ClaimId> facts;
  for (ClaimId claim = 0; claim < module.claims.size(); ++claim) {
    Budget budget(3000 * work_per_millisecond);
    findings.push_back(decider.decide(claim, facts, budget));
    if (findings.back().verdict == Verdict::Proved) facts.push_back(claim);
  }
  return findings;
}

struct Decided {
  explicit Decided(std::string_view text) : module(read_module(text)), findings(decide_all(decider, module)) {}

  std::string summaries() const {
    std::string text;
    for (const Finding& finding : findings) text += (text.empty() ? "" : "; ") + summary(finding);
    return text;
  }

  Module module;
  NoHints hints;
  automata::Decider decider{module, hints};
  std::vector<Finding> findings;
};

}  // namespace gameproof::testing
