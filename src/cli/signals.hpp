// Ctrl-C, SIGTERM and SIGHUP interrupt the command's run, so that it can report what it has and leave no drafts.
#pragma once

#include "core/budget.hpp"

namespace gameproof::cli {

/// Installs the handlers, and gives the run that they interrupt.
Run& catch_signals();
/// If SIGTERM or SIGHUP came, ends the program by that signal, as its sender expects.
void end_if_terminated();

}  // namespace gameproof::cli
