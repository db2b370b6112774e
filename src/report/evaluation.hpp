// What `gameproof eval` prints.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/evaluation.hpp"
#include "report/row.hpp"

namespace gameproof::report {

/// As the language writes it, or "undefined" or "unknown".
std::string evaluated_value(const checker::Evaluation& evaluation);
/// The method of a prover that settled a quantifier; or else "discovery" or "theorem" if a solution gave a position's
/// value; or else "evaluation".
std::string_view evaluation_method(const Module& module, const checker::Evaluation& evaluation);

/// The value on a line of its own, and then how it was found or why there is none.
std::string evaluation_text(const Module& module, const checker::Evaluation& evaluation);
Json evaluation_json(const Module& module, const checker::Evaluation& evaluation, const language::Settings& settings);

std::vector<std::string> evaluation_columns();
Row evaluation_row(const Module& module, const checker::Evaluation& evaluation, const language::Settings& settings);

}  // namespace gameproof::report
