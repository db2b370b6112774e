// Holds `--set` to the `where` of each given, and lists the combinations of its ranges that meet them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/options.hpp"

namespace gameproof::cli {

/// Those of the settings that the module declares.
language::Settings declared_settings(const Module& module, const language::Settings& settings);

/// Adds an error if the settings that the document was read with break a `where`, or plainly leave its open givens
/// no values.
void hold_settings_to_givens(language::Document& document, const Options& options);

/// A value for each range, in lexicographic order: all that meet the givens' conditions, or plainly may where some
/// givens stay open. Requires a module that declares the ranges' names. Throws UsageError if there are more than
/// `most`.
std::vector<Values> combinations(const Module& module, const std::vector<Range>& ranges, std::size_t most,
                                 const Options& options);

}  // namespace gameproof::cli
