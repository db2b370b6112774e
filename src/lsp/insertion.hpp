// Puts new source beside a declaration, on lines of its own and with names that are free.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "lsp/client.hpp"
#include "lsp/reading.hpp"

namespace gameproof::lsp {

struct Insertion {
  std::size_t offset = 0;
  std::string text;  // With the document's line ends.
};

/// `beside` is an entry of the reading's outline, and `lines` has no closing line end.
/// Empty if the document would then have errors that it has not now.
std::optional<Insertion> insert_above(const Reading& reading, const source::Declaration& beside, std::string lines);
std::optional<Insertion> insert_below(const Reading& reading, const source::Declaration& beside, std::string lines);

/// The declarations, with a number after each of their names that the document has taken.
std::string with_free_names(const Reading& reading, std::string declarations);

/// The protocol's WorkspaceEdit. A client that can do so refuses it for any later version.
Json edit_json(const Reading& reading, const Client& client, const Insertion& insertion);

}  // namespace gameproof::lsp
