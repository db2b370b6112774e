// Starts the worker, the small program that alone links Z3.
#pragma once

#include <memory>
#include <string_view>

#include "smt/solver/process.hpp"

namespace gameproof::smt {

/// The worker's executable file, which the build embeds (cmake/Embed.cmake). So gameproof, and any program that links
/// its library, needs no other file of ours.
std::string_view worker_image();

/// Throws SolverFailure, with each way that was tried and why it failed.
std::unique_ptr<ChildProcess> launch_worker();

}  // namespace gameproof::smt
