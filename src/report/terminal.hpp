// The report of `check`, for people.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"

namespace gameproof::report {

/// The explanation of a counterexample, or the reason and advice for a failed proof; and any notes.
std::vector<std::string> claim_details(const checker::CheckedFile& file, const checker::CheckedClaim& checked);

/// A line with the verdict, the name, the method and the confirmed range, then any details beneath it.
std::string claim_text(const checker::CheckedFile& file, const checker::CheckedClaim& claim, bool colour);

/// The same if the claim is not as declared, and otherwise nothing. This and the next are what `--quiet` prints.
std::string quiet_claim_text(const checker::CheckedFile& file, const checker::CheckedClaim& claim, bool colour);
/// "ok        nim.game: 3 proved, 1 refuted". The first word may also be FAILED, ERROR or stopped.
std::string file_line(const checker::CheckedFile& file, bool colour);

/// "26 claims: 17 proved, 9 refuted. All as declared."
std::string summary_text(const std::vector<checker::CheckedFile>& files, bool colour);

/// A line for each claim that Lean confirmed or failed on, or that has no proof, with the reason.
std::string lean_text(const checker::CheckedFile& file, const lean::FileStatuses& statuses, bool colour);

/// "In Lean: 24 confirmed, 2 with no proof."
std::string lean_summary_text(const std::vector<checker::CheckedFile>& files, const lean::Statuses& statuses,
                              bool colour);

}  // namespace gameproof::report
