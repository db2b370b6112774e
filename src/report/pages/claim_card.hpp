// One claim on a lemma page: the statement, its explanation, the verdict and the evidence.
#pragma once

#include <optional>
#include <string>

#include "checker/results.hpp"
#include "lean/status.hpp"
#include "report/pages/page.hpp"

namespace gameproof::report {

/// `nearest` is the game that the statement need not name. `in_lean` is null for a discovered claim.
Card claim_card(const checker::CheckedFile& file, const checker::CheckedClaim& checked, std::optional<GameId> nearest,
                const lean::ClaimStatus* in_lean);

Phrase link_to_claim(const checker::CheckedFile& file, ClaimId claim);

/// "proved", or "refuted, not as declared".
std::string verdict_label(const Claim& claim, Verdict verdict);

}  // namespace gameproof::report
