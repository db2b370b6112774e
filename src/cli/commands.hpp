// The commands. Each returns its exit code, and leaves UsageError, LimitReached and InternalFault to run().
#pragma once

#include "checker/results.hpp"
#include "cli/options.hpp"

namespace gameproof::cli {

using checker::ExitCode;

ExitCode run_check(const Options& options);
ExitCode run_watch(const Options& options);
ExitCode run_lsp(const Options& options);
ExitCode run_solve(const Options& options);
ExitCode run_positions(const Options& options);
ExitCode run_eval(const Options& options);
ExitCode run_table(const Options& options);
ExitCode run_plot(const Options& options);
ExitCode run_discover(const Options& options);
ExitCode run_docs(const Options& options);
ExitCode run_play(const Options& options);
ExitCode run_convert(const Options& options);

}  // namespace gameproof::cli
