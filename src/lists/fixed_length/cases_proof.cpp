#include "lists/fixed_length/cases_proof.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gameproof::lists::fixed {
namespace {

class CasesProof final : public Proof {
 public:
  CasesProof(std::vector<ProvedCase> cases, std::vector<ProofPtr> rules)
      : cases_(std::move(cases)), rules_(std::move(rules)) {}

  std::vector<OutlineStep> outline(const Module& module) const override {
    if (cases_.empty()) return {{0, "No lists meet its condition."}};
    std::vector<OutlineStep> steps;
    for (const ProvedCase& part : cases_) {
      const std::string where = part.condition.empty() ? "The" : fmt::format("Where `{}`, the", part.condition);
      steps.push_back({0, where + " lists are written out member by member."});
      for (const OutlineStep& step : part.proof->outline(module)) {
        steps.push_back({step.depth + (cases_.size() > 1 ? 1 : 0), step.text, step.automaton});
      }
    }
    return steps;
  }

  bool has_certificate() const override {
    const auto is_certified = [](const ProvedCase& part) { return part.proof->has_certificate(); };
    return !cases_.empty() && std::ranges::all_of(cases_, is_certified);
  }

  std::vector<Obligation> obligations(const Module& module) const override {
    std::vector<Obligation> all;
    if (!has_certificate()) return all;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      for (Obligation& obligation : rules_[i]->obligations(module)) {
        obligation.name = fmt::format("rules_{}_{}", i + 1, obligation.name);
        all.push_back(std::move(obligation));
      }
    }
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      for (Obligation& obligation : cases_[i].proof->obligations(module)) {
        if (cases_.size() > 1) obligation.name = fmt::format("case_{}_{}", i + 1, obligation.name);
        if (!cases_[i].condition.empty()) obligation.meaning.insert(0, "Where " + cases_[i].condition + ": ");
        all.push_back(std::move(obligation));
      }
    }
    return all;
  }

  std::string measure(const Module& module) const override {
    return cases_.size() == 1 ? cases_[0].proof->measure(module) : "";
  }

 private:
  std::vector<ProvedCase> cases_;
  std::vector<ProofPtr> rules_;
};

}  // namespace

ProofPtr proof_by_cases(std::vector<ProvedCase> cases, std::vector<ProofPtr> rules) {
  return std::make_shared<CasesProof>(std::move(cases), std::move(rules));
}

bool is_by_cases(const Proof& proof) { return dynamic_cast<const CasesProof*>(&proof) != nullptr; }

}  // namespace gameproof::lists::fixed
