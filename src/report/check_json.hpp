// The report of `check`, for programs.
#pragma once

#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"
#include "report/json.hpp"

namespace gameproof::report {

/// `in_lean` is empty unless Lean was asked.
Json check_json(const std::vector<checker::CheckedFile>& files, const lean::Statuses& in_lean);

}  // namespace gameproof::report
