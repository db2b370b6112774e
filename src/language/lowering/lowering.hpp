// Lowering: from the module as it is written to the smaller core that the engines read.
//
// It is a list of passes (pass.hpp), each of which takes one thing out of the language. All engines trust it, so
// their agreement does not test it: the differential tester's naive interpreter runs the written module instead.
#pragma once

#include "core/module.hpp"
#include "language/reporter.hpp"

namespace gameproof::language {

/// Keeps the ids of all declarations, and `written` as Module::written. After an error the result is of no use.
Module lower(Module written, Reporter& reporter);

}  // namespace gameproof::language
