// The answers that need no engine. Each gives the result of its request.
#pragma once

#include "lsp/client.hpp"
#include "lsp/reading.hpp"

namespace gameproof::lsp {

Json hover(const Reading& reading, const Client& client, const JsonInput& params);
Json definition(const Reading& reading, const JsonInput& params);
Json completions(const Reading& reading, const Client& client, const JsonInput& params);
Json outline(const Reading& reading, const Client& client);

}  // namespace gameproof::lsp
