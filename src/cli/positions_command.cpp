#include "cli/commands.hpp"

namespace gameproof::cli {

ExitCode run_positions(const Options& /*options*/) { throw UsageError("this is not built yet"); }

}  // namespace gameproof::cli
