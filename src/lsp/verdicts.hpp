// Verdicts, errors and warnings, as an editor shows them.
#pragma once

#include <string>
#include <vector>

#include "lsp/reading.hpp"

namespace gameproof::lsp {

/// The verdict with its evidence on the first line, then any explanation and advice, as `check` words them.
std::string verdict_text(const Reading& reading, const live::ClaimState& claim);
/// The protocol's Diagnostic, at the claim's name.
Json verdict_diagnostic(const Reading& reading, const live::ClaimState& claim);

/// One for each error, warning, fault and claim.
std::vector<Json> diagnostics_of(const Reading& reading);

}  // namespace gameproof::lsp
