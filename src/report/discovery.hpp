// The reports of `discover`: .game text for one file, a line for each of many, and JSON.
#pragma once

#include <string>
#include <vector>

#include "checker/discover.hpp"
#include "report/json.hpp"
#include "report/row.hpp"

namespace gameproof::report {

/// A .game file that ends with the solution and a comment on how it is known. A comment alone if there is none.
std::string discovery_text(const checker::DiscoveredFile& file);
/// The verdict, the path and the formula, on one line.
std::string discovery_line(const checker::DiscoveredFile& file);
/// "602 files: 575 proved, 2 bounded, 6 unknown, 19 with errors."
std::string discovery_summary(const std::vector<checker::DiscoveredFile>& files);

Json discovery_json(const checker::DiscoveredFile& file);

/// For a sweep.
std::vector<std::string> discovery_columns();
Row discovery_row(const checker::DiscoveredFile& file, ValueKind kind);

}  // namespace gameproof::report
