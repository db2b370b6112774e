// One version of an open document, with all that is known about it. Requests are answered from this.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "live/session.hpp"
#include "lsp/connection.hpp"
#include "lsp/source/index.hpp"
#include "lsp/text.hpp"

namespace gameproof::lsp {

struct Reading {
  std::string uri;
  std::int64_t version = 0;  // The client's.
  Text text;
  source::Index index;
  language::Settings settings;                     // That it was read with.
  std::shared_ptr<const live::Snapshot> snapshot;  // The latest of this very text.

  const language::Document& document() const { return *snapshot->document; }
  /// Null if no claim of that name is being checked.
  const live::ClaimState* claim_named(std::string_view name) const;
  /// "k = 3 and s = [1, 2]": the settings that the document declares. Empty if there are none.
  std::string settings_text() const;

  /// From the protocol's Position, and to its Range.
  source::Place place_at(const JsonInput& position) const;
  Json range_json(source::Range range) const;
  Json range_json(Span span) const;
};

Position read_position(const JsonInput& position);
Json range_json(const Text& text, std::size_t start, std::size_t end);

/// Without the scheme, any query and the percent-escapes. It only names the document, which is never read from disk.
std::string path_of(std::string_view uri);

}  // namespace gameproof::lsp
