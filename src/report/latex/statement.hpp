// The notation of claims and definitions, as LaTeX's mathematics.
#pragma once

#include <string>

#include "report/pages/page.hpp"

namespace gameproof::report {

/// Either part of a Formula, for text mode: its words are text, and the rest stands between dollar signs.
std::string latex_statement(const Text& notation);

}  // namespace gameproof::report
