// Shows diagnostics as a compiler does: file, line and column, the cause, the source line with a caret, the mend.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostic.hpp"
#include "language/source_text.hpp"

namespace gameproof::language {

/// Reads the text once, so that a diagnostic costs the same wherever it stands. The text must outlive it.
/// Control characters in the path, the messages and the source are shown as escapes; only the source keeps its tabs.
class DiagnosticRenderer {
 public:
  DiagnosticRenderer(std::string_view path, std::string_view text, bool colour = false);

  std::string render(const Diagnostic& diagnostic) const;

 private:
  /// At the place, or at the end of its line if that is shorter.
  Cursor seek(Span place) const;
  std::string paint(std::string_view code, std::string_view part) const;

  std::string path_;
  std::vector<Cursor> landmarks_;  // At short intervals, from the start of the text.
  bool colour_;
};

/// For a single diagnostic: each call reads the whole text.
std::string render(const Diagnostic& diagnostic, std::string_view path, std::string_view text, bool colour = false);

}  // namespace gameproof::language
