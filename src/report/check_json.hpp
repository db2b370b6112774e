// The report of `check`, for programs.
#pragma once

#include <vector>

#include "checker/results.hpp"
#include "report/json.hpp"

namespace gameproof::report {

Json check_json(const std::vector<checker::CheckedFile>& files);

}  // namespace gameproof::report
