// Keeps the files and folders that a command writes away from the user's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/options.hpp"

namespace gameproof::cli {

/// Throws UsageError if an output is an input, is named like a game file, is read-only, or is also another output.
void require_safe_outputs(const Options& options);

/// Puts this error in the place of the JUnit report that a failed command line names, so that no earlier report passes
/// for this run's. The words may be anything, so it replaces no file but a report of ours. Never throws.
void invalidate_junit_report(const std::vector<std::string_view>& words, const std::string& message);

}  // namespace gameproof::cli
