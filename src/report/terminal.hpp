// The report of `check`, for people.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"

namespace gameproof::report {

/// A line with the verdict, the name, the method and the confirmed range, then any details beneath it.
std::string claim_text(const checker::CheckedFile& file, const checker::CheckedClaim& claim, bool colour);

/// "26 claims: 17 proved, 9 refuted. All as declared."
std::string summary_text(const std::vector<checker::CheckedFile>& files, bool colour);

}  // namespace gameproof::report
