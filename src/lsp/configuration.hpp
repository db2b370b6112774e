// What the user chooses: on the command line, and over that in the editor's settings.
#pragma once

#include <functional>

#include "checker/options.hpp"
#include "language/reader.hpp"
#include "report/json_input.hpp"

namespace gameproof::lsp {

struct Configuration {
  language::Settings settings;
  checker::CheckOptions check;
  unsigned jobs = 1;  // For all documents together.
};

/// A name may be a number in one and a list in the other, and `==` throws for that.
bool are_same_settings(const language::Settings& one, const language::Settings& other);

/// Adds the errors and warnings about the settings that a document was read with.
using SettingsReview = std::function<void(language::Document&, const Configuration&)>;

/// `base` with the `set`, `timeout` and `effort` of `chosen`, or of its member `gameproof`. Other members are the
/// editor's own. Throws BadJson or UsageError.
Configuration configured(Configuration base, const report::JsonInput& chosen);

}  // namespace gameproof::lsp
