// The advice on a failed proof, as people and programs read it.
#pragma once

#include <string>
#include <vector>

#include "checker/results.hpp"
#include "report/json.hpp"

namespace gameproof::report {

struct AdviceLine {
  std::string label;  // In lower case.
  std::string text;
};

/// None if the claim has no advice.
std::vector<AdviceLine> advice_lines(const checker::CheckedClaim& checked);
/// Null if it has none.
Json advice_json(const checker::CheckedClaim& checked);

}  // namespace gameproof::report
