// Runs a command once for each file and each combination of the ranges of --set, and prints a row for each.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checker/results.hpp"
#include "cli/options.hpp"
#include "report/row.hpp"

namespace gameproof::cli {

struct SweepRow {
  report::Row report;
  checker::ExitCode code = checker::exit_done;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> faults;
};

struct SweptCommand {
  /// Sees the files as their first rows have them, before any work, and gives the names of a row's cells.
  /// Throws UsageError for what would fail in every row.
  std::function<std::vector<std::string>(std::vector<language::Document>&)> prepare;
  /// Runs on any thread, with the row's settings in the options. The document may have errors. A UsageError, a limit
  /// or a RuleFault costs only this row.
  std::function<SweepRow(language::Document, const Options&)> work;
};

/// Whether the report is in rows: --set has a range, or CSV is wanted of a command that otherwise has none.
bool is_sweep(const Options& options);

/// The greatest of the rows' exit codes.
checker::ExitCode run_sweep(const Options& options, const SweptCommand& command);

/// The row of a document that has errors.
SweepRow refused_row(const language::Document& document);

}  // namespace gameproof::cli
