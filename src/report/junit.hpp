// Verdicts as JUnit XML, for the test reports of CI services.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"

namespace gameproof::report {

/// A suite for each file and a case for each claim. A claim that is not as declared is a failure; an error in a file,
/// a fault in gameproof, and a claim that an interrupt kept from being checked are cases with an error.
/// A case is named with the givens that --set fixed, as in `losers[k=3]`, unless its claim's name has such a label.
/// `only` names the claims that were asked for; it is empty if all were. A claim that failed in Lean is a failure too.
std::string junit_report(const std::vector<checker::CheckedFile>& files, const std::vector<std::string>& only,
                         const lean::Statuses& in_lean = {});
/// The report of a run that gave no verdicts: one case, with this error.
std::string junit_error_report(const std::string& message);
/// Whether gameproof wrote this file as a report.
bool is_junit_report(const std::string& path);

}  // namespace gameproof::report
