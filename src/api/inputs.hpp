// From the public header's settings and parameters to options and a document.
#pragma once

#include <functional>

#include "checker/options.hpp"
#include "gameproof/gameproof.hpp"
#include "language/reader.hpp"

namespace gameproof::api {

using Reader = std::function<language::Document(const language::Settings&)>;

/// Throws std::invalid_argument.
checker::CheckOptions options_of(const CheckSettings& settings);
/// Parameters that do not fit are among the document's errors.
language::Document read_document(const Reader& read, const Parameters& parameters,
                                 const checker::CheckOptions& options);

/// By default the first. Throws UsageError.
GameId find_game(const Module& module, const std::string& name);
/// The document's errors; or, if it has none, whatever stops `work`.
std::vector<FileReport::Message> errors_in(const language::Document& document, const std::function<void()>& work);

}  // namespace gameproof::api
