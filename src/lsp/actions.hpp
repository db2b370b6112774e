// The code actions: to insert what the advice suggests, and to start or stop a discovery.
#pragma once

#include <string>
#include <string_view>

#include "lsp/workspace.hpp"

namespace gameproof::lsp {

/// For a client whose actions cannot hold an edit. Its arguments are the document's URI, its version, and the
/// offset and text of an Insertion.
inline constexpr std::string_view insert_command = "gameproof.insert";

/// For the lines of the request's range. `discovering` is Discoverer::subject().
Json code_actions(const Reading& reading, const Client& client, const JsonInput& params,
                  const std::string& discovering);

/// Throws Refusal or BadJson.
void run_insert_command(Connection& connection, const Workspace& workspace, const Client& client,
                        const JsonInput& params);

}  // namespace gameproof::lsp
