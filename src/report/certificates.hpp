// `check --emit-smt`: the obligations behind SMT verdicts as SMT-LIB files, and a manifest of how they add up.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checker/results.hpp"

namespace gameproof::report {

/// The text of each file, by its name within the folder.
std::map<std::string, std::string> certificates(const std::vector<checker::CheckedFile>& files);

}  // namespace gameproof::report
