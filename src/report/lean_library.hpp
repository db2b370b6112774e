// The program's own copy of lean/, so that it needs no other file of ours.
#pragma once

#include "lean/handover/library.hpp"

namespace gameproof::report {

/// Defined in a file that cmake/EmbedLean.cmake writes.
const lean::Library& lean_library();

}  // namespace gameproof::report
