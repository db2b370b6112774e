// Verdicts as JUnit XML, for the test reports of CI services.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"

namespace gameproof::report {

/// A suite for each file and a case for each claim. A claim that is not as declared is a failure; an error in a file,
/// or a fault in gameproof, is a case with an error.
std::string junit_report(const std::vector<checker::CheckedFile>& files);

}  // namespace gameproof::report
