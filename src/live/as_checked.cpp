#include "live/as_checked.hpp"

#include <algorithm>

namespace gameproof::live {

checker::CheckedFile as_checked(const Snapshot& snapshot, const std::vector<ClaimState>& claims) {
  const std::deque<Claim>& declared = snapshot.document->module.claims;
  checker::CheckedFile file = {.document = std::make_shared<language::Document>(*snapshot.document),
                               .declared_claims = declared.size(),
                               .faults = snapshot.faults};
  file.document->diagnostics = snapshot.diagnostics;
  for (const ClaimState& state : claims) {
    const checker::CheckedFile& origin = *state.result->file;
    checker::CheckedClaim checked = state.result->claim;
    checked.id = state.id;
    for (ClaimId& lemma : checked.finding.lemmas) {
      const std::string& name = origin.document->module.claims[lemma].name;
      const auto found =
          lemma < origin.declared_claims ? std::ranges::find(declared, name, &Claim::name) : declared.end();
      lemma = found != declared.end() ? static_cast<ClaimId>(found - declared.begin())
                                      : file.document->module.add(Claim{{name}, ClaimKind::Theorem, make_truth(true)});
    }
    file.claims.push_back(std::move(checked));
  }
  return file;
}

}  // namespace gameproof::live
