// From paths and flags to documents and games.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checker/results.hpp"
#include "cli/options.hpp"

namespace gameproof::cli {

/// Reads what find_inputs() finds. A missing file, or a folder that it could not use, gives a document with an error.
/// Throws UsageError if no file declares a const that --set names.
std::vector<language::Document> read_documents(const Options& options);

/// Adds the errors and warnings about the settings that the document was read with.
void review_settings(language::Document& document, const Options& options);
/// Throws UsageError if no document declares a name that --set has.
void require_known_settings(const Options& options, std::span<const language::Document> documents);

/// Throws UsageError if no document declares a claim that --only names.
void require_known_claims(const Options& options, const std::vector<language::Document>& documents);
/// Checking nothing must not pass for success unnoticed. Rules alone are worth checking; an empty file is a slip.
void mark_if_without_claims(language::Document& document);

/// The game named by --game, or the first. With --misere or --draws, a copy that has those rules, which is appended to
/// the module. Throws UsageError.
GameId choose_game(language::Document& document, const Options& options);
/// The same, for a command that plays it, and so needs all its givens fixed.
GameId choose_fixed_game(language::Document& document, const Options& options);

/// The term of --of, over the variables of the chosen game; null without that flag. Throws UsageError.
ExprPtr read_asked_term(const language::Document& document, GameId game, const Options& options);

/// Prints the errors and warnings to standard error.
void print_diagnostics(const language::Document& document);
/// One that concerns the document, and need not be among its own.
void print_diagnostic(const language::Document& document, const Diagnostic& diagnostic);
/// One line to standard error, about the command as a whole.
void print_message(std::string_view message);
void print_fault(const language::Document& document, const std::string& fault);
/// Its diagnostics, and any faults in gameproof.
void print_troubles(const checker::CheckedFile& file);

/// Reports the errors of a document, as JSON if that was asked for.
checker::ExitCode refuse(const language::Document& document, const Options& options);

/// For the commands that take one file: reads it, reports its errors and a RuleFault from `work`, also as JSON.
checker::ExitCode with_document(const Options& options,
                                const std::function<checker::ExitCode(language::Document&)>& work);

}  // namespace gameproof::cli
