// Checks a whole file: its rules first, then each claim in order.
#pragma once

#include <functional>
#include <memory>

#include "checker/engines.hpp"
#include "checker/results.hpp"

namespace gameproof::checker {

/// Told of each verdict as it is reached; it is the last of CheckedFile::claims.
using Listener = std::function<void(const CheckedFile&)>;

/// Errors, faults and an interrupt are recorded in the result, never thrown.
CheckedFile check(language::Document document, const CheckOptions& options, const Listener& listener = {});
/// With the caller's engines, which work on the document's module.
CheckedFile check(std::shared_ptr<language::Document> document, Engines& engines, const Listener& listener = {});

}  // namespace gameproof::checker
