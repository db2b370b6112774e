// From paths and flags to documents and games.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checker/results.hpp"
#include "cli/options.hpp"

namespace gameproof::cli {

/// Reads options.paths, and the .game files in folders among them, in a fixed order; .pddl files too if asked.
/// A missing file, or a folder with no such files, gives a document with an error.
/// Throws UsageError if no file declares a const that --set names.
std::vector<language::Document> read_documents(const Options& options, bool finds_pddl = false);

/// The game named by --game, or the first. With --misere, its misere twin, which is appended to the module.
/// Throws UsageError.
GameId choose_game(language::Document& document, const Options& options);

/// Prints the errors and warnings to standard error.
void print_diagnostics(const language::Document& document);
/// The same, and any faults in gameproof.
void print_troubles(const checker::CheckedFile& file);

/// For the commands that take one file: reads it, reports its errors and a RuleFault from `work`, also as JSON.
checker::ExitCode with_document(const Options& options,
                                const std::function<checker::ExitCode(language::Document&)>& work);

}  // namespace gameproof::cli
