// `gameproof lsp`.
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/jobs.hpp"
#include "lsp/server.hpp"

namespace gameproof::cli {

ExitCode run_lsp(const Options& options) {
  const auto review = [&](language::Document& document, const lsp::Configuration& configuration) {
    Options current = options;
    current.settings = configuration.settings;
    current.check = configuration.check;
    review_settings(document, current);
  };
  const unsigned jobs = usable_threads(options.jobs, options.check.memory);
  const bool has_shut_down = lsp::serve({options.settings, options.check, jobs}, review);
  return has_shut_down ? checker::exit_done : checker::exit_not_as_declared;  // The protocol asks for 0 and 1.
}

}  // namespace gameproof::cli
