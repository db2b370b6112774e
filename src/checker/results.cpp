#include "checker/results.hpp"

#include <algorithm>
#include <set>

namespace gameproof::checker {

ExitCode exit_code(const CheckedFile& file) {
  if (file.is_interrupted) return exit_interrupted;
  if (!file.faults.empty()) return exit_fault;
  if (file.document->has_errors()) return exit_bad_input;
  const auto is_wrong = [&](const CheckedClaim& claim) {
    return !is_as_declared(file.document->module.claims[claim.id].kind, claim.finding.verdict);
  };
  return std::ranges::any_of(file.claims, is_wrong) ? exit_not_as_declared : exit_done;
}

namespace {

const CheckedClaim& find_proof(const CheckedFile& file, ClaimId id) {
  for (const std::vector<CheckedClaim>* list : {&file.supporting, &file.claims}) {
    const auto found = std::ranges::find(*list, id, &CheckedClaim::id);
    if (found != list->end()) return *found;
  }
  throw InternalFault("a proof rests on a claim that was not checked");
}

}  // namespace

Foundations foundations(const CheckedFile& file, const CheckedClaim& claim) {
  const Module& module = file.document->module;
  Foundations found;
  std::set<ClaimId> seen = {claim.id};
  Exprs statements;
  for (std::size_t next = 0; next <= found.lemmas.size(); ++next) {
    const CheckedClaim& user = next == 0 ? claim : *found.lemmas[next - 1];
    statements.insert(statements.end(), {module.claims[user.id].where, module.claims[user.id].body});
    for (const ClaimId lemma : user.finding.lemmas) {
      if (seen.insert(lemma).second) found.lemmas.push_back(&find_proof(file, lemma));
    }
  }
  found.rules = dependencies(module, statements);
  return found;
}

}  // namespace gameproof::checker
