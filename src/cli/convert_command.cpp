// `gameproof convert`: any file that can be read, as tidy .game text.
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "language/printer.hpp"
#include "report/files.hpp"

namespace gameproof::cli {

ExitCode run_convert(const Options& options) {
  return with_document(options, [](language::Document& document) {
    report::write_output(language::print(document.module));
    return checker::exit_done;
  });
}

}  // namespace gameproof::cli
