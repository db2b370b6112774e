#include "lists/proof.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "lists/terms/terms.hpp"

namespace gameproof::lists {

void append(Argument& whole, const Argument& part) { whole.insert(whole.end(), part.begin(), part.end()); }

Argument under(ProofStep heading, Argument parts) {
  for (ProofStep& part : parts) ++part.depth;
  parts.insert(parts.begin(), std::move(heading));
  return parts;
}

std::vector<ClaimId> lemmas_of(const Argument& argument) {
  std::vector<ClaimId> all;
  for (const ProofStep& step : argument) {
    for (const ClaimId lemma : step.lemmas) add_once(all, lemma);
  }
  std::ranges::sort(all);
  return all;
}

std::vector<OutlineStep> ListProof::outline(const Module& module) const {
  std::vector<OutlineStep> lines;
  std::set<std::string> invariants;  // Each is told where it is first used.
  for (const ProofStep& step : argument_) {
    if (step.text.empty()) continue;
    std::string text = step.text;
    if (step.formula) text.replace(text.find("{}"), 2, "`" + language::print(module, *step.formula) + "`");
    const bool is_invariant = step.inference == Inference::ListInduction && step.claim;
    if (is_invariant && !invariants.insert(text).second) continue;
    lines.push_back({step.depth, std::move(text)});
  }
  return lines;
}

bool ListProof::has_certificate() const {
  const auto is_uncertified = [](const ProofStep& step) {
    return step.claim && !step.is_evident && !step.proof->has_certificate();
  };
  const auto is_leaf = [](const ProofStep& step) { return step.claim && !step.is_evident; };
  return std::ranges::any_of(argument_, is_leaf) && std::ranges::none_of(argument_, is_uncertified);
}

std::vector<Obligation> ListProof::obligations(const Module& module) const {
  std::vector<Obligation> all;
  if (!has_certificate()) return all;
  std::vector<ClaimId> seen;
  for (const ProofStep& step : argument_) {
    if (!step.claim || step.is_evident || is_among(*step.claim, seen)) continue;
    seen.push_back(*step.claim);
    const Claim& claim = module.claims[*step.claim];
    std::string meaning = fmt::format("Step {} of the proof by {} states `{}`", seen.size(), to_string(method_),
                                      language::print(module, *implication(claim.where, claim.body)));
    if (step.legend) meaning += fmt::format(", and is used with `{}`", language::print(module, *step.legend));
    for (Obligation& obligation : step.proof->obligations(module)) {
      obligation.name = fmt::format("step_{}_{}", seen.size(), obligation.name);
      obligation.meaning = fmt::format("{}. {}", meaning, obligation.meaning);
      all.push_back(std::move(obligation));
    }
  }
  return all;
}

std::string ListProof::measure(const Module& module) const {
  return joined(mapped(measure_, [&](const ExprPtr& term) { return language::print(module, *term); }));
}

}  // namespace gameproof::lists
