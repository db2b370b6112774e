// The language server: version 3.17 of the Language Server Protocol, on standard input and output.
#pragma once

#include "lsp/configuration.hpp"

namespace gameproof::lsp {

/// Serves until `exit`, the end of the input, or an interrupt of the configuration's run, which it requires.
/// True if the client had asked it to shut down. No work goes on afterwards.
bool serve(const Configuration& configuration, const SettingsReview& review);

}  // namespace gameproof::lsp
